#include "tracewalk/request.h"

#include <glib/gstdio.h>

#include "base/file.h"
#include "tests/follow/fixture.h"
#include "tracewalk/error.h"

#define COUNT 100000
#define FIRST 1000

typedef struct Tally Tally;
struct Tally {
	TwRequest *request;
	uint64_t events;
	uint64_t sum; /* Of their times; it wraps. */
	TwTime last;
	uint64_t late;
	unsigned endings;
	int error_code; /* -1 for none. */
	uint64_t act_at;
	void (*act)(Tally *tally);
	Tally *other;
	TwTraceset *traceset;
};

static void take_event(TwRequest *request, const TwEvent *event, void *data)
{
	Tally *tally = data;
	if (request != tally->request || tally->endings > 0)
		cr_assert_fail("an event for a request that has ended");
	const TwTime time = tw_event_sort_time(event);
	tally->late += time <= tally->last;
	tally->last = MAX(tally->last, time);
	tally->sum += (uint64_t)time;
	if (++tally->events == tally->act_at)
		tally->act(tally);
}

static void take_ending(TwRequest *request G_GNUC_UNUSED, const GError *error, void *data)
{
	Tally *tally = data;
	tally->endings++;
	tally->error_code = error ? error->code : -1;
}

static void ask(Tally *tally, TwTraceset *traceset, TwRange range, const TwQuery *query)
{
	*tally = (Tally){ .traceset = traceset };
	tally->request =
		tw_traceset_request(traceset, range, query, TW_REQUEST_WHOLE, take_event, take_ending, tally, NULL);
	cr_assert(tally->request);
}

/* Frees the request. */
static void expect_each_once(Tally *tally, TwTime first, TwTime last)
{
	cr_assert_eq(tally->events, (uint64_t)(last - first + 1), "%" G_GUINT64_FORMAT, tally->events);
	cr_assert_eq(tally->sum, (uint64_t)((first + last) * (last - first + 1) / 2));
	cr_assert_eq(tally->endings, 1);
	cr_assert_eq(tally->error_code, -1);
	cr_assert(tw_request_is_done(tally->request));
	tw_request_free(tally->request);
}

static TwTraceset *open_ticks(void)
{
	const char *folder = write_series((Series){ "tick", "n", FIRST, COUNT, 2 });
	return tw_traceset_open((const char *const[]){ folder, NULL }, NULL);
}

static uint64_t bytes_to_finish(TwTraceset *traceset)
{
	const uint64_t before = tw_file_bytes_read();
	cr_assert_eq(tw_traceset_process(traceset, TW_NO_DEADLINE), TW_REQUESTS_DONE);
	return tw_file_bytes_read() - before;
}

static uint64_t bytes_for_one_pass(TwTraceset *traceset)
{
	Tally all;
	ask(&all, traceset, ALL_TIME, NULL);
	const uint64_t bytes = bytes_to_finish(traceset);
	expect_each_once(&all, FIRST, FIRST + COUNT - 1);
	cr_assert_eq(all.late, 0);
	return bytes;
}

Test(request, those_that_overlap_share_one_pass)
{
	g_autoptr(TwTraceset) traceset = open_ticks();
	const uint64_t one_pass = bytes_for_one_pass(traceset);
	g_autoptr(TwQuery) query = tw_query_new(traceset, NULL, "n >= 70000 && n < 70010", NULL);
	Tally tallies[4];
	ask(&tallies[0], traceset, (TwRange){ 50000, TW_TIME_MAX }, NULL);
	ask(&tallies[1], traceset, (TwRange){ TW_TIME_MIN, 60000 }, NULL);
	ask(&tallies[2], traceset, (TwRange){ 2000, 99000 }, query);
	ask(&tallies[3], traceset, (TwRange){ 55555, 55555 }, NULL);
	cr_assert_leq(bytes_to_finish(traceset), one_pass);
	expect_each_once(&tallies[0], 50000, FIRST + COUNT - 1);
	expect_each_once(&tallies[1], FIRST, 60000);
	expect_each_once(&tallies[2], 70000, 70009);
	expect_each_once(&tallies[3], 55555, 55555);
}

