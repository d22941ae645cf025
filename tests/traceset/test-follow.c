/* Cursors over a trace whose packets come one at a time. */
#include <criterion/criterion.h>
#include <stdio.h>

#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"
#include "traceset/follow.h"
#include "traceset/successor.h"
#include "traceset/traceset.h"
#include "tracewalk/cursor.h"

enum {
	PACKET_BYTES = 4096,
	PACKETS = 6,
	CPUS = 3,
	LONGEST_WAIT_US = 20 * G_USEC_PER_SEC,
};

static const char *path_of(const char *name)
{
	static const char *folder;
	if (!folder)
		folder = test_folder();
	return test_path(folder, name);
}

/* Packet `p` of CPU `c` has events at 100p + 10 + c and at 100p + 50 + c. */
static void write_whole(void)
{
	TestTrace *trace = test_trace_new(path_of("whole"), NULL);
	test_trace_declare(trace, "tick", "");
	for (uint32_t cpu = 0; cpu < CPUS; cpu++) {
		TestStream *stream = test_trace_add_stream(trace, cpu);
		for (uint64_t packet = 0; packet < PACKETS; packet++) {
			test_stream_event(stream, 100 * packet + 10 + cpu, "tick", "");
			test_stream_event(stream, 100 * packet + 50 + cpu, "tick", "");
			test_stream_end_packet(stream, 100 * packet + 50 + cpu);
		}
	}
	test_trace_finish(trace);
}

/* Lengthens the CPU's file, in place, to that many packets. */
static void deliver(unsigned cpu, size_t packets)
{
	g_autofree char *name = g_strdup_printf("channel0_%u", cpu);
	g_autofree char *bytes = test_read_file(test_path(path_of("whole"), name));
	const char *path = test_path(path_of("live"), name);
	if (g_file_test(path, G_FILE_TEST_EXISTS))
		test_patch(path, 0, (const uint8_t *)bytes, packets * PACKET_BYTES);
	else
		test_write_bytes(path, (const uint8_t *)bytes, packets * PACKET_BYTES);
}

/* With one packet of each of the first two CPUs. Their streams are waited for without end. */
static TwTraceset *open_live(TwDuration kept_span)
{
	write_whole();
	deliver(0, 1);
	deliver(1, 1);
	test_copy(path_of("whole/metadata"), path_of("live/metadata"));
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_follow(options, true);
	tw_open_options_set_keep(options, kept_span, 0);
	const char *const paths[] = { path_of("live"), NULL };
	TwTraceset *traceset = tw_traceset_open_with(paths, options, NULL);
	cr_assert_not_null(traceset);
	((TwTrace *)traceset->traces->pdata[0])->patience = TW_TIME_MAX;
	return traceset;
}

static TwNews await(TwTraceset *traceset, TwNews wanted)
{
	const TwDeadline deadline = g_get_monotonic_time() + LONGEST_WAIT_US;
	TwNews news = TW_NEWS_NONE;
	while (!((news |= tw_traceset_poll(traceset)) & wanted)) {
		cr_assert_lt(g_get_monotonic_time(), deadline, "no news %x", wanted);
		g_usleep(1000);
	}
	return news;
}

static void renew(TwTraceset *traceset)
{
	await(traceset, TW_NEWS_OUTGROWN);
	TwTraceset *successor = tw_traceset_open_successor(traceset, NULL);
	cr_assert_not_null(successor);
	tw_traceset_become(traceset, successor);
}

/* The times, then "..." for TW_STEP_TRY_AGAIN or "end". */
static void expect_walk(TwCursor *cursor, const char *expected)
{
	g_autoptr(GString) seen = g_string_new(NULL);
	TwStep step = TW_STEP_OK;
	while ((step = tw_cursor_next(cursor)) == TW_STEP_OK)
		g_string_append_printf(seen, "%" G_GINT64_FORMAT " ", tw_event_sort_time(tw_cursor_event(cursor)));
	g_string_append(seen, step == TW_STEP_END ? "end" : "...");
	cr_expect_str_eq(seen->str, expected);
	cr_expect_null(tw_cursor_event(cursor));
}

