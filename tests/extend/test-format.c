/* A program's own format, when all goes well. */
#include <glib/gstdio.h>

#include "tests/extend/fixture.h"
#include "tests/support/run.h"

enum {
	MANY = 20000
};

Test(format, is_listed_and_describes_its_trace)
{
	register_records(false);
	g_autoptr(GPtrArray) infos = tw_formats_list(NULL);
	unsigned listings = 0;
	for (guint i = 0; i < infos->len; i++) {
		const TwFormatInfo *info = infos->pdata[i];
		listings += g_str_equal(info->name, "records") && g_str_equal(info->family, "records") &&
		            g_str_equal(info->summary, "Records of one size");
	}
	cr_assert_eq(listings, 1);

	g_autofree char *folder = g_path_get_dirname(write_ticks(1000, 3));
	TwTraceset *traceset = open_path(folder);
	const TwTrace *trace = tw_traceset_trace(traceset, 0);
	cr_assert_str_eq(tw_trace_format(trace), "records");
	cr_assert_str_eq(tw_trace_host(trace), "bench");
	cr_assert_str_eq(tw_trace_tracer(trace), "recorder");
	cr_assert_eq(tw_trace_env(trace, "revision")->signed_int, 3);
	cr_assert_eq(tw_trace_uncertainty(trace), 5);
	cr_assert_eq(tw_trace_stream_count(trace), 2);
	g_autofree char *identity = tw_trace_identity(trace);
	cr_assert(tw_trace_has_identity(trace, identity));
	tw_traceset_free(traceset);
	cr_assert_eq(traces_open, 0);
}

Test(format, can_be_forced_on_a_file_that_it_does_not_recognise)
{
	register_records(false);
	const char *const paths[] = { write_ticks(1000, 3), NULL };
	test_patch(paths[0], 0, (const uint8_t *)"\2", 1);
	cr_assert_null(tw_traceset_open(paths, NULL));
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_input_format(options, "records");
	g_autoptr(TwTraceset) traceset = tw_traceset_open_with(paths, options, NULL);
	g_autofree char *story = story_of(traceset);
	cr_assert_str_eq(story, "0 1 2");
}

Test(format, an_empty_trace_has_no_range)
{
	register_records(true);
	g_autoptr(TwTraceset) traceset = open_path(write_records(NULL, 0));
	TwRange range;
	cr_assert_not(tw_traceset_range(traceset, &range));
	cr_assert_eq(count_matches(traceset, NULL, ""), 0);
}

static void check_stepping_and_seeking(bool can_find)
{
	register_records(can_find);
	g_autoptr(TwTraceset) traceset = open_path(write_ticks(1000, MANY));
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	for (uint32_t i = 1; i <= 40; i++) {
		const uint32_t n = i <= 20 ? 1 + i * 7919 % (MANY - 1) : 1013 + i - 20;
		tw_cursor_seek(cursor, 1000 + (TwTime)n * 10 - i % 2);
		cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
		cr_assert_eq(n_of(tw_cursor_event(cursor)), n);
		const TwPlace place = tw_event_place(tw_cursor_event(cursor));
		g_autoptr(TwCursor) other = tw_cursor_new(traceset);
		tw_cursor_seek_place(other, place);
		cr_assert_eq(tw_cursor_previous(other), TW_STEP_OK);
		cr_assert_eq(n_of(tw_cursor_event(other)), n - 1);
	}
	g_autoptr(GString) expected = g_string_new("0");
	for (uint32_t n = 1; n < MANY; n++)
		g_string_append_printf(expected, " %u", n);
	g_autofree char *story = story_of(traceset);
	cr_assert(g_str_equal(story, expected->str));
}

Test(format, steps_and_seeks_by_marks)
{
	check_stepping_and_seeking(false);
}

Test(format, steps_and_seeks_by_finding)
{
	check_stepping_and_seeking(true);
}

