/* Keeping the spool within its limits. */
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/relay/viewer.h"
#include "tests/support/daemons.h"
#include "tests/support/files.h"

enum {
	PACKET_SIZE = 4096,
	LIMIT = 64 * PACKET_SIZE,
	TICKS = 20000,
	EVENTS_IN_PACKET = PACKET_SIZE / 20
};

static const char *small_packet_session(const TestDaemons *daemons, const char *buffers)
{
	const char *url = test_live_session_create(daemons, "demo", TEST_LIVE_TIMER_US);
	TEST_LTTNG_OK("enable-channel", "-u", buffers, "--subbuf-size", "4k", "--num-subbuf", "256", "chan");
	TEST_LTTNG_OK("enable-event", "-u", "-c", "chan", "ticker:tick");
	TEST_LTTNG_OK("start");
	return url;
}

static const char *small_file_session(const TestDaemons *daemons)
{
	const char *url = test_live_session_create(daemons, "demo", TEST_LIVE_TIMER_US);
	TEST_LTTNG_OK("enable-channel", "-u", "--buffers-pid", "--subbuf-size", "4k", "--num-subbuf", "256",
	              "--tracefile-size", "32k", "--tracefile-count", "100", "chan");
	TEST_LTTNG_OK("enable-event", "-u", "-c", "chan", "ticker:tick");
	TEST_LTTNG_OK("start");
	return url;
}

static TwTime time_of(const GPtrArray *events, guint index)
{
	char *fraction = NULL;
	const TwTime seconds = g_ascii_strtoll(g_ptr_array_index(events, index), &fraction, 10);
	return seconds * TW_SECOND + g_ascii_strtoll(fraction + 1, NULL, 10);
}

static char *first_trace(Viewer *viewer)
{
	AWAIT(viewer_look(viewer)->promises->len > 0);
	return g_strdup(g_array_index(viewer->report.promises, TwPromise, 0).trace_path);
}

static void trim(const Viewer *viewer, const char *trace, TwTime before, const TwRange *range)
{
	g_autoptr(GArray) held = g_array_new(FALSE, FALSE, sizeof(TwRange));
	g_array_append_vals(held, range, range ? 1 : 0);
	viewer->feed->ops->trim(viewer->feed, trace, before, held);
}

static bool has_event(const GPtrArray *events, const char *line)
{
	return g_ptr_array_find_with_equal_func((GPtrArray *)events, line, g_str_equal, NULL);
}

Test(trimming, a_backlog_waits_for_trimming_and_all_of_it_comes)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = small_packet_session(daemons, "--buffers-uid");
	tick(TICKS);
	g_autoptr(Viewer) viewer = viewer_new(url, &(TwOpenOptions){ .kept_bytes = LIMIT / 2 });
	g_autofree char *trace = first_trace(viewer);
	TEST_LTTNG_OK("destroy");
	unsigned seen = 0;
	unsigned pauses = 0;
	for (;; pauses++) {
		AWAIT(viewer_look(viewer)->awaits_trim || viewer->report.has_ended);
		g_usleep(20 * G_TIME_SPAN_MILLISECOND);
		cr_assert_leq(folder_size(viewer->folder), LIMIT / 2 + LIMIT / 8 + PACKET_SIZE);
		seen += count_events(viewer->folder);
		if (viewer->report.has_ended)
			break;
		trim(viewer, trace, TW_TIME_MAX, NULL);
	}
	cr_assert_geq(pauses, 2);
	cr_assert_eq(seen, TICKS, "%u events", seen);
}

Test(trimming, held_packets_outlast_their_files)
{
	test_require_program("babeltrace2");
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = small_packet_session(daemons, "--buffers-uid");
	tick(TICKS);
	g_autoptr(Viewer) viewer = viewer_new(url, &(TwOpenOptions){ .kept_bytes = UINT64_C(4) * LIMIT });
	g_autofree char *trace = first_trace(viewer);
	AWAIT(count_events(viewer->folder) == TICKS);
	g_autoptr(GPtrArray) all = read_events(viewer->folder);
	g_autoptr(GPtrArray) files = list_files(trace);
	cr_assert(g_regex_match_simple("/chan_\\d+_0$", g_ptr_array_index(files, 0), 0, 0));

	const guint marked = 1000;
	const guint cut = TICKS * 3 / 4;
	trim(viewer, trace, time_of(all, cut), &(TwRange){ time_of(all, marked), time_of(all, marked) });
	g_autoptr(GPtrArray) kept = read_events(viewer->folder);
	cr_assert(has_event(kept, all->pdata[marked]));
	cr_assert_not(has_event(kept, all->pdata[marked + 2 * EVENTS_IN_PACKET]));
	cr_assert_geq(kept->len, TICKS - cut);
	cr_assert_str_eq(kept->pdata[kept->len - (TICKS - cut)], all->pdata[cut]);
	cr_assert_leq(kept->len, TICKS - cut + (4 * LIMIT / 16 / PACKET_SIZE + 2) * EVENTS_IN_PACKET);
	assert_babeltrace_reads(viewer->folder, kept);

	trim(viewer, trace, time_of(all, cut), NULL);
	g_autoptr(GPtrArray) released = read_events(viewer->folder);
	cr_assert_not(has_event(released, all->pdata[marked]));

	trim(viewer, trace, TW_TIME_MAX, NULL);
	cr_assert_eq(count_events(viewer->folder), 0);
	tick(10);
	AWAIT(count_events(viewer->folder) == 10);
}

