/* A row's value is spelled in the filter language, and handed to the command that the user could have typed.
 */
#include "views/fields/values.h"

#include "base/value.h"
#include "filter/spell.h"
#include "ui/fail.h"

static char *spell_path(const Tree *tree, const TreeRow *row)
{
	if (row->field)
		return tw_spell_path(tw_event_type(tree->event), tree->fields, row->field);
	return g_strdup(row->builtin);
}

static char *spell_term(const char *path, const TreeRow *row, bool excludes)
{
	if (row->field)
		return tw_spell_term(path, tw_field_value(row->field), tw_field_type(row->field), excludes);
	return tw_spell_term(path, &row->builtin_value, NULL, excludes);
}

/* Fields of one name in other types of event seldom measure the same thing. */
static bool graph_value(Browser *browser, const Tree *tree, const TreeRow *row, const char *path,
                        GError **error)
{
	const TwValue *value = row->field ? tw_field_value(row->field) : &row->builtin_value;
	if (tw_event_notice(tree->event))
		return fail(error, "this is no event, so its %s has no graph", path);
	if (!tw_value_is_integer(value) && value->kind != TW_VALUE_FLOAT && value->kind != TW_VALUE_BOOL)
		return fail(error, "%s is no number, so it has no graph", path);
	const TwValue name = tw_value_string(tw_event_type_name(tw_event_type(tree->event)));
	g_autofree char *events = strpbrk(name.bytes.data, ";\"'") ? tw_spell_term("name", &name, NULL, false)
	                                                           : g_strdup(name.bytes.data);
	g_autofree char *argument = g_strconcat(path, " ; ", events, NULL);
	browser_run_command(browser, "graph", argument);
	return true;
}

bool value_use(Browser *browser, const Tree *tree, const TreeRow *row, ValueUse use, GError **error)
{
	g_autofree char *path = row ? spell_path(tree, row) : NULL;
	if (!path)
		return fail(error, "this row is no field of an event; move to one first");
	if (use == VALUE_COLUMN) {
		browser_run_command(browser, "column", path);
		return true;
	}
	if (use == VALUE_GRAPH)
		return graph_value(browser, tree, row, path, error);
	g_autofree char *term = spell_term(path, row, use == VALUE_EXCLUDE);
	if (!term)
		return fail(error, "%s has no single value; move to one of its parts", path);
	g_autofree char *argument =
		use == VALUE_FIND ? g_strdup(term) : tw_spell_both(browser_filter_text(browser), term);
	browser_run_command(browser, use == VALUE_FIND ? "search" : "filter", argument);
	return true;
}
