#include "tests/follow/fixture.h"
#include "tracewalk/request.h"

typedef struct {
	GString *story; /* Of renewals and the end. */
	unsigned announcements;
	TwWatch *watch;
} Heard;

static void hear_events(TwTraceset *traceset G_GNUC_UNUSED, void *data)
{
	((Heard *)data)->announcements++;
}

static void tell(const Heard *heard, char sign, const TwEventType *const *types, size_t count)
{
	for (size_t i = 0; i < count; i++)
		g_string_append_printf(heard->story, "%c%s ", sign, tw_event_type_name(types[i]));
}

static void hear_renewing(TwTraceset *traceset G_GNUC_UNUSED, const TwEventType *const *types, size_t count,
                          void *data)
{
	tell(data, '-', types, count);
}

static void hear_renewed(TwTraceset *traceset G_GNUC_UNUSED, const TwEventType *const *types, size_t count,
                         void *data)
{
	tell(data, '+', types, count);
}

static void hear_end(TwTraceset *traceset G_GNUC_UNUSED, void *data)
{
	Heard *heard = data;
	g_string_append(heard->story, "end");
	tw_watch_free(heard->watch);
}

static void start_hearing(Heard *heard, TwTraceset *traceset, TwTime after)
{
	*heard = (Heard){ .story = g_string_new(NULL) };
	heard->watch = tw_traceset_watch(traceset, heard);
	tw_watch_on_events(heard->watch, after, hear_events);
	tw_watch_on_renewing(heard->watch, hear_renewing);
	tw_watch_on_renewed(heard->watch, hear_renewed);
	tw_watch_on_end(heard->watch, hear_end);
}

static bool has_reached(TwTraceset *traceset, size_t traces, TwTime time)
{
	tw_traceset_wait(traceset, 0, NULL);
	return tw_traceset_trace_count(traceset) == traces && tw_traceset_horizon(traceset) >= time;
}

static void finish(TwTraceset *traceset)
{
	tw_traceset_stop(traceset);
	AWAIT(tw_traceset_wait(traceset, 0, NULL) & TW_NEWS_END);
}

Test(watch, announces_events_types_and_the_end)
{
	const char *folder = test_folder();
	g_autoptr(TwTraceset) traceset = open_followed(folder);
	Heard eager;
	Heard patient;
	start_hearing(&eager, traceset, TW_TIME_MIN);
	start_hearing(&patient, traceset, 109);
	add_series(folder, "a", (Series){ "tick", "n", 100, 10, 1 });
	AWAIT(has_reached(traceset, 1, 109) && eager.announcements > 0);
	cr_assert_eq(patient.announcements, 0);
	add_series(folder, "b", (Series){ "tock", "m", 200, 10, 1 });
	AWAIT(has_reached(traceset, 2, 209) && patient.announcements > 0);
	test_remove(test_path(folder, "a"));
	AWAIT(has_reached(traceset, 1, 209));
	finish(traceset);
	cr_assert_eq(tw_traceset_wait(traceset, TW_NO_DEADLINE, NULL), TW_NEWS_END);
	cr_assert_str_eq(eager.story->str, "+tick +tock -tick end");
	cr_assert_str_eq(patient.story->str, eager.story->str);
	g_string_free(eager.story, true);
	g_string_free(patient.story, true);
}

Test(watch, announces_events_that_are_no_later_than_the_last)
{
	const char *folder = test_folder();
	const char *log = test_path(folder, "app.log");
	append_text(log, "2024-05-01T10:00:00Z one\n2024-05-01T10:00:00Z two\n");
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_follow(options, true);
	g_autoptr(TwTraceset) traceset =
		tw_traceset_open_with((const char *const[]){ folder, log, NULL }, options, NULL);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	for (int i = 0; i < 2; i++)
		AWAIT(has_reached(traceset, 1, 0) && tw_cursor_next(cursor) == TW_STEP_OK);
	Heard heard;
	start_hearing(&heard, traceset, TW_TIME_MIN);
	append_text(log, "2024-05-01T10:00:00Z in the same second\n");
	AWAIT(has_reached(traceset, 1, 0) && tw_cursor_next(cursor) == TW_STEP_OK);
	cr_expect_gt(heard.announcements, 0);

	heard.announcements = 0;
	add_series(folder, "earlier", (Series){ "tick", "n", 100, 10, 1 });
	AWAIT(has_reached(traceset, 2, 0) && tw_cursor_next(cursor) == TW_STEP_OK);
	cr_expect_gt(heard.announcements, 0);
	finish(traceset);
	g_string_free(heard.story, true);
}

