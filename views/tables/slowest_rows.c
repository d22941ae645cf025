/* The rows of the slowest view: finding spans, listing them and going to one. */
#include "views/tables/slowest.h"

#include <inttypes.h>
#include <string.h>

#include "views/tables/subject.h"
#include "views/tables/tables.h"

enum {
	LISTED_SPANS = 10000
};

static TwQuery *parse_side(const Browser *browser, const char *filter, const char *verb, GError **error)
{
	TwQuery *query = tw_workspace_query(browser_workspace(browser), filter, NULL, NULL, error);
	if (!query)
		g_prefix_error(error, "the filter that %s a span: ", verb);
	return query;
}

static bool add_pair(const Browser *browser, TwSpans *spans, char *const *pair, GError **error)
{
	g_autoptr(TwQuery) begins = parse_side(browser, pair[0], "begins", error);
	g_autoptr(TwQuery) ends = begins ? parse_side(browser, pair[1], "ends", error) : NULL;
	return ends && tw_spans_add_query_pair(spans, PAIR_KIND, begins, ends, pair[2], error);
}

TwSpans *slowest_new_spans(const Browser *browser, char *const *pair, GError **error)
{
	g_autoptr(TwSpans) spans = tw_spans_new(browser_traceset(browser));
	if (pair && !add_pair(browser, spans, pair, error))
		return NULL;
	return g_steal_pointer(&spans);
}

static bool needs_states(const Table *table)
{
	const Browser *browser = table->base.browser;
	char *const *pair = ((const Slowest *)table)->pair;
	bool does = browser_filter(browser) && tw_query_needs_states(browser_filter(browser));
	for (size_t i = 0; pair && i < 2; i++) {
		g_autoptr(TwQuery) side = tw_workspace_query(browser_workspace(browser), pair[i], NULL, NULL, NULL);
		does |= side && tw_query_needs_states(side);
	}
	return does;
}

static TwJob *begin(Table *table, GError **error)
{
	Slowest *slowest = (Slowest *)table;
	const Browser *browser = table->base.browser;
	slowest->next_filter = g_strdup(browser_filter_text(browser));
	slowest->next_spans = slowest_new_spans(browser, slowest->pair, error);
	if (!slowest->next_spans)
		return NULL;
	if (browser_filter(browser))
		tw_spans_set_query(slowest->next_spans, browser_filter(browser));
	tw_spans_set_limit(slowest->next_spans, LISTED_SPANS);
	return tw_spans_job(slowest->next_spans);
}

static void abandon(Table *table)
{
	Slowest *slowest = (Slowest *)table;
	g_clear_pointer(&slowest->next_spans, tw_spans_free);
	g_clear_pointer(&slowest->next_filter, g_free);
}

static void drop_spans(Slowest *slowest)
{
	g_clear_pointer(&slowest->spans, tw_spans_free);
	g_clear_pointer(&slowest->filter, g_free);
	slowest->kind = NULL;
}

static void forget_visit(Slowest *slowest)
{
	g_clear_pointer(&slowest->visited, g_free);
	g_clear_pointer(&slowest->visited_texts, g_string_chunk_free);
}

static void drop(Table *table)
{
	drop_spans((Slowest *)table);
	forget_visit((Slowest *)table);
}

static char *identify(const Table *table, size_t row)
{
	const Slowest *slowest = (const Slowest *)table;
	if (!slowest->kind)
		return g_strdup(tw_span_kind_name(tw_spans_kind(slowest->spans, row)));
	const TwSpan *span = tw_span_kind_span(slowest->kind, row);
	return g_strdup_printf("%" PRId64 " %" PRId64 " %" PRId64, span->begin, span->duration, span->tid);
}

void slowest_list_kinds(Slowest *slowest)
{
	const TwSpanKind *left = g_steal_pointer(&slowest->kind);
	const size_t count = tw_spans_kind_count(slowest->spans);
	table_show(&slowest->table, &kinds_sheet, count);
	for (size_t i = 0; i < count; i++) {
		if (tw_spans_kind(slowest->spans, i) == left)
			table_pick(&slowest->table, i);
	}
	if (count == 0 && *slowest->filter)
		table_explain(&slowest->table, g_strdup_printf("No span matches the filter %s", slowest->filter));
	else if (count == 0 && !browser_has_clock(slowest->table.base.browser))
		table_explain(&slowest->table,
		              g_strdup("No spans: the trace has no clock, so nothing in it has a duration."));
	else if (count == 0)
		table_explain(&slowest->table,
		              g_strconcat("No spans: no events pair up by their names. Choose two, and a field that "
		                          "they share, as in :pair name == \"send\" ; name == \"reply\" ; id. Or ",
		                          tw_spans_advice(), ".", NULL));
}

