/* The slowest view: first the kinds of span, then the spans of one. */
#include "views/tables/slowest.h"

#include <inttypes.h>
#include <string.h>

#include "ui/fail.h"
#include "ui/text.h"
#include "views/tables/subject.h"
#include "views/tables/tables.h"

#define PAIR_KIND "pair"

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

static TwSpans *new_spans(const Browser *browser, char *const *pair, GError **error)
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
	slowest->next_spans = new_spans(browser, slowest->pair, error);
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

static void list_kinds(Slowest *slowest)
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

static void list_wanted(Slowest *slowest)
{
	g_autofree char *wanted = g_steal_pointer(&slowest->wanted_kind);
	for (size_t i = 0; wanted && i < tw_spans_kind_count(slowest->spans); i++) {
		if (strcmp(tw_span_kind_name(tw_spans_kind(slowest->spans, i)), wanted) == 0) {
			list_spans(slowest, tw_spans_kind(slowest->spans, i));
			return;
		}
	}
	list_kinds(slowest);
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
	list_wanted(slowest);
}

static TwRange range_of(const TwSpan *span)
{
	return (TwRange){ span->begin, tw_time_add(span->begin, span->duration) };
}

static ThreadOffer thread_of(const TwSpan *span)
{
	return (ThreadOffer){ span->tid, *span->host ? span->host : NULL };
}

