/* The order of the merge, offsets, anchors and the index. */
#include <criterion/criterion.h>
#include <sys/resource.h>

#include "tests/ctf/reading.h"
#include "tests/ctf/ticks.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "traceset/anchor.h"
#include "traceset/batch.h"
#include "traceset/index.h"

typedef struct {
	uint64_t time;
	unsigned number; /* Rises with trace, stream and position. */
} Written;

static int compare_written(gconstpointer a_element, gconstpointer b_element)
{
	const Written *a = a_element;
	const Written *b = b_element;
	if (a->time != b->time)
		return a->time < b->time ? -1 : 1;
	return a->number < b->number ? -1 : 1;
}

/* Times repeat a lot, within streams and between them. */
static void write_random_trace(const char *folder, GRand *random, unsigned streams, GArray *written)
{
	const int64_t offset = g_rand_int_range(random, 0, 50);
	TestTrace *trace =
		test_ticks_new(folder, &(TestTraceOptions){ .clock_offset = offset, .packet_size = 256 });
	for (unsigned cpu = 0; cpu < streams; cpu++) {
		TestStream *stream = test_trace_add_stream(trace, cpu);
		uint64_t time = 1;
		for (int left = g_rand_int_range(random, 0, 600 / (int)streams + 3); left > 0; left--) {
			time += g_rand_int_range(random, 0, 8) / 5;
			const Written event = { time + (uint64_t)offset, written->len };
			test_stream_event(stream, time, "tick", "n=%u", event.number);
			g_array_append_val(written, event);
		}
	}
	test_trace_finish(trace);
}

static void expect_sorted(const char *folder, GArray *written)
{
	g_array_sort(written, compare_written);
	g_autoptr(GString) expected = g_string_new(NULL);
	for (guint i = 0; i < written->len; i++)
		g_string_append_printf(expected, "%" G_GUINT64_FORMAT " tick {%u}\n",
		                       g_array_index(written, Written, i).time,
		                       g_array_index(written, Written, i).number);
	test_expect_lines(folder, expected->str);
}

Test(merge, is_by_time_then_trace_then_stream)
{
	for (uint32_t seed = 0; seed < 24; seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		g_autoptr(GArray) written = g_array_new(FALSE, FALSE, sizeof(Written));
		const char *folder = test_folder();
		write_random_trace(test_path(folder, "a"), random, 1 + seed % 7, written);
		write_random_trace(test_path(folder, "b"), random, seed % 4, written);
		expect_sorted(folder, written);
	}
}

/* The merge ranks lanes in one word, which with 20 streams holds a span of 18 years. */
Test(merge, orders_events_that_are_centuries_apart)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autoptr(GArray) written = g_array_new(FALSE, FALSE, sizeof(Written));
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, NULL);
	for (unsigned cpu = 0; cpu < 20; cpu++) {
		TestStream *stream = test_trace_add_stream(trace, cpu);
		uint64_t time = 1;
		for (int left = 30; left > 0; left--) {
			time += g_rand_int_range(random, 0, 8) ? (uint64_t)g_rand_int_range(random, 0, 2)
			                                       : (UINT64_C(1) << 59) - 2;
			const Written event = { time, written->len };
			test_stream_event(stream, time, "tick", "n=%u", event.number);
			g_array_append_val(written, event);
		}
	}
	test_trace_finish(trace);
	expect_sorted(folder, written);

	g_autoptr(TwTraceset) traceset = test_open(folder);
	g_autoptr(TwCursor) single = tw_cursor_new(traceset);
	g_autoptr(TwCursor) batched = tw_cursor_new(traceset);
	for (TwBatch batch; tw_cursor_next_batch(batched, &batch);)
		for (size_t i = 0; i < batch.count; i++) {
			cr_assert_eq(tw_cursor_next(single), TW_STEP_OK);
			const TwPlace place = tw_event_place(tw_cursor_event(single));
			cr_assert(tw_place_compare(tw_event_place(&batch.events[i]), place) == 0 &&
			          batch.times[i] == place.time);
		}
	cr_expect_eq(tw_cursor_next(single), TW_STEP_END);
}

Test(merge, takes_more_files_than_may_be_open)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autoptr(GArray) written = g_array_new(FALSE, FALSE, sizeof(Written));
	const char *folder = test_folder();
	write_random_trace(folder, random, 300, written);
	struct rlimit limit;
	cr_assert_eq(getrlimit(RLIMIT_NOFILE, &limit), 0);
	limit.rlim_cur = 64;
	cr_assert_eq(setrlimit(RLIMIT_NOFILE, &limit), 0);
	expect_sorted(folder, written);
}

Test(merge, reads_the_demo_the_same_both_ways)
{
	g_autofree char *read = test_read_all(test_demo());
	cr_expect_eq(test_count_lines(read, ""), 39154);
	g_autoptr(TwTraceset) traceset = test_open(test_demo());
	TwRange range;
	cr_assert(tw_traceset_range(traceset, &range));
	cr_expect_eq(range.begin, 1798187723967613479);
	cr_expect_eq(range.end, 1798187726416522319);
}