static void list_spans(Slowest *slowest, const TwSpanKind *kind)
{
	const TwSpanSummary *summary = tw_span_kind_summary(kind);
	slowest->kind = kind;
	table_show(&slowest->table, &spans_sheet, tw_span_kind_span_count(kind));
	if (summary->count == 0)
		table_explain(&slowest->table,
		              g_strdup_printf("Nothing pairs up from %s. Beginnings with no end: %s. Ends with no "
		                              "beginning: %s.",
		                              tw_span_kind_description(kind),
		                              tw_format_count(summary->unmatched_begins).text,
		                              tw_format_count(summary->unmatched_ends).text));
}

void slowest_list_wanted(Slowest *slowest)
{
	g_autofree char *wanted = g_steal_pointer(&slowest->wanted_kind);
	for (size_t i = 0; wanted && i < tw_spans_kind_count(slowest->spans); i++) {
		if (strcmp(tw_span_kind_name(tw_spans_kind(slowest->spans, i)), wanted) == 0) {
			list_spans(slowest, tw_spans_kind(slowest->spans, i));
			return;
		}
	}
	slowest_list_kinds(slowest);
	if (wanted)
		browser_say(slowest->table.base.browser, MESSAGE_INFO, "There are no %s spans", wanted);
}

static void finish(Table *table)
{
	Slowest *slowest = (Slowest *)table;
	if (slowest->kind && !slowest->wanted_kind)
		slowest->wanted_kind = g_strdup(tw_span_kind_name(slowest->kind));
	drop_spans(slowest);
	slowest->spans = g_steal_pointer(&slowest->next_spans);
	slowest->filter = g_steal_pointer(&slowest->next_filter);
	slowest_list_wanted(slowest);
}

static TwRange range_of(const TwSpan *span)
{
	return (TwRange){ span->begin, tw_time_add(span->begin, span->duration) };
}

ThreadOffer slowest_thread_of(const TwSpan *span)
{
	return (ThreadOffer){ span->tid, *span->host ? span->host : NULL };
}

void slowest_reveal_visited(Slowest *slowest)
{
	Browser *browser = slowest->table.base.browser;
	if (!slowest->must_reveal || !slowest->visited)
		return;
	const ThreadOffer thread = slowest_thread_of(slowest->visited);
	slowest->must_reveal = tw_workspace_progress(browser_workspace(browser), TW_TASK_STATES) < 1;
	browser_reveal_thread(browser, thread.host, thread.tid);
}

static void note_visit(Slowest *slowest, const TwSpan *span)
{
	forget_visit(slowest);
	TwSpan *copy = slowest->visited = g_memdup2(span, sizeof *span);
	const char **texts[] = { &copy->name, &copy->id, &copy->host, &copy->comm };
	slowest->visited_texts = g_string_chunk_new(64);
	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
		*texts[i] = *texts[i] ? g_string_chunk_insert(slowest->visited_texts, *texts[i]) : NULL;
}

static void visit(Slowest *slowest, const TwSpan *span)
{
	Browser *browser = slowest->table.base.browser;
	const TwRange range = range_of(span);
	note_visit(slowest, span);
	browser_remember_place(browser);
	table_go_to(&slowest->table, span->begin_place);
	browser_select(browser, range.begin, range.end);
	browser_zoom_to(browser, range);
	slowest->must_reveal = span->tid != TW_NO_ID;
	slowest_reveal_visited(slowest);
}

static bool open_row(Table *table, size_t row, G_GNUC_UNUSED GError **error)
{
	Slowest *slowest = (Slowest *)table;
	if (slowest->kind)
		visit(slowest, tw_span_kind_span(slowest->kind, row));
	else
		list_spans(slowest, tw_spans_kind(slowest->spans, row));
	return true;
}

void slowest_visit_current(Browser *browser)
{
	Slowest *slowest = (Slowest *)browser_view(browser, &slowest_view);
	size_t row = 0;
	if (browser_focused_view(browser) != &slowest->table.base || !table_current(&slowest->table, &row))
		return;
	if (slowest->kind)
		visit(slowest, tw_span_kind_span(slowest->kind, row));
	else if (tw_span_kind_span_count(tw_spans_kind(slowest->spans, row)) > 0)
		visit(slowest, tw_span_kind_span(tw_spans_kind(slowest->spans, row), 0));
}

const TwSpan *slowest_selected_span(Browser *browser)
{
	const TwSpan *span = ((const Slowest *)browser_view(browser, &slowest_view))->visited;
	TwRange selection;
	if (!span || !browser_selection(browser, &selection))
		return NULL;
	return selection.begin == span->begin && selection.end == range_of(span).end ? span : NULL;
}

const TableType slowest_type = {
	.activity = "Pairing events",
	.purpose = "finds what took longest.",
	.needs_states = needs_states,
	.begin = begin,
	.finish = finish,
	.drop = drop,
	.open = open_row,
	.abandon = abandon,
	.identify = identify,
};
