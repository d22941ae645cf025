/* The types view, and its commands, which find and hide event types. */
#include "views/tables/types.h"

#include <string.h>

#include "ui/fail.h"
#include "views/tables/tables.h"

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

static void update(View *view)
{
	if (view->focused)
		types_catch_up((Types *)view);
	table_update(view);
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
	types_catch_up(types);
	g_autofree char *before = g_strdup(types->wanted);
	types_list_wanted(types, call->argument);
	if (types->found->len == 0) {
		types_list_wanted(types, before);
		return fail(error, "no event type has '%s' in its name", call->argument);
	}
	table_focus(&types->table);
	return true;
}

/* That of the current row, or from any other pane that of the cursor's event. */
static const char *current_name(const Call *call, GError **error)
{
	const Types *types = (Types *)call->view;
	const TwEvent *event = browser_event(call->browser);
	size_t index = 0;
	if (call->view->focused && table_current(&types->table, &index))
		return types_name(types->found->pdata[index]);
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
	types_catch_up(types);
	const bool is_solo = !browser_hides_type(call->browser, name) &&
	                     browser_hidden_type_count(call->browser) == types->rows->len - 1;
	for (guint i = 0; i < types->rows->len; i++) {
		const char *other = types_name(types->rows->pdata[i]);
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