Test(follow, stops_at_what_every_stream_has_vouched_for)
{
	g_autoptr(TwTraceset) traceset = open_live(0);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	expect_walk(cursor, "10 11 50 ...");
	deliver(0, 3);
	await(traceset, TW_NEWS_EVENTS);
	expect_walk(cursor, "51 ...");
	TwRange range;
	cr_assert(tw_traceset_range(traceset, &range));
	cr_expect_eq(range.end, 51);
	deliver(1, 2);
	cr_expect_not(await(traceset, TW_NEWS_EVENTS) & TW_NEWS_LATE_EVENTS);
	expect_walk(cursor, "110 111 150 151 ...");
	tw_traceset_stop(traceset);
	await(traceset, TW_NEWS_END);
	expect_walk(cursor, "210 250 end");
	cr_expect_eq(tw_traceset_poll(traceset), TW_NEWS_NONE);
}

Test(follow, steps_back_from_where_it_waited)
{
	g_autoptr(TwTraceset) traceset = open_live(0);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	expect_walk(cursor, "10 11 50 ...");
	deliver(0, 2);
	deliver(1, 2);
	await(traceset, TW_NEWS_EVENTS);
	cr_assert_eq(tw_cursor_previous(cursor), TW_STEP_OK);
	cr_expect_eq(tw_event_sort_time(tw_cursor_event(cursor)), 50);
	expect_walk(cursor, "51 110 111 150 ...");
}

Test(follow, seeks_to_the_end_so_far_or_to_a_time_to_come)
{
	g_autoptr(TwTraceset) traceset = open_live(0);
	g_autoptr(TwCursor) at_end = tw_cursor_new(traceset);
	g_autoptr(TwCursor) ahead = tw_cursor_new(traceset);
	tw_cursor_seek(at_end, TW_TIME_MAX);
	tw_cursor_seek(ahead, 211);
	deliver(0, 2);
	deliver(1, 2);
	await(traceset, TW_NEWS_EVENTS);
	expect_walk(at_end, "51 110 111 150 ...");
	expect_walk(ahead, "...");
	deliver(0, 3);
	deliver(1, 3);
	await(traceset, TW_NEWS_EVENTS);
	expect_walk(ahead, "211 250 ...");
}

Test(follow, passes_over_a_silent_stream_and_says_when_its_events_come_late)
{
	g_autoptr(TwTraceset) traceset = open_live(0);
	((TwTrace *)traceset->traces->pdata[0])->patience = 0;
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	deliver(0, 3);
	while (tw_traceset_horizon(traceset) < 250)
		await(traceset, TW_NEWS_EVENTS);
	expect_walk(cursor, "10 11 50 51 110 150 210 250 ...");
	deliver(1, 2);
	await(traceset, TW_NEWS_LATE_EVENTS);
	expect_walk(cursor, "111 151 ...");
	tw_cursor_seek(cursor, 100);
	expect_walk(cursor, "110 111 150 151 210 250 ...");
}

Test(follow, carries_cursors_over_a_renewal)
{
	g_autoptr(TwTraceset) traceset = open_live(0);
	g_autoptr(TwCursor) waiting = tw_cursor_new(traceset);
	g_autoptr(TwCursor) midway = tw_cursor_new(traceset);
	g_autoptr(TwCursor) unused = tw_cursor_new(traceset);
	expect_walk(waiting, "10 11 50 ...");
	tw_cursor_next(midway);
	deliver(2, 1);
	deliver(0, 2);
	renew(traceset);
	tw_traceset_stop(traceset);
	await(traceset, TW_NEWS_END);
	expect_walk(waiting, "12 51 52 110 150 end");
	expect_walk(midway, "11 12 50 51 52 110 150 end");
	expect_walk(unused, "10 11 12 50 51 52 110 150 end");
}

/* Files that all claim one stream id, and overlap too much to be one stream. */
static void write_twins(void)
{
	TestTrace *trace = test_trace_new(path_of("twins"), NULL);
	test_trace_declare(trace, "tick", "");
	for (uint32_t cpu = 0; cpu < CPUS; cpu++) {
		TestStream *stream = test_trace_add_stream(trace, cpu);
		test_stream_event(stream, cpu + 1, "tick", "");
		test_stream_event(stream, 100 * TW_SECOND, "tick", "");
	}
	test_trace_finish(trace);
	const uint64_t id = 0;
	for (uint32_t cpu = 0; cpu < CPUS; cpu++) {
		g_autofree char *name = g_strdup_printf("twins/channel0_%u", cpu);
		test_patch(path_of(name), TEST_PACKET_BEGIN_AT - sizeof id, (const uint8_t *)&id, sizeof id);
	}
}

