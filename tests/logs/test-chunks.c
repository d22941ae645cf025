/* Whatever its times do, a log reads the same forwards, backwards and from a jump, and jumps read little. */
#include "base/file.h"
#include "tests/logs/reading.h"
#include "trace/stream.h"
#include "tracewalk/cursor.h"

#define START INT64_C(1772373727000)

typedef enum {
	ORDERED,
	JITTERED,
	SHUFFLED,
} Order;

static const char *write_entries(int count, Order order)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(7);
	g_autoptr(GString) text = g_string_new("A title\n");
	for (int i = 0; i < count; i++) {
		const int spread = order == SHUFFLED ? 100000000 : order == JITTERED ? 20000 : 1;
		g_string_append_printf(text, "%" G_GINT64_FORMAT " INFO %d%*s\n",
		                       START + i * INT64_C(10) + g_rand_int_range(random, 0, spread), i, i % 200, "");
		/* Some entries are longer than a chunk. */
		for (int line = 0; i % 3000 == 1500 && line < 3000; line++)
			g_string_append(text, "    at some.deeply.nested.Function(File.java:1)\n");
	}
	return write_log(text->str);
}

static TwTraceset *open_log(const char *path)
{
	g_autoptr(GError) error = NULL;
	TwTraceset *traceset = tw_traceset_open((const char *const[]){ path, NULL }, &error);
	cr_assert(traceset, "%s", error ? error->message : "");
	return traceset;
}

static void check_every_way(Order order)
{
	const int count = 8000;
	const char *path = write_entries(count, order);
	g_autoptr(TwTraceset) traceset = open_log(path);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(TwPlace));
	uint64_t bytes = 0;
	int faults = 0;
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwPlace place = tw_event_place(tw_cursor_event(cursor));
		faults +=
			places->len > 0 && tw_place_compare(g_array_index(places, TwPlace, places->len - 1), place) >= 0;
		faults += order == ORDERED && place.time != (START + places->len * INT64_C(10)) * 1000000;
		bytes += tw_event_raw(tw_cursor_event(cursor)).length;
		g_array_append_val(places, place);
	}
	cr_assert_eq(places->len, (guint)count);
	cr_expect_eq(bytes, test_file_size(path));

	/* Opened afresh, so that nothing is remembered of the first walk. */
	g_autoptr(TwTraceset) again = open_log(path);
	g_autoptr(TwCursor) other = tw_cursor_new(again);
	for (int i = count - 1; i > 0; i -= 397) {
		int first = i;
		while (first > 0 &&
		       g_array_index(places, TwPlace, first - 1).time == g_array_index(places, TwPlace, i).time)
			first--;
		tw_cursor_seek(other, g_array_index(places, TwPlace, i).time);
		faults += tw_cursor_next(other) != TW_STEP_OK ||
		          tw_place_compare(tw_event_place(tw_cursor_event(other)),
		                           g_array_index(places, TwPlace, first)) != 0;
	}
	tw_cursor_seek(other, TW_TIME_MAX);
	for (int i = count - 1; i >= 0; i--)
		faults +=
			tw_cursor_previous(other) != TW_STEP_OK ||
			tw_place_compare(tw_event_place(tw_cursor_event(other)), g_array_index(places, TwPlace, i)) != 0;
	cr_expect_eq(tw_cursor_previous(other), TW_STEP_END);
	cr_expect_eq(faults, 0);
}

Test(chunks, ordered)
{
	check_every_way(ORDERED);
}

Test(chunks, slightly_unordered)
{
	check_every_way(JITTERED);
}

Test(chunks, shuffled)
{
	check_every_way(SHUFFLED);
}

Test(chunks, a_large_log_is_bisected_and_shared_among_threads)
{
	const char *path = write_entries(100000, ORDERED);
	cr_assert_gt(test_file_size(path), 16000000);
	const uint64_t before = tw_file_bytes_read();
	g_autoptr(TwTraceset) traceset = open_log(path);
	const uint64_t opened = tw_file_bytes_read();
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_seek(cursor, (START + 730000) * 1000000);
	cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
	cr_expect_eq(tw_event_sort_time(tw_cursor_event(cursor)), (START + 730000) * 1000000);
	/* A third of this file has no times, and a probe that lands there reads on. */
	cr_expect_lt(opened - before, test_file_size(path) / 2);
	cr_expect_lt(tw_file_bytes_read() - opened, 1000000);
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", path, "--jobs", "4");
	cr_expect_str_eq(run->out, "100000\n");
}

Test(chunks, a_log_truncated_while_open_says_so)
{
	const char *path = write_entries(8000, ORDERED);
	g_autoptr(TwTraceset) traceset = open_log(path);
	test_truncate(path, 100000);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	int notices = 0;
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwNotice *notice = tw_event_notice(tw_cursor_event(cursor));
		notices += notice != NULL;
		if (notice)
			expect_within(tw_notice_cause(notice), "shrunk");
	}
	cr_expect_eq(notices, 1);
}
