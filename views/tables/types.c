/* The types view: every event type, with its count from the index. Types of one name share a row. */
#include <inttypes.h>
#include <string.h>

#include "trace/log_level.h"
#include "ui/fail.h"
#include "views/tables/next_event.h"
#include "views/tables/table.h"
#include "views/tables/tables.h"

enum {
	TYPES_HIDDEN,
	TYPES_NAME,
	TYPES_EVENTS,
	TYPES_BAR,
	TYPES_TRACE,
	TYPES_LEVEL,
	TYPES_SOURCE,
	TYPES_FIELDS,
};

typedef struct {
	GPtrArray *types; /* Of const TwEventType. The first speaks for all. */
	char *level;      /* NULL if the trace does not say; likewise the source. */
	char *source;
	char *fields;
	uint64_t events;
} Row;

typedef struct {
	Table table;
	GPtrArray *rows;  /* Of Row; NULL until the view is first shown. */
	GPtrArray *found; /* Those that are listed. */
	char *wanted;     /* What their names hold, or NULL. */
	uint64_t counted; /* The index's total when the rows were counted. */
	uint64_t most;
	bool is_complete;
	bool is_renewed; /* The rows are to be made again, as `outlook` says. */
	Outlook outlook;
} Types;

static const Row *row_at(const Table *table, size_t index)
{
	return ((const Types *)table)->found->pdata[index];
}

static const TwEventType *type_of(const Row *row)
{
	return row->types->pdata[0];
}

static Entry level_entry(const Row *row)
{
	Entry entry = entry_text(ROLE_LABEL, row->level);
	entry.number = type_of(row)->log_level;
	return entry;
}

static Entry entry(const Table *table, size_t index, int column)
{
	const Browser *browser = table->base.browser;
	const Row *row = row_at(table, index);
	const TwEventType *type = type_of(row);
	const bool is_hidden = browser_hides_type(browser, type->name);
	const bool is_faint = is_hidden || row->events == 0;
	switch (column) {
	case TYPES_HIDDEN:
		return entry_text(is_hidden ? ROLE_WARNING : ROLE_FAINT, is_hidden ? "[ ]" : "[x]");
	case TYPES_NAME:
		return entry_text(is_faint ? ROLE_FAINT : ROLE_EVENT_NAME, type->name);
	case TYPES_EVENTS:
		return entry_number(ENTRY_COUNT, is_faint ? ROLE_FAINT : ROLE_NUMBER, (int64_t)row->events);
	case TYPES_BAR:
		return entry_share(ENTRY_BAR, is_hidden ? ROLE_BORDER : ROLE_DENSITY, (int64_t)row->events,
		                   (int64_t)((const Types *)table)->most);
	case TYPES_TRACE:
		if (tw_traceset_trace_count(browser_traceset(browser)) == 1)
			return (Entry){ 0 };
		return entry_text(ROLE_FAINT,
		                  type_of(row)->trace ==
		                          ((const TwEventType *)row->types->pdata[row->types->len - 1])->trace
		                      ? browser_trace_label(browser, type->trace)
		                      : "several");
	case TYPES_LEVEL:
		return level_entry(row);
	case TYPES_SOURCE:
		return entry_text(ROLE_STRING, row->source);
	default:
		return entry_text(ROLE_FIELD_NAME, row->fields);
	}
}

static void add_fields(Phrase *details, const char *title, const TwFieldType *scope)
{
	for (size_t i = 0; scope && i < scope->child_count; i++) {
		g_autofree char *description = tw_field_type_describe(scope->children[i]);
		phrase_add(details, ROLE_FAINT, i == 0 ? title : ", ");
		phrase_add(details, ROLE_TEXT, scope->children[i]->name);
		phrase_add(details, ROLE_TEXT, " ");
		phrase_add(details, ROLE_TIME, description);
	}
}

static void add_fact(Phrase *details, const char *lead, Role role, const char *fact)
{
	if (!fact)
		return;
	phrase_add(details, ROLE_FAINT, lead);
	phrase_add(details, role, fact);
}

