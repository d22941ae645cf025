/* The slowest view: first the kinds of span, then the spans of one. */
#include "views/tables/slowest.h"

#include <string.h>

#include "filter/split.h"
#include "ui/fail.h"
#include "views/tables/tables.h"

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
	slowest_reveal_visited((Slowest *)view);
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
	*thread = slowest_thread_of(span);
	return span->tid != TW_NO_ID;
}

static void move(View *view, Move how)
{
	Slowest *slowest = (Slowest *)view;
	if (how == MOVE_LEFT && slowest->kind)
		slowest_list_kinds(slowest);
	else if (how == MOVE_RIGHT && !slowest->kind && table_length(&slowest->table) > 0)
		table_open(view, NULL);
	else
		table_move(view, how);
}

static bool run_span_kinds(const Call *call, G_GNUC_UNUSED GError **error)
{
	Slowest *slowest = (Slowest *)call->view;
	if (slowest->kind) {
		table_focus(&slowest->table);
		slowest_list_kinds(slowest);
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
	g_autoptr(TwSpans) spans = slowest_new_spans(slowest->table.base.browser, slowest->pair, error);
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
		slowest_list_wanted(slowest);
	} else {
		browser_toggle(call->browser, call->view);
	}
	return true;
}

static void complete_kind(const Call *call, GPtrArray *candidates)
{
	g_autoptr(TwSpans) spans = slowest_new_spans(call->browser, ((const Slowest *)call->view)->pair, NULL);
	for (size_t i = 0; spans && i < tw_spans_kind_count(spans); i++)
		g_ptr_array_add(candidates, g_strdup(tw_span_kind_name(tw_spans_kind(spans, i))));
}

static bool run_pair(const Call *call, GError **error)
{
	Slowest *slowest = (Slowest *)call->view;
	g_auto(GStrv) pair = tw_split_expressions(call->argument);
	if (g_strv_length(pair) < 2 || g_strv_length(pair) > 3 || g_strv_contains((const char *const *)pair, ""))
		return fail(error, "give two filters and perhaps a key, as in "
		                   ":pair name == \"send\" ; name == \"reply\" ; id");
	g_autoptr(TwSpans) trial = slowest_new_spans(call->browser, pair, error);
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
