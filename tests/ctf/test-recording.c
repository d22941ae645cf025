/* Following the folder into which a real LTTng session writes. */
#include <criterion/criterion.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/ctf/reading.h"
#include "tests/support/daemons.h"
#include "tests/support/sandbox.h"
#include "traceset/successor.h"

#define TICKS 6000
enum {
	LONGEST_WAIT_SECONDS = 60,
};

/* Reads on until there have been `wanted` ticks, each of which must be the next. */
static void read_ticks(TwTraceset *traceset, TwCursor *cursor, unsigned *count, unsigned wanted)
{
	const int64_t deadline = g_get_monotonic_time() + LONGEST_WAIT_SECONDS * G_TIME_SPAN_SECOND;
	while (*count < wanted) {
		cr_assert_lt(g_get_monotonic_time(), deadline, "only %u ticks came", *count);
		if (tw_traceset_poll(traceset) & TW_NEWS_OUTGROWN) {
			TwTraceset *successor = tw_traceset_open_successor(traceset, NULL);
			cr_assert_not_null(successor);
			tw_traceset_become(traceset, successor);
		}
		while (tw_cursor_next(cursor) == TW_STEP_OK) {
			g_autofree char *line = test_describe(tw_cursor_event(cursor));
			g_autofree char *expected = g_strdup_printf("ticker:tick {%u ", (*count)++);
			if (!strstr(line, expected))
				cr_assert_fail("%s, not %s", line, expected);
		}
		g_usleep(TW_POLL_INTERVAL_MS * G_TIME_SPAN_MILLISECOND);
	}
}

/* On one CPU, so that there is one stream and no tick can be late. */
static GPid start_ticking(void)
{
	cpu_set_t cpus;
	CPU_ZERO(&cpus);
	CPU_SET((size_t)sched_getcpu(), &cpus);
	cr_assert_eq(sched_setaffinity(0, sizeof cpus, &cpus), 0);
	int input = -1;
	const GPid ticker = TEST_TICKER_START(&input, "--count", G_STRINGIFY(TICKS), "--rate", "1500");
	close(input);
	return ticker;
}

Test(recording, is_followed_through_rotated_files_and_chunks)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *folder = test_folder();
	TEST_LTTNG_OK("create", "disk", "--output", folder);
	TEST_LTTNG_OK("enable-channel", "-u", "--subbuf-size=4096", "--num-subbuf=256", "--tracefile-size=16384",
	              "--switch-timer=20000", "c");
	TEST_LTTNG_OK("enable-event", "-u", "-c", "c", "ticker:tick");
	TEST_LTTNG_OK("start");
	/* LTTng writes the metadata when a traced program ends. */
	test_run_free(TEST_RUN(test_ticker(), "--count", "0"));

	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_follow(options, true);
	g_autoptr(TwTraceset) traceset =
		tw_traceset_open_with((const char *const[]){ folder, NULL }, options, NULL);
	cr_assert_not_null(traceset);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	const GPid ticker = start_ticking();
	unsigned count = 0;
	for (unsigned part = 0; part < 2; part++) {
		read_ticks(traceset, cursor, &count, 1 + part * TICKS / 2);
		TEST_LTTNG_OK("rotate");
	}
	cr_assert_eq(waitpid(ticker, NULL, 0), ticker);
	TEST_LTTNG_OK("destroy", "disk");
	read_ticks(traceset, cursor, &count, TICKS);
	cr_expect_eq(count, TICKS);
}