Test(request, what_nobody_wants_is_not_read)
{
	g_autoptr(TwTraceset) traceset = open_ticks();
	const uint64_t one_pass = bytes_for_one_pass(traceset);
	Tally tallies[3];
	ask(&tallies[0], traceset, (TwRange){ 99000, 99100 }, NULL);
	ask(&tallies[1], traceset, (TwRange){ 3000, 3100 }, NULL);
	ask(&tallies[2], traceset, (TwRange){ 900000, TW_TIME_MAX }, NULL);
	cr_assert_lt(bytes_to_finish(traceset), one_pass / 4);
	expect_each_once(&tallies[0], 99000, 99100);
	expect_each_once(&tallies[1], 3000, 3100);
	expect_each_once(&tallies[2], 1, 0);
}

static void ask_for_all(Tally *tally)
{
	ask(tally->other, tally->traceset, ALL_TIME, NULL);
}

Test(request, one_added_midway_catches_up_and_joins)
{
	g_autoptr(TwTraceset) traceset = open_ticks();
	const uint64_t one_pass = bytes_for_one_pass(traceset);
	Tally early;
	Tally late = { 0 };
	ask(&early, traceset, ALL_TIME, NULL);
	early.act_at = COUNT / 10;
	early.act = ask_for_all;
	early.other = &late;
	cr_assert_lt(bytes_to_finish(traceset), one_pass * 5 / 4);
	expect_each_once(&early, FIRST, FIRST + COUNT - 1);
	expect_each_once(&late, FIRST, FIRST + COUNT - 1);
	cr_assert_eq(early.late + late.late, 0);
}

Test(request, a_deadline_that_has_passed_allows_one_batch)
{
	g_autoptr(TwTraceset) traceset = open_ticks();
	Tally tally;
	ask(&tally, traceset, (TwRange){ 2000, 4000 }, NULL);
	TwRequestsStatus status = TW_REQUESTS_BUSY;
	for (uint64_t before = 0; status == TW_REQUESTS_BUSY; before = tally.events) {
		status = tw_traceset_process(traceset, 0);
		cr_assert_leq(tally.events - before, 64);
	}
	cr_assert_eq(status, TW_REQUESTS_DONE);
	expect_each_once(&tally, 2000, 4000);
}

static void dawdle(Tally *tally)
{
	g_usleep(G_TIME_SPAN_MILLISECOND);
	tally->act_at++;
}

Test(request, a_slow_callback_is_not_called_again_after_the_deadline)
{
	g_autoptr(TwTraceset) traceset = open_ticks();
	Tally tally;
	ask(&tally, traceset, (TwRange){ 2000, 2019 }, NULL);
	tally.act_at = 1;
	tally.act = dawdle;
	for (uint64_t before = 0; !tw_request_is_done(tally.request); before = tally.events) {
		tw_traceset_process(traceset, 0);
		cr_assert_leq(tally.events - before, 1);
	}
	expect_each_once(&tally, 2000, 2019);
}

static void cancel_self_and_free_other(Tally *tally)
{
	tw_request_cancel(tally->request);
	tw_request_cancel(tally->request);
	tw_request_free(tally->other->request);
}

Test(request, can_be_cancelled_and_freed_from_a_callback)
{
	g_autoptr(TwTraceset) traceset = open_ticks();
	const uint64_t one_pass = bytes_for_one_pass(traceset);
	Tally first;
	Tally second;
	ask(&first, traceset, ALL_TIME, NULL);
	ask(&second, traceset, ALL_TIME, NULL);
	first.act_at = 100;
	first.act = cancel_self_and_free_other;
	first.other = &second;
	cr_assert_lt(bytes_to_finish(traceset), one_pass / 4);
	cr_assert_eq(first.events, 100);
	cr_assert_eq(first.endings, 1);
	cr_assert_eq(first.error_code, TW_ERROR_CANCELLED);
	cr_assert_lt(second.events, 200);
	cr_assert_eq(second.endings, 0);
	tw_request_free(first.request);
}

