/* A program's own format, when its files or its callbacks are at fault. */
#include "tests/extend/fixture.h"

static void expect_story(const Record *records, size_t count, const char *expected)
{
	g_autoptr(TwTraceset) traceset = open_path(write_records(records, count));
	g_autofree char *story = story_of(traceset);
	cr_assert_str_eq(story, expected);
}

static void check_troubles(bool can_find)
{
	static const struct {
		RecordKind kind;
		const char *story;
	} cases[] = {
		{ LOSS, "1 [2 events lost] 3" },
		{ DAMAGE, "1 [bad sum] 3" },
		{ UNKNOWN_TYPE, "1 [unknown event type 77] 3" },
		{ ENDLESS_TIME, "1 [an event has an impossible time] 3" },
		{ FEW_VALUES, "1 [a tick event needs 3 values, and has 2] 3" },
		{ WRONG_KIND, "1 [a tick event has the wrong kind of value for text] 3" },
		{ NULL_TEXT, "1 [the format gave a string or a blob that cannot be read] 3" },
		{ VALUES_ALONE, "1 [the format gave values but no event] 3" },
		{ TWO_EVENTS, "1 [the format gave two entries at one position] 3" },
		{ STAND_STILL, "1 [the format gave an impossible position for the next entry]" },
		{ LEAP, "1 [the format gave an impossible position for the next entry]" },
		{ FAIL, "1 [lost the thread]" },
		{ NONSENSE, "1 [the format cannot read on, and does not say why]" },
	};
	register_records(can_find);
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		expect_story(
			(Record[]){ { 10, 1, TICK, 0 }, { 20, 2, (uint16_t)cases[i].kind, 0 }, { 30, 3, TICK, 0 } }, 3,
			cases[i].story);
	expect_story((Record[]){ { 0, 0, DAMAGE, 0 }, { 20, 2, TICK, 0 }, { 10, 1, TICK, 1 } }, 3,
	             "1 [bad sum] 2");
	expect_story((Record[]){ { 0, 0, DAMAGE, 0 } }, 1, "[bad sum]");
}

Test(format_faults, are_notices)
{
	check_troubles(false);
}

Test(format_faults, are_notices_in_a_format_that_can_find)
{
	check_troubles(true);
}

Test(format_faults, a_long_run_of_trouble_is_one_notice_of_each_kind)
{
	register_records(true);
	g_autofree Record *records = make_ticks(0, 5002);
	for (uint32_t n = 0; n < 5002; n++)
		records[n] = n % 5001 ? (Record){ 0, 3, n % 2 ? LOSS : DAMAGE, 0 } : (Record){ n + 10, n, TICK, 0 };
	g_autoptr(TwTraceset) traceset = open_path(write_records(records, 5002));
	g_autofree char *story = story_of(traceset);
	cr_assert_str_eq(story, "0 [7500 events lost] [bad sum] 5001");
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	for (int i = 0; i < 3; i++)
		tw_cursor_next(cursor);
	TwRange range;
	cr_assert(tw_event_notice_range(tw_cursor_event(cursor), &range) && range.begin == 10 &&
	          range.end == 5011);
	cr_assert_eq(tw_notice_count(tw_event_notice(tw_cursor_event(cursor))), 2500 * sizeof(Record));
}

Test(format_faults, finding_gets_past_a_failure)
{
	register_records(true);
	g_autofree Record *records = make_ticks(0, 4000);
	records[1500].kind = FAIL;
	g_autoptr(TwTraceset) traceset = open_path(write_records(records, 4000));
	g_autofree char *story = story_of(traceset);
	cr_assert_not_null(strstr(story, " 1498 [lost the thread] 1499 1501 "));
	cr_assert(g_str_has_suffix(story, " 3997 3998 3999"));
}

static const char *write_falling_ticks(void)
{
	g_autofree Record *records = make_ticks(0, 6000);
	for (uint32_t n = 0; n < 6000; n++)
		records[n].time = (TwTime)(n * 7919 % 6000);
	return write_records(records, 6000);
}

Test(format_faults, times_that_fall_keep_the_order_of_the_file)
{
	register_records(false);
	g_autoptr(TwTraceset) traceset = open_path(write_falling_ticks());
	g_free(story_of(traceset));
	cr_assert_eq(count_matches(traceset, NULL, ""), 6000);
}