static void write_details(const Table *table, size_t index, Phrase *details)
{
	const Row *row = row_at(table, index);
	const TwEventType *type = type_of(row);
	phrase_add(details, ROLE_STRONG, type->name);
	add_fact(details, " in ", ROLE_TEXT, tw_trace_name(type->trace));
	add_fact(details, ", level ", ROLE_LABEL, row->level);
	add_fact(details, ", from ", ROLE_STRING, row->source);
	add_fact(details, ", function ", ROLE_STRING, type->source_function);
	add_fact(details, ", model ", ROLE_STRING, type->model_uri);
	add_fields(details, "\npayload: ", type->scopes[TW_SCOPE_PAYLOAD]);
	add_fields(details, "\ncontext: ", type->scopes[TW_SCOPE_COMMON_CONTEXT]);
	add_fields(details, "\nown context: ", type->scopes[TW_SCOPE_SPECIFIC_CONTEXT]);
}

static const Sheet sheet = {
	.columns = {
		[TYPES_HIDDEN] = { "on", COLUMN_TEXT, .drop_rank = 0 },
		[TYPES_NAME] = { "name", COLUMN_NAME, .least = 28 },
		[TYPES_EVENTS] = { "events", COLUMN_AMOUNT, .drop_rank = 0 },
		[TYPES_BAR] = { "", COLUMN_CHART, .drop_rank = 5, .least = 12, .most = 12 },
		[TYPES_TRACE] = { "trace", COLUMN_TEXT, .drop_rank = 4, .least = 12 },
		[TYPES_LEVEL] = { "level", COLUMN_TEXT, .drop_rank = 2, .least = 10 },
		[TYPES_SOURCE] = { "source", COLUMN_NAME, .drop_rank = 3, .least = 20 },
		[TYPES_FIELDS] = { "fields", COLUMN_TEXT, .drop_rank = 1, .least = 20 },
	},
	.sorted_by = TYPES_EVENTS,
	.entry = entry,
	.write_details = write_details,
};

/* As filters name it. */
static char *spell_log_level(TwLogLevel level)
{
	if (tw_log_level_name(level))
		return g_strdup(tw_log_level_name(level));
	return level == TW_NO_LOG_LEVEL ? NULL : g_strdup_printf("%" PRId64, level);
}

static Row *new_row(const TwEventType *type)
{
	const TwFieldType *payload = type->scopes[TW_SCOPE_PAYLOAD];
	GString *fields = g_string_new(NULL);
	for (size_t i = 0; payload && i < payload->child_count; i++)
		g_string_append_printf(fields, "%s%s", i > 0 ? " " : "", payload->children[i]->name);
	Row *row = g_new(Row, 1);
	*row = (Row){ .types = g_ptr_array_new(),
		          .level = spell_log_level(type->log_level),
		          .fields = g_string_free(fields, FALSE) };
	if (type->source_file && type->source_line > 0)
		row->source = g_strdup_printf("%s:%" PRIu64, type->source_file, type->source_line);
	else
		row->source = g_strdup(type->source_file);
	return row;
}

static void free_row(gpointer data)
{
	Row *row = data;
	g_ptr_array_unref(row->types);
	g_free(row->level);
	g_free(row->source);
	g_free(row->fields);
	g_free(row);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
	return strcmp(type_of(*(Row *const *)a)->name, type_of(*(Row *const *)b)->name);
}

static GPtrArray *new_rows(const TwTraceset *traceset)
{
	GPtrArray *rows = g_ptr_array_new_with_free_func(free_row);
	g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++) {
		const TwEventType *type = tw_traceset_event_type(traceset, i);
		Row *row = g_hash_table_lookup(by_name, type->name);
		if (!row) {
			row = new_row(type);
			g_ptr_array_add(rows, row);
			g_hash_table_insert(by_name, (gpointer)type->name, row);
		}
		g_ptr_array_add(row->types, (gpointer)type);
	}
	g_ptr_array_sort(rows, compare_names);
	return rows;
}