Test(merge, puts_a_trace_with_no_clock_just_before_the_others)
{
	const char *folder = test_folder();
	test_ticks_write(test_path(folder, "a"), &(TestTraceOptions){ .clock_offset = 1000 * TW_SECOND }, 1);
	test_write_text(test_path(folder, "b/metadata"),
	                "trace { major = 1; minor = 8; byte_order = le; };"
	                "event { name = e; fields := struct { integer { size = 8; } n; }; };");
	test_write_bytes(test_path(folder, "b/stream"), (const uint8_t[]){ 6, 7 }, 2);
	test_expect_lines(folder, "e {6}\ne {7}\n1000000001000 tick {0}\n");
	g_autoptr(TwTraceset) traceset = test_open(folder);
	TwRange range;
	cr_assert(tw_traceset_range(traceset, &range));
	cr_expect_lt(range.end - range.begin, 100);
}

static const char *write_two_traces(void)
{
	const char *folder = test_folder();
	test_ticks_write(test_path(folder, "a"), NULL, 2);
	test_ticks_write(test_path(folder, "b"), NULL, 2);
	return folder;
}

Test(offsets, move_a_trace_in_the_order)
{
	g_autoptr(TwTraceset) traceset = test_open(write_two_traces());
	const TwTrace *second = tw_traceset_trace(traceset, 1);
	cr_assert(tw_traceset_set_offset(traceset, second, -1005, NULL));
	TwRange range;
	cr_assert(tw_traceset_range(traceset, &range));
	cr_expect_eq(range.begin, -5);
	cr_expect_eq(range.end, 1010);

	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_seek(cursor, 0);
	tw_cursor_next(cursor);
	g_autofree char *line = test_describe(tw_cursor_event(cursor));
	cr_expect_str_eq(line, "5 tick {1}");
	cr_expect_eq(tw_event_trace(tw_cursor_event(cursor)), second);
}

Test(offsets, cannot_take_times_out_of_range)
{
	g_autoptr(TwTraceset) traceset = test_open(write_two_traces());
	g_autoptr(GError) error = NULL;
	cr_expect_not(tw_traceset_set_offset(traceset, tw_traceset_trace(traceset, 0), INT64_MAX - 1000, &error));
	cr_expect_eq(tw_traceset_offset(traceset, tw_traceset_trace(traceset, 0)), 0);
}

Test(anchors, find_their_event_among_equal_times_and_under_another_offset)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, NULL);
	TestStream *stream = test_trace_add_stream(trace, 3);
	for (unsigned n = 0; n < 2000; n++)
		test_stream_event(stream, 50, "tick", "n=%u", n);
	test_trace_finish(trace);

	g_autoptr(TwTraceset) before = test_open(folder);
	g_autoptr(TwCursor) walker = tw_cursor_new(before);
	for (unsigned n = 0; n <= 1500; n++)
		tw_cursor_next(walker);
	g_autoptr(TwTraceset) after = test_open(folder);
	cr_assert(tw_traceset_set_offset(after, tw_traceset_trace(after, 0), 7, NULL));
	TwAnchor anchor = tw_event_anchor(tw_cursor_event(walker));
	TwPlace place;
	cr_assert(tw_anchor_find(after, tw_traceset_trace(after, 0), anchor, &place));
	g_autoptr(TwCursor) cursor = tw_cursor_new(after);
	tw_cursor_seek_place(cursor, place);
	tw_cursor_next(cursor);
	g_autofree char *line = test_describe(tw_cursor_event(cursor));
	cr_expect_str_eq(line, "57 tick {1500}");
	anchor.rank = 2000;
	cr_expect_not(tw_anchor_find(after, tw_traceset_trace(after, 0), anchor, &place));
}

Test(index, counts_events_and_shows_where_they_and_losses_are)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, NULL);
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_ticks_add(stream, 0, 1000);
	test_stream_set_discarded(stream, 42);
	test_stream_end_packet(stream, TICK_TIME(1500));
	test_ticks_add(stream, 3000, 3400);
	test_trace_finish(trace);

	g_autoptr(TwTraceset) traceset = test_open(folder);
	g_autoptr(TwIndex) index = tw_index_new(traceset);
	g_autoptr(TwJob) interrupted = tw_index_build(index);
	cr_assert_eq(tw_job_step(interrupted, 0), TW_JOB_RUNNING);
	cr_expect_not(tw_index_is_complete(index));
	g_clear_pointer(&interrupted, tw_job_free);
	g_autoptr(TwJob) job = tw_index_build(index);
	tw_job_run(job);
	cr_expect(tw_index_is_complete(index));
	cr_expect_eq(tw_index_totals(index).events, 1400);
	cr_expect_eq(tw_index_totals(index).lost_events, 42);

	TwDensity slices[4];
	tw_index_density(index, NULL, (TwRange){ TICK_TIME(0), TICK_TIME(4000) - 1 }, slices,
	                 G_N_ELEMENTS(slices));
	static const double events[] = { 1000, 0, 0, 400 };
	for (size_t i = 0; i < G_N_ELEMENTS(slices); i++) {
		cr_expect_float_eq(slices[i].events, events[i], 0.01, "slice %zu", i);
		cr_expect_eq(slices[i].has_loss, i < 2, "slice %zu", i);
	}
}