Test(request, a_backward_range_or_a_foreign_query_is_refused)
{
	const char *const paths[] = { test_demo(), NULL };
	g_autoptr(TwTraceset) traceset = tw_traceset_open(paths, NULL);
	g_autoptr(TwTraceset) other = tw_traceset_open(paths, NULL);
	g_autoptr(TwQuery) query = tw_query_new(other, NULL, NULL, NULL);
	g_autoptr(GError) error = NULL;
	cr_assert_null(
		tw_traceset_request(traceset, (TwRange){ 2, 1 }, NULL, 0, take_event, take_ending, NULL, &error));
	cr_assert(g_error_matches(error, TW_ERROR, TW_ERROR_USAGE));
	cr_assert_null(tw_traceset_request(traceset, ALL_TIME, query, 0, take_event, take_ending, NULL, NULL));
	cr_assert_eq(tw_traceset_process(traceset, 0), TW_REQUESTS_DONE);
}

Test(request, waits_for_the_states_that_its_query_needs)
{
	g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *const[]){ test_demo(), NULL }, NULL);
	g_autoptr(TwStates) states = tw_states_new();
	const char *filter = "state(\"threads/203/status\") == \"blocked\"";
	g_autoptr(TwQuery) query = tw_query_new(traceset, states, filter, NULL);
	Tally tally;
	ask(&tally, traceset, ALL_TIME, query);
	cr_assert_eq(tw_traceset_process(traceset, TW_NO_DEADLINE), TW_REQUESTS_WAITING);
	g_autoptr(TwJob) job = tw_states_build(states, traceset, TW_TIME_MAX);
	tw_job_run(job);
	cr_assert_eq(tw_traceset_process(traceset, TW_NO_DEADLINE), TW_REQUESTS_DONE);
	g_autoptr(TestRun) count = TEST_TRACEWALK("count", "--filter", filter, test_demo());
	cr_assert_gt(tally.events, 0);
	cr_assert_eq(tally.events, g_ascii_strtoull(count->out, NULL, 10));
	tw_request_free(tally.request);
}

static TwRequestsStatus serve(TwTraceset *traceset)
{
	tw_traceset_wait(traceset, 0, NULL);
	return tw_traceset_process(traceset, TW_NO_DEADLINE);
}

Test(request, lasts_through_renewals_and_late_events)
{
	const char *folder = test_folder();
	g_autoptr(TwTraceset) traceset = open_followed(folder);
	g_autoptr(TwQuery) query = tw_query_new(traceset, NULL, "name == \"tock\"", NULL);
	Tally all;
	Tally tocks;
	Tally ahead;
	Tally latecomer;
	ask(&all, traceset, ALL_TIME, NULL);
	ask(&tocks, traceset, ALL_TIME, query);
	ask(&ahead, traceset, (TwRange){ 3500, 3600 }, NULL);
	add_series(folder, "b", (Series){ "tick", "n", 2000, 1000, 1 });
	AWAIT(serve(traceset) == TW_REQUESTS_WAITING && all.events == 1000);
	ask(&latecomer, traceset, (TwRange){ 1500, TW_TIME_MAX }, NULL);
	add_series(folder, "a", (Series){ "tock", "m", 1000, 1000, 2 });
	AWAIT(serve(traceset) == TW_REQUESTS_WAITING && all.events == 2000);
	add_series(folder, "c", (Series){ "tick", "n", 3000, 1000, 1 });
	AWAIT(serve(traceset) == TW_REQUESTS_WAITING && ahead.endings == 1);
	tw_traceset_stop(traceset);
	AWAIT(serve(traceset) == TW_REQUESTS_DONE);
	cr_assert_eq(all.late, 1000);
	expect_each_once(&all, 1000, 3999);
	expect_each_once(&tocks, 1000, 1999);
	expect_each_once(&ahead, 3500, 3600);
	expect_each_once(&latecomer, 1500, 3999);
}