/* False if nothing has changed. */
static bool count_events(Types *types)
{
	const TwIndex *index = tw_workspace_index(browser_workspace(types->table.base.browser));
	types->is_complete = browser_is_counted(types->table.base.browser);
	const uint64_t total = tw_index_totals(index).events;
	if (total == types->counted)
		return false;
	types->counted = total;
	for (guint i = 0; i < types->rows->len; i++) {
		Row *row = types->rows->pdata[i];
		row->events = 0;
		for (guint type = 0; type < row->types->len; type++)
			row->events += tw_index_type_count(index, row->types->pdata[type]);
		types->most = MAX(types->most, row->events);
	}
	return true;
}

static void list_wanted(Types *types, const char *wanted)
{
	g_free(types->wanted);
	types->wanted = g_strdup(wanted);
	g_ptr_array_set_size(types->found, 0);
	for (guint i = 0; i < types->rows->len; i++) {
		if (!wanted || strcasestr(type_of(types->rows->pdata[i])->name, wanted))
			g_ptr_array_add(types->found, types->rows->pdata[i]);
	}
	types->table.status = TABLE_READY;
	table_show(&types->table, &sheet, types->found->len);
	if (types->rows->len == 0)
		table_explain(&types->table, g_strdup("The metadata declares no event types."));
}

/* While counts come in, the rows move; the current one stays so, unless it is the first. */
static void catch_up(Types *types)
{
	Table *table = &types->table;
	size_t row = 0;
	if (!types->rows)
		types->rows = new_rows(browser_traceset(table->base.browser));
	const bool has_changed = count_events(types);
	if (types->is_renewed) {
		g_autofree char *wanted = g_strdup(types->wanted);
		list_wanted(types, wanted);
		table_apply_outlook(table, &types->outlook);
		types->is_renewed = false;
	} else if (table->status != TABLE_READY) {
		list_wanted(types, NULL);
	} else if (has_changed && table_current(table, &row)) {
		const Scroller before = table->scroller;
		table_sort(table, table->sorted_by, table->is_descending);
		table->scroller.top = before.top;
		if (before.current > 0)
			table_pick(table, row);
	}
}

static void update(View *view)
{
	if (view->focused)
		catch_up((Types *)view);
	table_update(view);
}

static bool open_row(Table *table, size_t index, GError **error)
{
	const Row *row = row_at(table, index);
	if (row->events == 0 && ((Types *)table)->is_complete)
		return fail(error, "there are no %s events%s", type_of(row)->name,
		            browser_is_live(table->base.browser) ? " yet" : "");
	browser_hide_type(table->base.browser, type_of(row)->name, false);
	browser_toggle(table->base.browser, &table->base);
	return jump_to_next_event(table->base.browser, type_of(row)->name, error);
}

static void drop(Table *table)
{
	g_ptr_array_set_size(((Types *)table)->found, 0);
}

static char *identify(const Table *table, size_t index)
{
	return g_strdup(type_of(row_at(table, index))->name);
}

static const TableType types_type = { .drop = drop, .open = open_row, .identify = identify };

static void renew(View *view)
{
	Types *types = (Types *)view;
	if (types->table.status == TABLE_READY) {
		types->outlook = table_take_outlook(&types->table);
		types->is_renewed = true;
	}
	table_release(view);
	g_clear_pointer(&types->rows, g_ptr_array_unref);
	types->counted = types->most = 0;
}

static View *create(G_GNUC_UNUSED Browser *browser)
{
	Types *types = (Types *)table_new(sizeof(Types), &types_type);
	types->found = g_ptr_array_new();
	return &types->table.base;
}

static void destroy(View *view)
{
	Types *types = (Types *)view;
	GPtrArray *found = types->found;
	g_clear_pointer(&types->rows, g_ptr_array_unref);
	g_free(types->wanted);
	g_free(types->outlook.row);
	table_free(view);
	g_ptr_array_unref(found);
}