Test(format, finding_spares_a_scan)
{
	register_records(true);
	g_autoptr(TwTraceset) traceset = open_path(write_ticks(0, 400000));
	TwRange range;
	cr_assert(tw_traceset_is_ready(traceset) && tw_traceset_range(traceset, &range));
	cr_assert_eq(range.end, 3999990);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_seek(cursor, 3000000);
	tw_cursor_next(cursor);
	cr_assert_eq(n_of(tw_cursor_event(cursor)), 300000);
	cr_assert_lt(records_read, 20000);
}

Test(format, is_prepared_in_slices_and_then_seeks_cheaply)
{
	register_records(false);
	g_autoptr(TwTraceset) traceset = open_path(write_ticks(0, 100000));
	cr_assert_not(tw_traceset_is_ready(traceset));
	g_autoptr(TwJob) job = tw_traceset_prepare(traceset);
	cr_assert_eq(tw_job_step(job, 0), TW_JOB_RUNNING);
	cr_assert_lt(records_read, 20000);
	tw_job_run(job);
	cr_assert(tw_traceset_is_ready(traceset));
	records_read = 0;
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_seek(cursor, 700000);
	tw_cursor_next(cursor);
	cr_assert_eq(n_of(tw_cursor_event(cursor)), 70000);
	cr_assert_lt(records_read, 10000);
}

Test(format, merges_with_ctf)
{
	register_records(false);
	g_autoptr(TwTraceset) demo = open_path(test_demo());
	TwRange range;
	tw_traceset_range(demo, &range);
	Record records[100];
	for (uint32_t n = 0; n < G_N_ELEMENTS(records); n++)
		records[n] = (Record){ range.begin + (range.end - range.begin) / 100 * n + 1, n, TICK, 0 };
	const char *const paths[] = { test_demo(), write_records(records, G_N_ELEMENTS(records)), NULL };
	g_autoptr(TwTraceset) both = tw_traceset_open(paths, NULL);
	g_autoptr(TwCursor) cursor = tw_cursor_new(both);
	uint64_t count = 0;
	bool is_in_order = true;
	for (TwTime last = TW_TIME_MIN; tw_cursor_next(cursor) == TW_STEP_OK; count++) {
		is_in_order &= tw_event_sort_time(tw_cursor_event(cursor)) >= last;
		last = tw_event_sort_time(tw_cursor_event(cursor));
	}
	cr_assert(is_in_order);
	cr_assert_eq(count, count_matches(demo, NULL, "") + 100);
}

static void export_to(const TwTraceset *traceset, const char *path)
{
	g_autoptr(TwQuery) query = tw_query_new(traceset, NULL, "", NULL);
	g_autoptr(TwExport) export = tw_export_new(query, (TwRange){ TW_TIME_MIN, TW_TIME_MAX }, TW_EXPORT_CTF,
	                                           path, TW_EXPORT_PLAIN, NULL);
	g_autoptr(TwJob) job = tw_export_job(export);
	tw_job_run(job);
	cr_assert(tw_export_commit(export, NULL));
}

Test(format, typed_fields_are_filtered_and_exported)
{
	register_records(false);
	g_autofree Record *records = make_ticks(TW_SECOND, 100);
	records[7].kind = RICH;
	g_autoptr(TwTraceset) traceset = open_path(write_records(records, 100));
	const char *cut = test_path(test_folder(), "cut");
	export_to(traceset, cut);
	g_autoptr(TwTraceset) copy = open_path(cut);
	for (int i = 0; i < 2; i++) {
		const TwTraceset *each = i ? copy : traceset;
		cr_assert_eq(count_matches(each, NULL, "n >= 90 && cpu == 1"), 5);
		cr_assert_eq(count_matches(each, NULL, "tid == 102"), 25);
		cr_assert_eq(count_matches(each, NULL, "text == \"#42\""), 1);
		cr_assert_eq(count_matches(each, NULL, "ratio == 0.25 && flag == 1 && n == 7"), 1);
	}
	g_autoptr(TestRun) run = TEST_TRACEWALK("print", cut, "--filter", "n == 7");
	cr_assert_not_null(strstr(run->out, "[0] = 0x61, [1] = 0x0, [2] = 0x62"), "%s", run->out);
}