Test(watch, waiting_ends_at_the_deadline_when_nothing_happens)
{
	g_autoptr(TwTraceset) traceset = open_followed(test_folder());
	tw_traceset_wait(traceset, 0, NULL);
	const TwDeadline deadline = g_get_monotonic_time() + 20 * G_TIME_SPAN_MILLISECOND;
	cr_assert_eq(tw_traceset_wait(traceset, deadline, NULL), TW_NEWS_NONE);
	cr_assert_geq(g_get_monotonic_time(), deadline);
}

static unsigned count_matches(const TwTraceset *traceset, TwMatcher *matcher)
{
	unsigned count = 0;
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	while (tw_cursor_next(cursor) == TW_STEP_OK)
		count += tw_matcher_matches(matcher, tw_cursor_event(cursor));
	return count;
}

Test(watch, queries_matchers_and_searches_last_through_a_renewal)
{
	const char *folder = test_folder();
	add_series(folder, "b", (Series){ "tick", "n", 100, 10, 1 });
	add_series(folder, "c", (Series){ "hidden", "n", 100, 10, 1 });
	g_autoptr(TwTraceset) traceset = open_followed(folder);
	AWAIT(has_reached(traceset, 2, 109));
	g_autoptr(TwQuery) query = tw_query_new(traceset, NULL, "tid == 1 || n >= 105 || m == 203", NULL);
	const TwEventType *hidden = tw_traceset_event_type(traceset, 1);
	cr_assert_str_eq(tw_event_type_name(hidden), "hidden");
	g_autoptr(TwQuery) narrower = tw_query_without(query, &hidden, 1);
	g_autoptr(TwMatcher) matcher = tw_matcher_new(narrower);
	g_autoptr(TwSearch) search = tw_search_new(narrower, TW_SEARCH_EVENTS_ONLY);
	cr_assert_eq(count_matches(traceset, matcher), 5);
	for (int i = 0; i < 3; i++)
		cr_assert_eq(tw_search_next(search, TW_NO_DEADLINE), TW_SEARCH_FOUND);

	add_series(folder, "a", (Series){ "tock", "m", 200, 10, 3 });
	AWAIT(has_reached(traceset, 3, TW_TIME_MIN));
	finish(traceset);
	cr_assert_not(tw_query_is_void(narrower));
	cr_assert_eq(count_matches(traceset, matcher), 6);
	const TwTime expected[] = { 107, 108, 109, 203 };
	for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
		cr_assert_eq(tw_search_next(search, TW_NO_DEADLINE), TW_SEARCH_FOUND);
		cr_assert_eq(tw_event_sort_time(tw_search_event(search)), expected[i]);
	}
}

static gboolean gather_news(TwTraceset *traceset G_GNUC_UNUSED, TwNews news, const GError *error, void *data)
{
	cr_assert_null(error);
	*(TwNews *)data |= news;
	return G_SOURCE_CONTINUE;
}

static void count_event(TwRequest *request G_GNUC_UNUSED, const TwEvent *event G_GNUC_UNUSED, void *data)
{
	++*(unsigned *)data;
}

Test(watch, a_source_follows_and_serves_requests, .timeout = 120)
{
	const char *folder = test_folder();
	g_autoptr(TwTraceset) traceset = open_followed(folder);
	g_autoptr(GMainContext) context = g_main_context_new();
	g_autoptr(GSource) source = tw_traceset_source_new(traceset);
	TwNews news = TW_NEWS_NONE;
	g_source_set_callback(source, G_SOURCE_FUNC(gather_news), &news, NULL);
	g_source_attach(source, context);
	unsigned count = 0;
	g_autoptr(TwRequest) first =
		tw_traceset_request(traceset, ALL_TIME, NULL, 0, count_event, NULL, &count, NULL);
	add_series(folder, "a", (Series){ "tick", "n", 100, 500, 1 });
	while (count < 500)
		g_main_context_iteration(context, true);
	tw_traceset_stop(traceset);
	while (!tw_request_is_done(first))
		g_main_context_iteration(context, true);
	cr_assert(news & TW_NEWS_RENEWED && news & TW_NEWS_END);
	cr_assert_not(g_main_context_pending(context));

	g_autoptr(TwRequest) second =
		tw_traceset_request(traceset, ALL_TIME, NULL, 0, count_event, NULL, &count, NULL);
	while (!tw_request_is_done(second))
		g_main_context_iteration(context, true);
	cr_assert_eq(count, 1000);
	g_source_destroy(source);
}