static bool is_trimmed_away(const Viewer *viewer, const char *trace)
{
	trim(viewer, trace, TW_TIME_MAX, NULL);
	return !g_file_test(test_path(viewer->folder, "ust"), G_FILE_TEST_EXISTS);
}

Test(trimming, a_span_cuts_files_by_time_and_an_ended_trace_goes_whole)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = small_packet_session(daemons, "--buffers-pid");
	g_autoptr(Viewer) viewer = viewer_new(url, &(TwOpenOptions){ .kept_span = TW_SECOND / 2 });
	int input = 0;
	const GPid ticker = TEST_TICKER_START(&input, "--until-eof", "--rate", "10000", "--count", "3000");
	AWAIT(count_events(viewer->folder) == 3000);
	g_autofree char *trace = first_trace(viewer);
	g_autoptr(GPtrArray) all = read_events(viewer->folder);
	const TwTime cut = time_of(all, 2900);
	trim(viewer, trace, cut, NULL);
	g_autoptr(GPtrArray) kept = read_events(viewer->folder);
	cr_assert(has_event(kept, all->pdata[2900]));
	cr_assert_lt(kept->len, 3000);

	close(input);
	cr_assert_eq(waitpid(ticker, NULL, 0), ticker);
	AWAIT(is_trimmed_away(viewer, trace));
	cr_assert(g_file_test(viewer->folder, G_FILE_TEST_IS_DIR));
}

/* The program ends while the viewer is paused, with most of its packets unread. */
static Viewer *outlast_program(const TestDaemons *daemons, const char *url)
{
	Viewer *viewer = viewer_new(url, &(TwOpenOptions){ .kept_bytes = LIMIT / 8 });
	int input = 0;
	const GPid ticker = TEST_TICKER_START(&input, "--until-eof", "--count", "8000");
	AWAIT(viewer_look(viewer)->awaits_trim);
	g_autofree char *trace = first_trace(viewer);
	AWAIT(folder_size(daemons->relay_output) > LIMIT / 2);
	close(input);
	cr_assert_eq(waitpid(ticker, NULL, 0), ticker);
	/* Time for the relay to close the streams. Destroying the session first would keep them readable. */
	g_usleep(200 * G_TIME_SPAN_MILLISECOND);
	while (viewer->report.promises->len > 0) {
		trim(viewer, trace, TW_TIME_MIN, NULL);
		AWAIT(viewer_look(viewer)->awaits_trim || viewer->report.promises->len == 0);
	}
	TEST_LTTNG_OK("destroy");
	AWAIT(viewer_look(viewer)->has_ended);
	return viewer;
}

/* A packet that comes to an idle stream just as the program ends cannot be had, so none must be idle. */
static void keep_to_one_cpu(void)
{
	cpu_set_t cpus;
	CPU_ZERO(&cpus);
	CPU_SET((size_t)sched_getcpu(), &cpus);
	cr_assert_eq(sched_setaffinity(0, sizeof cpus, &cpus), 0);
}

Test(trimming, a_program_that_ends_during_a_pause_is_read_whole)
{
	test_require_program("babeltrace2");
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	keep_to_one_cpu();
	g_autoptr(Viewer) viewer = outlast_program(daemons, small_packet_session(daemons, "--buffers-pid"));
	g_autoptr(GPtrArray) events = read_events(viewer->folder);
	cr_assert_eq(events->len, 8000, "%u events", events->len);
	assert_babeltrace_reads(daemons->relay_output, events);
}

Test(trimming, later_files_of_an_ended_program_are_told_to_be_missing)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = small_file_session(daemons);
	g_autoptr(Viewer) viewer = outlast_program(daemons, url);
	const bool is_whole = count_events(viewer->folder) == count_events(daemons->relay_output);
	cr_assert(is_whole || viewer_count_told(viewer, "the last events of ust/pid/ticker-") == 1);
}

static bool has_come_after_trim(const Viewer *viewer, const char *trace, unsigned count)
{
	trim(viewer, trace, TW_TIME_MIN, NULL);
	return count_events(viewer->folder) >= count;
}

/* Reading ahead, and going through the indexes afterwards, across the relay's files. */
Test(trimming, a_running_program_s_backlog_comes_once)
{
	test_require_program("babeltrace2");
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = small_file_session(daemons);
	int input = 0;
	const GPid ticker = TEST_TICKER_START(&input, "--until-eof", "--count", "8000");
	AWAIT(folder_size(daemons->relay_output) > LIMIT / 2);
	g_autoptr(Viewer) viewer = viewer_new(url, &(TwOpenOptions){ .kept_bytes = LIMIT / 8 });
	g_autofree char *trace = first_trace(viewer);
	AWAIT(has_come_after_trim(viewer, trace, 8000));
	close(input);
	cr_assert_eq(waitpid(ticker, NULL, 0), ticker);
	TEST_LTTNG_OK("destroy");
	AWAIT(has_come_after_trim(viewer, trace, 8000) && viewer_look(viewer)->has_ended);
	g_autoptr(GPtrArray) events = read_events(viewer->folder);
	assert_babeltrace_reads(daemons->relay_output, events);
}