Test(follow, tells_files_that_share_a_stream_id_apart_when_another_joins_them)
{
	write_twins();
	cr_assert_eq(rename(path_of("twins/channel0_0"), path_of("aside")), 0);
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_follow(options, true);
	const char *const paths[] = { path_of("twins"), NULL };
	g_autoptr(TwTraceset) traceset = tw_traceset_open_with(paths, options, NULL);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	expect_walk(cursor, "2 3 100000000000 100000000000 ...");
	cr_assert_eq(rename(path_of("aside"), path_of("twins/channel0_0")), 0);
	renew(traceset);
	cr_assert_eq(traceset->streams->len, CPUS);
	expect_walk(cursor, "1 100000000000 ...");
}

Test(follow, keeps_alignments_and_moves_the_horizon_with_them)
{
	g_autoptr(TwTraceset) traceset = open_live(0);
	cr_assert(tw_traceset_set_offset(traceset, tw_traceset_trace(traceset, 0), -5, NULL));
	cr_expect_eq(tw_traceset_horizon(traceset), 45);
	deliver(2, 1);
	renew(traceset);
	cr_expect_eq(tw_traceset_offset(traceset, tw_traceset_trace(traceset, 0)), -5);
}

Test(follow, never_drops_events_from_the_users_files)
{
	g_autoptr(TwTraceset) traceset = open_live(200);
	deliver(0, PACKETS);
	deliver(1, PACKETS);
	renew(traceset);
	cr_expect_eq(tw_traceset_kept_since(traceset), 350);
	cr_expect_not(tw_traceset_poll(traceset) & TW_NEWS_OUTGROWN);
	cr_expect_eq(test_file_size(path_of("live/channel0_0")), (uint64_t)PACKETS * PACKET_BYTES);
	g_autoptr(TwHold) hold = tw_traceset_hold(traceset, (TwRange){ TW_TIME_MIN, TW_TIME_MAX }, NULL);
	cr_expect_not_null(hold);
}

Test(follow, ends_when_its_files_are_removed)
{
	g_autoptr(TwTraceset) traceset = open_live(0);
	test_remove(path_of("live"));
	await(traceset, TW_NEWS_END);
	g_autofree char *message = tw_traceset_take_message(traceset);
	cr_expect_str_eq(message, "all that was followed has been removed");
}

Test(follow, repeats_nothing_when_a_trace_is_moved)
{
	write_whole();
	deliver(0, 2);
	test_copy(path_of("whole/metadata"), path_of("live/metadata"));
	test_remove(path_of("whole"));
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_follow(options, true);
	g_autofree char *parent = g_path_get_dirname(path_of("live"));
	g_autoptr(TwTraceset) traceset =
		tw_traceset_open_with((const char *const[]){ parent, NULL }, options, NULL);
	cr_assert_not_null(traceset);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	expect_walk(cursor, "10 50 110 150 ...");
	cr_assert_eq(rename(path_of("live"), path_of("archived")), 0);
	renew(traceset);
	cr_assert_eq(tw_traceset_trace_count(traceset), 1);
	expect_walk(cursor, "...");
}

Test(follow, messages_name_a_stream_as_its_files_and_its_relay_do)
{
	TestTrace *trace = test_trace_new(path_of("app"), NULL);
	test_trace_declare(trace, "tick", "");
	for (uint32_t cpu = 0; cpu < 2; cpu++)
		test_stream_event(test_trace_add_stream(trace, cpu), 10 + cpu, "tick", "");
	test_trace_finish(trace);
	cr_assert_eq(rename(path_of("app/channel0_1"), path_of("app/channel0_1_12")), 0);
	g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *[]){ path_of("app"), NULL }, NULL);
	g_autofree char *plain = tw_stream_label(tw_traceset_stream(traceset, 0));
	g_autofree char *rotated = tw_stream_label(tw_traceset_stream(traceset, 1));
	cr_expect_str_eq(plain, "app: channel0_0");
	cr_expect_str_eq(rotated, "app: channel0_1");
}