Test(format_faults, times_that_fall_are_reported_if_it_can_find)
{
	register_records(true);
	g_autoptr(TwTraceset) traceset = open_path(write_falling_ticks());
	cr_assert_eq(count_matches(traceset, NULL, ""), 6000);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	unsigned violations = 0;
	tw_cursor_seek(cursor, TW_TIME_MAX);
	while (tw_cursor_previous(cursor) == TW_STEP_OK) {
		const TwNotice *notice = tw_event_notice(tw_cursor_event(cursor));
		violations += notice && tw_notice_kind(notice) == TW_NOTICE_VIOLATION;
	}
	cr_assert_gt(violations, 0);
}

Test(format_faults, a_file_that_shrinks_is_damage)
{
	register_records(false);
	const char *path = write_ticks(0, 4000);
	g_autoptr(TwTraceset) traceset = open_path(path);
	cr_assert_eq(count_matches(traceset, NULL, ""), 4000);
	test_truncate(path, 3 * sizeof(Record));
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_next(cursor);
	tw_cursor_next(cursor);
	cr_assert_str_eq(tw_notice_cause(tw_event_notice(tw_cursor_event(cursor))),
	                 "entries that were here have gone");
}

static TwReadStatus read_nothing(G_GNUC_UNUSED TwEntry *entry, G_GNUC_UNUSED uint32_t stream,
                                 uint64_t *position, G_GNUC_UNUSED void *data, G_GNUC_UNUSED GError **error)
{
	++*position;
	return TW_READ_END;
}

static const char *const mistakes[] = {
	"it cannot be read as careless: version 9 is too new",
	"it cannot be read as careless",
	"declares no stream",
	"declares the stream 'a' twice",
	"declares an impossible size for the stream 'b'",
	"declares an event type with no name",
	"declares a field of event type 4, which it has not added",
	"declares the field 'x' twice",
	"declares the field 'y' of a kind that no field can have",
	"declares the environment entry 'e' as neither a string nor an integer",
};

static bool open_carelessly(TwTraceDraft *draft, G_GNUC_UNUSED const char *path, void *data, GError **error)
{
	const size_t mistake = *(const size_t *)data;
	tw_trace_draft_set_data(draft, g_malloc(1), g_free);
	if (mistake == 0)
		g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "version 9 is too new");
	if (mistake <= 2)
		return mistake == 2;
	tw_trace_draft_add_stream(draft, "a", 0);
	tw_trace_draft_add_stream(draft, mistake == 3 ? "a" : "b", mistake == 4 ? UINT64_MAX : 0);
	tw_trace_draft_add_event_type(draft, mistake == 5 ? NULL : "tick");
	tw_trace_draft_add_field(draft, mistake == 6 ? 4 : 0, "x", TW_VALUE_BOOL);
	tw_trace_draft_add_field(draft, 0, mistake == 7 ? "x" : "y",
	                         mistake == 8 ? TW_VALUE_WIDE : TW_VALUE_BOOL);
	tw_trace_draft_set_env(draft, "e", NULL);
	return true;
}

Test(format_faults, a_mistake_in_describing_a_trace_is_an_error)
{
	static size_t mistake;
	g_autoptr(TwCustomFormat) format =
		tw_custom_format_new("careless", "", open_carelessly, read_nothing, &mistake);
	cr_assert(tw_custom_format_register(format, NULL));
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_input_format(options, "careless");
	const char *const paths[] = { write_records(NULL, 0), NULL };
	for (mistake = 0; mistake < G_N_ELEMENTS(mistakes); mistake++) {
		g_autoptr(GError) error = NULL;
		cr_assert_null(tw_traceset_open_with(paths, options, &error));
		cr_assert(g_error_matches(error, TW_ERROR, TW_ERROR_INVALID));
		cr_assert(g_str_has_prefix(error->message, paths[0]) &&
		              g_str_has_suffix(error->message, mistakes[mistake]),
		          "%s", error->message);
	}
}

Test(format_faults, a_bad_name_or_a_missing_callback_is_refused)
{
	register_records(false);
	const char *const names[] = { "records", "ctf", "syslog", "", NULL, "a b", "no-read" };
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		const bool can_read = i + 1 < G_N_ELEMENTS(names);
		g_autoptr(TwCustomFormat) format =
			tw_custom_format_new(names[i], NULL, open_carelessly, can_read ? read_nothing : NULL, NULL);
		g_autoptr(GError) error = NULL;
		cr_assert_not(tw_custom_format_register(format, &error));
		cr_assert(g_error_matches(error, TW_ERROR, TW_ERROR_USAGE));
	}
}
