/* Adding, removing, keeping and reading the user's columns. */
#include "views/events/columns.h"

#include <string.h>

#include "ui/saved_list.h"

#define SETTING "events.columns"

enum {
	LONGEST_VALUE = 200
};

static void free_column(gpointer data)
{
	ValueColumn *column = data;
	g_clear_pointer(&column->reader, tw_value_reader_free);
	g_free(column->text);
	g_free(column);
}

void extra_columns_start(ExtraColumns *extras)
{
	*extras = (ExtraColumns){ .values = g_ptr_array_new_with_free_func(free_column) };
}

void extra_columns_clear(ExtraColumns *extras)
{
	g_ptr_array_unref(extras->values);
}

void extra_columns_release(ExtraColumns *extras)
{
	for (guint i = 0; i < extras->values->len; i++) {
		ValueColumn *column = extras->values->pdata[i];
		g_clear_pointer(&column->reader, tw_value_reader_free);
	}
}

static TwValueReader *new_reader(Browser *browser, const char *text, TwTextPart *fault, GError **error)
{
	return tw_workspace_reader(browser_workspace(browser), text, TW_OWNERS_QUICK, fault, error);
}

static bool add(ExtraColumns *extras, Browser *browser, const char *text, GError **error)
{
	TwTextPart fault = { 0 };
	TwValueReader *reader = new_reader(browser, text, &fault, error);
	if (!reader) {
		browser_blame(browser, fault);
		return false;
	}
	const ValueColumn column = { .text = g_strdup(text), .reader = reader, .width = 1 };
	g_ptr_array_add(extras->values, g_memdup2(&column, sizeof column));
	return true;
}

bool extra_columns_toggle(ExtraColumns *extras, Browser *browser, const char *text, GError **error)
{
	for (guint i = 0; i < extras->values->len; i++) {
		const ValueColumn *column = extras->values->pdata[i];
		if (strcmp(column->text, text) == 0) {
			browser_say(browser, MESSAGE_INFO, "Removed the column %s", text);
			g_ptr_array_remove_index(extras->values, i);
			return true;
		}
	}
	if (!add(extras, browser, text, error))
		return false;
	browser_say(browser, MESSAGE_INFO, "Added the column %s; the same again removes it", text);
	return true;
}

/* They are borrowed. */
static GPtrArray *list_texts(const ExtraColumns *extras)
{
	GPtrArray *texts = g_ptr_array_new_null_terminated(1, NULL, TRUE);
	for (guint i = 0; i < extras->values->len; i++)
		g_ptr_array_add(texts, ((const ValueColumn *)extras->values->pdata[i])->text);
	return texts;
}

char *extra_columns_describe(const ExtraColumns *extras)
{
	g_autoptr(GPtrArray) texts = list_texts(extras);
	return g_strjoinv(", ", (char **)texts->pdata);
}

void extra_columns_save(const ExtraColumns *extras, TwPosition *position)
{
	g_autoptr(GPtrArray) texts = list_texts(extras);
	position_set_list(position, SETTING, texts);
}

void extra_columns_restore(ExtraColumns *extras, Browser *browser, const TwPosition *position)
{
	g_auto(GStrv) texts = position_list(position, SETTING);
	for (GStrv text = texts; *text; text++) {
		g_autoptr(GError) error = NULL;
		if (!add(extras, browser, *text, &error))
			browser_say(browser, MESSAGE_WARNING, "Dropped the column %s: %s", *text, error->message);
	}
	g_autofree char *restored = extra_columns_describe(extras);
	if (*restored)
		browser_say(browser, MESSAGE_INFO, "Columns restored: %s", restored);
}

Phrase *value_column_read(ValueColumn *column, Browser *browser, const TwEvent *event)
{
	Phrase *phrase = phrase_new_about(event, tw_workspace_symbols(browser_workspace(browser)));
	const TwStates *user_states = tw_workspace_user_states_for(browser_workspace(browser), column->text);
	if (user_states != column->user_states)
		g_clear_pointer(&column->reader, tw_value_reader_free);
	column->user_states = user_states;
	if (!column->reader)
		column->reader = new_reader(browser, column->text, NULL, NULL);
	if (column->reader) {
		const TwReading reading = tw_value_reader_read(column->reader, event);
		phrase_add_reading(phrase, &reading, LONGEST_VALUE);
	}
	return phrase;
}