/* The thread may have no row until the states are complete, so this is repeated until then. */
static void reveal_visited(Slowest *slowest)
{
	Browser *browser = slowest->table.base.browser;
	if (!slowest->must_reveal || !slowest->visited)
		return;
	const ThreadOffer thread = thread_of(slowest->visited);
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
	slowest->must_reveal = span->has_tid;
	reveal_visited(slowest);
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

static const TableType slowest_type = {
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

static View *create(G_GNUC_UNUSED Browser *browser)
{
	return table_new(sizeof(Slowest), &slowest_type);
}

static void destroy(View *view)
{
	g_strfreev(((Slowest *)view)->pair);
	g_free(((Slowest *)view)->wanted_kind);
	table_free(view);
}

static bool is_current(const Slowest *slowest)
{
	return slowest->table.status == TABLE_READY &&
	       strcmp(slowest->filter, browser_filter_text(slowest->table.base.browser)) == 0;
}

static void update(View *view)
{
	((Slowest *)view)->must_reveal &= view->focused;
	reveal_visited((Slowest *)view);
	table_update(view);
}

static void describe(View *view, GString *title, GString *aside)
{
	Slowest *slowest = (Slowest *)view;
	if (slowest->table.status != TABLE_READY)
		return;
	if (slowest->kind)
		g_string_append_printf(title, ": %s", tw_span_kind_name(slowest->kind));
	if (*slowest->filter)
		g_string_append_printf(title, ", where %s", slowest->filter);
	if (is_current(slowest))
		table_describe(view, title, aside);
	else
		table_append_key(&slowest->table, aside, "slowest", "uses the new filter");
}

static void equivalent(View *view, Equivalent *line)
{
	static const char *const pair_flags[] = { "--from", "--to", "--key" };
	const Slowest *slowest = (Slowest *)view;
	const char *kind = slowest->kind ? tw_span_kind_name(slowest->kind) : NULL;
	const bool is_pair = slowest->pair && (!kind || strcmp(kind, PAIR_KIND) == 0);
	line->subcommand = "slowest";
	for (size_t i = 0; is_pair && i < G_N_ELEMENTS(pair_flags) && slowest->pair[i]; i++)
		g_strv_builder_add_many(line->flags, pair_flags[i], slowest->pair[i], NULL);
	if (kind && !is_pair)
		g_strv_builder_add_many(line->flags, "--spans", kind, NULL);
	equivalent_add_filter(line, slowest->filter ? slowest->filter : browser_filter_text(view->browser));
}

static bool offer_thread(View *view, ThreadOffer *thread)
{
	const Slowest *slowest = (Slowest *)view;
	size_t row = 0;
	if (!slowest->kind || !table_current(&slowest->table, &row))
		return false;
	const TwSpan *span = tw_span_kind_span(slowest->kind, row);
	*thread = thread_of(span);
	return span->has_tid;
}

static void move(View *view, Move how)
{
	Slowest *slowest = (Slowest *)view;
	size_t row = 0;
	if (how == MOVE_LEFT && slowest->kind)
		list_kinds(slowest);
	else if (how == MOVE_RIGHT && !slowest->kind && table_current(&slowest->table, &row))
		open_row(&slowest->table, row, NULL);
	else
		table_move(view, how);
}

static bool run_span_kinds(const Call *call, G_GNUC_UNUSED GError **error)
{
	Slowest *slowest = (Slowest *)call->view;
	if (slowest->kind) {
		table_focus(&slowest->table);
		list_kinds(slowest);
	} else {
		browser_toggle(call->browser, call->view);
	}
	return true;
}

/* Takes over `kind`, which may be NULL. */
static void want_kind(Slowest *slowest, char *kind)
{
	g_free(slowest->wanted_kind);
	slowest->wanted_kind = kind;
}

/* Its full name, if the event types allow such a kind. */
static char *find_kind(const Slowest *slowest, const char *name, GError **error)
{
	g_autoptr(TwSpans) spans = new_spans(slowest->table.base.browser, slowest->pair, error);
	if (!spans || !tw_spans_select(spans, name, error))
		return NULL;
	return g_strdup(tw_span_kind_name(tw_spans_kind(spans, 0)));
}

static bool run_slowest(const Call *call, GError **error)
{
	Slowest *slowest = (Slowest *)call->view;
	char *kind = *call->argument ? find_kind(slowest, call->argument, error) : NULL;
	if (*call->argument && !kind)
		return false;
	if (call->view->work && !kind) {
		browser_toggle(call->browser, call->view);
		return true;
	}
	want_kind(slowest, kind);
	if (!is_current(slowest)) {
		table_start(&slowest->table);
	} else if (kind || (call->view->focused && slowest->kind)) {
		table_focus(&slowest->table);
		list_wanted(slowest);
	} else {
		browser_toggle(call->browser, call->view);
	}
	return true;
}

static void complete_kind(const Call *call, GPtrArray *candidates)
{
	g_autoptr(TwSpans) spans = new_spans(call->browser, ((const Slowest *)call->view)->pair, NULL);
	for (size_t i = 0; spans && i < tw_spans_kind_count(spans); i++)
		g_ptr_array_add(candidates, g_strdup(tw_span_kind_name(tw_spans_kind(spans, i))));
}

static bool run_pair(const Call *call, GError **error)
{
	Slowest *slowest = (Slowest *)call->view;
	g_auto(GStrv) pair = text_split_expressions(call->argument);
	if (g_strv_length(pair) < 2 || g_strv_length(pair) > 3 || g_strv_contains((const char *const *)pair, ""))
		return fail(error, "give two filters and perhaps a key, as in "
		                   ":pair name == \"send\" ; name == \"reply\" ; id");
	g_autoptr(TwSpans) trial = new_spans(call->browser, pair, error);
	if (!trial)
		return false;
	g_strfreev(slowest->pair);
	slowest->pair = g_steal_pointer(&pair);
	want_kind(slowest, g_strdup(PAIR_KIND));
	table_start(&slowest->table);
	return true;
}

static const Command commands[] = {
	{ "slowest", "[KIND]", "Show what took longest", run_slowest, complete_kind },
	{ "pair", "FILTER ; FILTER [; KEY]", "Time spans from one filter to another", run_pair, NULL },
	{ "span-kinds", NULL, "Back to the kinds of span, or else close them", run_span_kinds, NULL },
	{ 0 },
};

const ViewType slowest_view = {
	.name = "slowest",
	.title = "Slowest",
	.slot = SLOT_LIST,
	.least_width = TABLE_WIDTH,
	.needs_whole_trace = true,
	.commands = commands,
	.hints = "open=open,why=why,span-kinds=back,sort=sort,reverse-sort=reverse,maximise=maximise",
	.create = create,
	.free = destroy,
	.update = update,
	.describe = describe,
	.equivalent = equivalent,
	.offer_thread = offer_thread,
	.move = move,
	.open = table_open,
	.renew = table_renew,
	TABLE_OPERATIONS,
};