Test(request, waits_for_more_events_at_the_very_end_of_its_range)
{
	const char *log = test_path(test_folder(), "app.log");
	append_text(log, "2024-05-01T10:00:00Z one\n2024-05-01T10:00:00Z two\n");
	g_autoptr(TwTraceset) traceset = open_followed(log);
	Tally tally;
	ask(&tally, traceset, (TwRange){ TW_TIME_MIN, 1714557600 * TW_SECOND }, NULL);
	AWAIT(serve(traceset) != TW_REQUESTS_BUSY && tally.events == 2);
	cr_assert_eq(tally.endings, 0);
	append_text(log, "2024-05-01T10:00:00Z three\n2024-05-01T10:00:01Z too late\n");
	AWAIT(serve(traceset) == TW_REQUESTS_DONE);
	cr_assert_eq(tally.events, 3);
	tw_request_free(tally.request);
}

Test(request, fails_if_a_renewal_takes_its_states)
{
	const char *folder = test_folder();
	test_copy(test_path(test_demo(), "kernel"), test_path(folder, "kernel"));
	g_autoptr(TwTraceset) traceset = open_followed(folder);
	TwStates *states = tw_states_new();
	g_autoptr(TwQuery) query = tw_query_new(traceset, states, "state(\"cpus/0/thread\") == 0", NULL);
	Tally tally;
	ask(&tally, traceset, ALL_TIME, query);
	cr_assert(tw_traceset_renew(traceset, NULL));
	tw_states_free(states);
	cr_assert(tw_query_is_void(query));
	cr_assert_eq(tw_traceset_process(traceset, TW_NO_DEADLINE), TW_REQUESTS_DONE);
	cr_assert_eq(tally.error_code, TW_ERROR_USAGE);
	tw_request_free(tally.request);
}

static bool has_dropped(TwTraceset *traceset, bool serves)
{
	tw_traceset_wait(traceset, 0, NULL);
	if (serves)
		tw_traceset_process(traceset, TW_NO_DEADLINE);
	return tw_traceset_kept_since(traceset) != TW_TIME_MIN;
}

static TwDuration span_of(TwTraceset *traceset)
{
	TwRange range = { 0, 0 };
	cr_assert_not(has_dropped(traceset, false));
	tw_traceset_range(traceset, &range);
	return range.end - range.begin;
}

Test(request, holds_what_it_has_yet_to_deliver_and_is_told_when_it_cannot_have_all)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *const paths[] = { test_live_session(daemons, "held"), NULL };
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_keep(options, TW_SECOND / 10, 0);
	g_autoptr(TwTraceset) traceset = tw_traceset_open_with(paths, options, NULL);
	Tally tally;
	ask(&tally, traceset, ALL_TIME, NULL);
	int input = -1;
	TEST_TICKER_START(&input, "--until-eof", "--rate", "2000");
	AWAIT(span_of(traceset) > TW_SECOND / 2);
	AWAIT(has_dropped(traceset, true));
	g_close(input, NULL);
	cr_assert_geq(tally.events, 500);
	g_autoptr(GError) error = NULL;
	cr_assert_null(tw_traceset_request(traceset, ALL_TIME, NULL, TW_REQUEST_WHOLE, take_event, take_ending,
	                                   NULL, &error));
	cr_assert(g_error_matches(error, TW_ERROR, TW_ERROR_NOT_FOUND));
	g_autoptr(TwRequest) modest =
		tw_traceset_request(traceset, ALL_TIME, NULL, 0, take_event, take_ending, NULL, NULL);
	cr_assert(modest);
	tw_request_free(tally.request);
}
