/* Requests, analyses and exports, as a program outside the project would call them. */
#include "tests/api/fixture.h"

typedef struct {
	TwFieldReader *id;
	uint64_t events;
	uint64_t sum;
	bool is_complete;
} Tally;

static void take_event(G_GNUC_UNUSED TwRequest *request, const TwEvent *event, void *data)
{
	Tally *tally = data;
	uint64_t id = 0;
	cr_assert(tw_field_reader_read_u64(tally->id, event, &id, NULL));
	tally->events++;
	tally->sum += id;
}

static void take_ending(G_GNUC_UNUSED TwRequest *request, const GError *error, void *data)
{
	((Tally *)data)->is_complete = !error;
}

Test(services, requests_are_served_in_slices_and_can_be_cancelled)
{
	g_autoptr(TwTraceset) traceset = open_path(test_demo());
	g_autoptr(TwFieldReader) id =
		tw_field_reader_new(tw_traceset_find_event_type(traceset, "shop:request_end"), "id", NULL);
	g_autoptr(TwQuery) query = tw_query_new(traceset, NULL, "name == \"shop:request_end\"", NULL);
	Tally whole = { .id = id };
	Tally part = { .id = id };
	g_autoptr(TwRequest) kept = tw_traceset_request(traceset, tw_range_all(), query, TW_REQUEST_PLAIN,
	                                                take_event, take_ending, &whole, NULL);
	g_autoptr(TwRequest) cancelled = tw_traceset_request(traceset, tw_range_all(), query, TW_REQUEST_PLAIN,
	                                                     take_event, take_ending, &part, NULL);
	while (tw_traceset_process(traceset, 0) == TW_REQUESTS_BUSY)
		if (part.events > 0)
			tw_request_cancel(cancelled);
	cr_expect(tw_request_is_done(kept) && whole.is_complete && whole.events == 300);
	cr_expect_eq(whole.sum, 300 * 301 / 2);
	cr_expect(!part.is_complete && part.events > 0 && part.events < 300);
}

Test(services, the_slowest_request_is_found_and_explained)
{
	g_autoptr(TwTraceset) traceset = open_path(test_demo());
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwJob) building = tw_states_build(states, traceset, TW_TIME_MAX);
	tw_job_run(building);
	g_autoptr(TwSpans) spans = tw_spans_new(traceset);
	cr_assert(tw_spans_select(spans, "shop:request", NULL));
	g_autoptr(TwJob) pairing = tw_spans_job(spans);
	tw_job_run(pairing);
	const TwSpan *span = tw_span_kind_span(tw_spans_kind(spans, 0), 0);

	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_seek_place(cursor, span->begin_place);
	tw_cursor_next(cursor);
	g_autoptr(TwOwners) owners = tw_owners_new(traceset, states, TW_OWNERS_EXACT);
	cr_expect_eq(tw_owners_find(owners, tw_cursor_event(cursor))->tid, span->tid);

	const TwRange range = { span->begin, span->begin + span->duration };
	GError *error = NULL;
	cr_expect_null(tw_why_new(traceset, states, NULL, span->tid + (INT64_C(1) << 32), range, &error));
	expect_error(&error, TW_ERROR_NOT_FOUND, "no thread");
	g_autoptr(TwWhy) why = tw_why_new(traceset, states, NULL, span->tid, range, NULL);
	g_autoptr(TwJob) asking = tw_why_job(why);
	tw_job_run(asking);
	const TwWhyTotals *totals = tw_why_totals(why);
	cr_expect_eq(totals->on_cpu + totals->runnable + totals->blocked + totals->unknown, span->duration);
	cr_expect_str_eq(tw_why_link(why, 1)->comm, "logrotate");
	cr_expect_null(tw_why_link(why, tw_why_link_count(why)));
}

static void count_notice(const TwEvent *entry, void *count)
{
	*(unsigned *)count += tw_event_notice(entry) && !tw_event_name(entry);
}

Test(services, an_export_tells_of_damage_and_replaces_only_if_told)
{
	const char *folder = test_folder();
	write_ticks(folder, "a", 100, 4000);
	test_patch(test_path(folder, "channel0_0"), 4096, (const uint8_t *)"junk", 4);
	g_autoptr(TwTraceset) traceset = open_path(folder);
	g_autoptr(TwQuery) query = tw_query_new(traceset, NULL, NULL, NULL);
	const char *path = test_path(test_folder(), "cut.json");
	test_write_text(path, "earlier");
	cr_expect_null(tw_export_new(query, tw_range_all(), TW_EXPORT_CHROME, path, TW_EXPORT_PLAIN, NULL));
	g_autoptr(TwExport) export =
		tw_export_new(query, tw_range_all(), TW_EXPORT_CHROME, path, TW_EXPORT_REPLACE, NULL);
	unsigned notices = 0;
	tw_export_on_notice(export, count_notice, &notices);
	g_autoptr(TwJob) job = tw_export_job(export);
	tw_job_run(job);
	cr_assert(tw_export_commit(export, NULL));
	cr_expect(notices > 0 && tw_export_events(export) > 3000 && test_file_size(path) > 3000);
}