static gpointer count_in_thread(gpointer traceset)
{
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	size_t count = 0;
	while (tw_cursor_next(cursor) == TW_STEP_OK)
		count += n_of(tw_cursor_event(cursor)) == count;
	return GSIZE_TO_POINTER(count);
}

Test(format, threads_read_it_at_once)
{
	register_records(false);
	g_autoptr(TwTraceset) traceset = open_path(write_ticks(0, MANY));
	GThread *threads[4];
	for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
		threads[i] = g_thread_new("reader", count_in_thread, traceset);
	for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
		cr_assert_eq(GPOINTER_TO_SIZE(g_thread_join(threads[i])), MANY);
}

Test(format, a_scan_shares_it_among_threads)
{
	register_records(true);
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_jobs(options, 4);
	g_autoptr(TwTraceset) traceset =
		tw_traceset_open_with((const char *const[]){ write_ticks(0, 200000), NULL }, options, NULL);
	g_autoptr(TwQuery) query = tw_query_new(traceset, NULL, "", NULL);
	g_autoptr(TwStats) stats = tw_stats_new(query, "name", (TwRange){ TW_TIME_MIN, TW_TIME_MAX }, NULL);
	g_autoptr(TwJob) job = tw_stats_job(stats);
	tw_job_run(job);
	cr_assert_eq(tw_stats_row(stats, 0)->events, 200000);
}

static TwStep poll_and_step(TwTraceset *traceset, TwCursor *cursor)
{
	tw_traceset_wait(traceset, 0, NULL);
	return tw_cursor_next(cursor);
}

static void expect_ticks(TwTraceset *traceset, TwCursor *cursor, uint32_t first, uint32_t end)
{
	for (uint32_t n = first; n < end; n++) {
		if (tw_cursor_next(cursor) != TW_STEP_OK)
			AWAIT(poll_and_step(traceset, cursor) == TW_STEP_OK);
		if (n_of(tw_cursor_event(cursor)) != n)
			cr_assert_fail("%u came in place of %u", n_of(tw_cursor_event(cursor)), n);
	}
	cr_assert_eq(poll_and_step(traceset, cursor), TW_STEP_TRY_AGAIN);
}

Test(format, grows_while_it_is_followed)
{
	register_records(true);
	g_autofree Record *records = make_ticks(1000, 3000);
	const char *path = write_records(NULL, 0);
	g_autoptr(TwTraceset) traceset = open_followed(path);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	expect_ticks(traceset, cursor, 0, 0);
	const size_t part = 10 * sizeof(Record) + 5;
	append_bytes(path, records, part);
	expect_ticks(traceset, cursor, 0, 10);
	append_bytes(path, (const char *)records + part, 3000 * sizeof(Record) - part);
	expect_ticks(traceset, cursor, 10, 3000);

	append_bytes(path, "half", 4);
	tw_traceset_stop(traceset);
	AWAIT(tw_traceset_wait(traceset, 0, NULL) & TW_NEWS_END);
	g_autofree char *story = story_of(traceset);
	cr_assert(g_str_has_suffix(story, " 2998 [the last entry is cut short] 2999"));
}

Test(format, is_followed_through_a_rotation_though_it_was_opened_empty)
{
	register_records(false);
	g_autofree Record *records = make_ticks(1000, 30);
	const char *path = write_records(NULL, 0);
	g_autoptr(TwTraceset) traceset = open_followed(path);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	expect_ticks(traceset, cursor, 0, 0);
	append_bytes(path, records, 10 * sizeof(Record));
	expect_ticks(traceset, cursor, 0, 10);

	g_autofree char *rotated = g_strconcat(path, ".1", NULL);
	const char *successor = write_records(records + 10, 20);
	cr_assert_eq(g_rename(path, rotated), 0);
	cr_assert_eq(g_rename(successor, path), 0);
	expect_ticks(traceset, cursor, 10, 30);
}
