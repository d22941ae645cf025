/* The rows of the types view: every event type, with its count from the index. */
#include "views/tables/types.h"

#include <inttypes.h>
#include <string.h>

#include "trace/log_level.h"
#include "ui/fail.h"
#include "views/tables/next_event.h"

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

static const TypeRow *row_at(const Table *table, size_t index)
{
	return ((const Types *)table)->found->pdata[index];
}

static const TwEventType *type_of(const TypeRow *row)
{
	return row->types->pdata[0];
}

const char *types_name(const TypeRow *row)
{
	return type_of(row)->name;
}

static Entry trace_entry(const Browser *browser, const TypeRow *row)
{
	const TwEventType *last = row->types->pdata[row->types->len - 1];
	if (tw_traceset_trace_count(browser_traceset(browser)) == 1)
		return (Entry){ 0 };
	return entry_text(ROLE_FAINT, type_of(row)->trace == last->trace
	                                  ? browser_trace_label(browser, last->trace)
	                                  : "several");
}

static Entry level_entry(const TypeRow *row)
{
	Entry entry = entry_text(ROLE_LABEL, row->level);
	entry.number = type_of(row)->log_level;
	return entry;
}

static Entry entry(const Table *table, size_t index, int column)
{
	const Browser *browser = table->base.browser;
	const TypeRow *row = row_at(table, index);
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
		return trace_entry(browser, row);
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
	const TypeRow *row = row_at(table, index);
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

static TypeRow *new_row(const TwEventType *type)
{
	const TwFieldType *payload = type->scopes[TW_SCOPE_PAYLOAD];
	GString *fields = g_string_new(NULL);
	for (size_t i = 0; payload && i < payload->child_count; i++)
		g_string_append_printf(fields, "%s%s", i > 0 ? " " : "", payload->children[i]->name);
	TypeRow *row = g_new(TypeRow, 1);
	*row = (TypeRow){ .types = g_ptr_array_new(),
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
	TypeRow *row = data;
	g_ptr_array_unref(row->types);
	g_free(row->level);
	g_free(row->source);
	g_free(row->fields);
	g_free(row);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
	return strcmp(types_name(*(TypeRow *const *)a), types_name(*(TypeRow *const *)b));
}

static GPtrArray *new_rows(const TwTraceset *traceset)
{
	GPtrArray *rows = g_ptr_array_new_with_free_func(free_row);
	g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++) {
		const TwEventType *type = tw_traceset_event_type(traceset, i);
		TypeRow *row = g_hash_table_lookup(by_name, type->name);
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
		TypeRow *row = types->rows->pdata[i];
		row->events = 0;
		for (guint type = 0; type < row->types->len; type++)
			row->events += tw_index_type_count(index, row->types->pdata[type]);
		types->most = MAX(types->most, row->events);
	}
	return true;
}

void types_list_wanted(Types *types, const char *wanted)
{
	g_free(types->wanted);
	types->wanted = g_strdup(wanted);
	g_ptr_array_set_size(types->found, 0);
	for (guint i = 0; i < types->rows->len; i++) {
		if (!wanted || strcasestr(types_name(types->rows->pdata[i]), wanted))
			g_ptr_array_add(types->found, types->rows->pdata[i]);
	}
	types->table.status = TABLE_READY;
	table_show(&types->table, &sheet, types->found->len);
	if (types->rows->len == 0)
		table_explain(&types->table, g_strdup("The metadata declares no event types."));
}

/* While counts come in, the rows move; the current one stays so, unless it is the first. */
void types_catch_up(Types *types)
{
	Table *table = &types->table;
	size_t row = 0;
	if (!types->rows)
		types->rows = new_rows(browser_traceset(table->base.browser));
	const bool has_changed = count_events(types);
	if (types->is_renewed) {
		g_autofree char *wanted = g_strdup(types->wanted);
		types_list_wanted(types, wanted);
		table_apply_outlook(table, &types->outlook);
		types->is_renewed = false;
	} else if (table->status != TABLE_READY) {
		types_list_wanted(types, NULL);
	} else if (has_changed && table_current(table, &row)) {
		const Scroller before = table->scroller;
		table_sort(table, table->sorted_by, table->is_descending);
		table->scroller.top = before.top;
		if (before.current > 0)
			table_pick(table, row);
	}
}

static bool open_row(Table *table, size_t index, GError **error)
{
	const TypeRow *row = row_at(table, index);
	if (row->events == 0 && ((Types *)table)->is_complete)
		return fail(error, "there are no %s events%s", types_name(row),
		            browser_is_live(table->base.browser) ? " yet" : "");
	browser_hide_type(table->base.browser, types_name(row), false);
	browser_toggle(table->base.browser, &table->base);
	return jump_to_next_event(table->base.browser, types_name(row), error);
}

static void drop(Table *table)
{
	g_ptr_array_set_size(((Types *)table)->found, 0);
}

static char *identify(const Table *table, size_t index)
{
	return g_strdup(types_name(row_at(table, index)));
}

const TableType types_type = { .drop = drop, .open = open_row, .identify = identify };
