/*
 * A program traced with lttng-ust. It emits ticker:tick until the first limit given is reached, or once if
 * none is, and prints how many. Every event has `seq`, which counts ticks from 0, and `wall_ns`, when it was
 * emitted.
 */
#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#define LTTNG_UST_TRACEPOINT_DEFINE
#include "tests/support/ticker-events.h"

#include <glib.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* Flat out, the limits that cost a system call are looked at once in this many ticks. */
#define BATCH 1024

static gint64 count = -1;
static double rate;
static double seconds;
static gboolean until_eof;
static gboolean emits_all;

static const GOptionEntry options[] = {
	{ "count", 0, 0, G_OPTION_ARG_INT64, &count, "Stop after N ticks", "N" },
	{ "rate", 0, 0, G_OPTION_ARG_DOUBLE, &rate, "Tick N times a second, not flat out", "N" },
	{ "duration", 0, 0, G_OPTION_ARG_DOUBLE, &seconds, "Stop after this long", "SECONDS" },
	{ "until-eof", 0, 0, G_OPTION_ARG_NONE, &until_eof, "Stop when standard input ends, and not before",
	  NULL },
	{ "all", 0, 0, G_OPTION_ARG_NONE, &emits_all, "Also emit ticker:begin, a ticker:tock a tick, ticker:end",
	  NULL },
	G_OPTION_ENTRY_NULL,
};

static int64_t now(clockid_t clock)
{
	struct timespec time;
	clock_gettime(clock, &time);
	return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static bool input_ends_within(int milliseconds)
{
	struct pollfd input = { .fd = until_eof ? STDIN_FILENO : -1, .events = POLLIN };
	char ignored[256];
	return poll(&input, 1, milliseconds) > 0 && read(STDIN_FILENO, ignored, sizeof ignored) <= 0;
}

/* False if it is time to stop instead. */
static bool await_tick(uint64_t seq, int64_t start)
{
	const double due = rate > 0 ? (double)seq / rate : 0;
	for (bool must_look = seq % BATCH == 0; must_look || rate > 0; must_look = false) {
		const double elapsed = (double)(now(CLOCK_MONOTONIC) - start) / 1e9;
		if (seconds > 0 && MAX(elapsed, due) >= seconds)
			return false;
		if (elapsed >= due)
			return !(must_look && input_ends_within(0));
		if (input_ends_within((int)((due - elapsed) * 1000) + 1))
			return false;
	}
	return true;
}

int main(int argc, char **argv)
{
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);
	g_option_context_add_main_entries(context, options, NULL);
	g_autoptr(GError) error = NULL;
	if (!g_option_context_parse(context, &argc, &argv, &error)) {
		fprintf(stderr, "ticker: %s\n", error->message);
		return 2;
	}
	if (count < 0)
		count = seconds > 0 || until_eof ? G_MAXINT64 : 1;

	uint64_t seq = 0;
	if (emits_all)
		lttng_ust_tracepoint(ticker, begin, seq, now(CLOCK_REALTIME));
	for (const int64_t start = now(CLOCK_MONOTONIC); seq < (uint64_t)count && await_tick(seq, start); seq++) {
		lttng_ust_tracepoint(ticker, tick, seq, now(CLOCK_REALTIME));
		if (emits_all)
			lttng_ust_tracepoint(ticker, tock, seq, now(CLOCK_REALTIME));
	}
	if (emits_all)
		lttng_ust_tracepoint(ticker, end, seq, now(CLOCK_REALTIME));
	printf("%" G_GUINT64_FORMAT " ticks\n", seq);
	fflush(stdout);
	while (until_eof && seq == (uint64_t)count && !input_ends_within(-1))
		continue;
	return 0;
}