static void describe(View *view, GString *title, GString *aside)
{
	const Types *types = (Types *)view;
	const size_t hidden = browser_hidden_type_count(view->browser);
	if (types->wanted)
		g_string_append_printf(title, " with '%s'", types->wanted);
	if (hidden > 0)
		g_string_append_printf(title, ", %s hidden", tw_format_count(hidden).text);
	if (!types->is_complete)
		g_string_append_printf(
			title, " (counting, %d%%)",
			(int)(tw_workspace_progress(browser_workspace(view->browser), TW_TASK_INDEX) * 100));
	table_describe(view, title, aside);
}

static void equivalent(G_GNUC_UNUSED View *view, Equivalent *line)
{
	line->subcommand = "types";
}

static bool run_types(const Call *call, G_GNUC_UNUSED GError **error)
{
	if (((Types *)call->view)->wanted)
		table_release(call->view);
	browser_toggle(call->browser, call->view);
	return true;
}

static bool run_find_type(const Call *call, GError **error)
{
	Types *types = (Types *)call->view;
	catch_up(types);
	g_autofree char *before = g_strdup(types->wanted);
	list_wanted(types, call->argument);
	if (types->found->len == 0) {
		list_wanted(types, before);
		return fail(error, "no event type has '%s' in its name", call->argument);
	}
	table_focus(&types->table);
	return true;
}

/* That of the current row, or from any other pane that of the cursor's event. */
static const char *current_name(const Call *call, GError **error)
{
	const TwEvent *event = browser_event(call->browser);
	size_t index = 0;
	if (call->view->focused && table_current((Table *)call->view, &index))
		return type_of(row_at((Table *)call->view, index))->name;
	if (event && tw_event_type(event))
		return tw_event_type(event)->name;
	fail(error, "the cursor is on no event; :types lists the types");
	return NULL;
}

static bool run_hide_type(const Call *call, GError **error)
{
	const char *name = current_name(call, error);
	if (name)
		browser_hide_type(call->browser, name, !browser_hides_type(call->browser, name));
	return name != NULL;
}

/* A second time undoes it. */
static bool run_solo_type(const Call *call, GError **error)
{
	Types *types = (Types *)call->view;
	const char *name = current_name(call, error);
	if (!name)
		return false;
	catch_up(types);
	const bool is_solo = !browser_hides_type(call->browser, name) &&
	                     browser_hidden_type_count(call->browser) == types->rows->len - 1;
	for (guint i = 0; i < types->rows->len; i++) {
		const char *other = type_of(types->rows->pdata[i])->name;
		browser_hide_type(call->browser, other, !is_solo && strcmp(other, name) != 0);
	}
	return true;
}

static bool run_show_all_types(const Call *call, G_GNUC_UNUSED GError **error)
{
	browser_show_all_types(call->browser);
	if (((Types *)call->view)->wanted)
		table_release(call->view);
	return true;
}

static const Command commands[] = {
	{ "types", NULL, "Show the event types", run_types, NULL },
	{ "find-type", "TEXT", "List the types with that in their names", run_find_type, NULL },
	{ "hide-type", NULL, "Hide this type's events, or show them again", run_hide_type, NULL },
	{ "solo-type", NULL, "Hide every type but this one, or undo that", run_solo_type, NULL },
	{ "show-all-types", NULL, "Hide no type, and list them all", run_show_all_types, NULL },
	{ 0 },
};

const ViewType types_view = {
	.name = "types",
	.title = "Event types",
	.slot = SLOT_FULL,
	.needs_whole_trace = true,
	.commands = commands,
	.hints = "open=next,hide-type=hide,solo-type=solo,show-all-types=all,find-type=find,sort=sort,"
			 "reverse-sort=reverse",
	.create = create,
	.free = destroy,
	.update = update,
	.describe = describe,
	.move = table_move,
	.open = table_open,
	.equivalent = equivalent,
	.renew = renew,
	TABLE_OPERATIONS,
};
