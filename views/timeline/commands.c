/* The table of commands, and those that choose which rows are shown. */
#include "views/timeline/commands.h"

#include "ui/fail.h"
#include "views/timeline/address.h"
#include "views/timeline/choices.h"
#include "views/timeline/entries.h"
#include "views/timeline/find.h"
#include "views/timeline/interval.h"
#include "views/timeline/own_rows.h"
#include "views/timeline/user_graphs.h"
#include "views/timeline/waiting.h"

static bool next_change(const Call *call, GError **error)
{
	return timeline_go_to_change((Timeline *)call->view, true, error);
}

static bool previous_change(const Call *call, GError **error)
{
	return timeline_go_to_change((Timeline *)call->view, false, error);
}

static bool select_state(const Call *call, GError **error)
{
	return timeline_select_state((Timeline *)call->view, error);
}

static bool zoom_to_state(const Call *call, GError **error)
{
	return timeline_zoom_to_state((Timeline *)call->view, error);
}

static bool find_row(const Call *call, GError **error)
{
	return timeline_find_row((Timeline *)call->view, call->argument, error);
}

/* If there is none, it fails and the entry has no group. */
static ListEntry choose_current(Timeline *timeline, GError **error)
{
	if (!timeline_show(timeline, error))
		return (ListEntry){ .group = NULL };
	timeline_choose(timeline, timeline->current);
	const ListEntry entry = timeline_entry(timeline, timeline->current);
	if (!entry.group)
		fail(error, "the timeline has no rows here");
	return entry;
}

static bool try_next_rows(Timeline *timeline, G_GNUC_UNUSED const char *argument, bool is_final)
{
	const int count = timeline_entry_count(timeline);
	const ListEntry current = timeline_entry(timeline, timeline->current);
	const int end = entries_group_end(timeline, timeline->current);
	const int index = end < count ? end : timeline_pin_count(timeline);
	const ListEntry entry = timeline_entry(timeline, index);
	const bool is_heading = entry.group && (entry.kind == LINE_HOST || entry.kind == LINE_GROUP);
	if (is_heading && (entry.group != current.group || current.is_pin ||
	                   strcmp(tw_row_host(entry.key), tw_row_host(current.key)) != 0)) {
		int row = index + (entry.fold == LINE_OPEN);
		timeline->top = entry.kind == LINE_GROUP && index == timeline_pin_count(timeline) ? row : index;
		if (entry.kind == LINE_HOST && row > index)
			row += timeline_entry(timeline, row).fold == LINE_OPEN;
		timeline_choose(timeline, row);
		return true;
	}
	if (is_final)
		browser_say(timeline->view.browser, MESSAGE_INFO, "There is no other kind of rows here");
	return is_final;
}

static bool next_rows(const Call *call, GError **error)
{
	return timeline_attempt((Timeline *)call->view, try_next_rows, NULL, error);
}

static bool toggle_idle_rows(const Call *call, GError **error)
{
	Timeline *timeline = (Timeline *)call->view;
	if (!timeline_show(timeline, error))
		return false;
	timeline->choices.hides_idle_rows = !timeline->choices.hides_idle_rows;
	timeline_await_rows(timeline);
	return true;
}

static bool filter_rows(const Call *call, GError **error)
{
	Timeline *timeline = (Timeline *)call->view;
	if (!timeline_show(timeline, error))
		return false;
	g_free(timeline->choices.text);
	timeline->choices.text = *call->argument ? g_strdup(call->argument) : NULL;
	if (timeline->choices.text)
		g_clear_pointer(&timeline->choices.chosen, g_free);
	timeline_await_rows(timeline);
	return true;
}

static bool edit_row_filter(const Call *call, G_GNUC_UNUSED GError **error)
{
	g_autofree char *line = g_strconcat("row-filter ", ((Timeline *)call->view)->choices.text, NULL);
	browser_prompt(call->browser, line);
	return true;
}

/* Whoever sorts wants to see what comes first, so the cursor goes to the top of its group. */
static bool sort_rows(const Call *call, GError **error)
{
	Timeline *timeline = (Timeline *)call->view;
	Choices *choices = &timeline->choices;
	TwRowOrder order = order_names[choices->order + 1] ? choices->order + 1 : TW_ROWS_BY_RELEVANCE;
	if (*call->argument && !order_parse(call->argument, &order))
		return fail_unknown(error, "order", call->argument, order_names, NULL);
	if (!timeline_show(timeline, error))
		return false;
	choices->order = order;
	const int heading = entries_group_heading(timeline, timeline->current);
	if (heading > timeline_pin_count(timeline)) {
		timeline->top = heading;
		timeline_choose(timeline, heading);
	} else {
		g_clear_pointer(&choices->chosen, g_free);
	}
	timeline_await_rows(timeline);
	return true;
}

static void complete_order(G_GNUC_UNUSED const Call *call, GPtrArray *candidates)
{
	for (const char *const *name = order_names; *name; name++)
		g_ptr_array_add(candidates, g_strdup(*name));
}

static bool toggle_graph(Timeline *timeline, const char *text, GError **error)
{
	if (!user_graphs_toggle(timeline, text, error))
		return false;
	timeline_rearrange(timeline);
	browser_show(timeline->view.browser, &timeline->view);
	return true;
}

static bool graph(const Call *call, GError **error)
{
	return toggle_graph((Timeline *)call->view, call->argument, error);
}

/* A graph of the user's is only a pin, so unpinning removes it. */
static bool pin_row(const Call *call, GError **error)
{
	Timeline *timeline = (Timeline *)call->view;
	const ListEntry entry = choose_current(timeline, error);
	if (!entry.group)
		return false;
	if (entry.kind != LINE_ROW)
		return fail(error, "a heading cannot be pinned; move to one of its rows");
	if (own_rows_have(entry.group))
		return fail(error, "a state that you have set stays at the top until it is unset");
	const UserGraph *own = user_graphs_find(timeline, entry.group);
	if (own)
		return toggle_graph(timeline, own->text, error);
	GPtrArray *pins = timeline->choices.pins;
	guint index = 0;
	if (g_ptr_array_find_with_equal_func(pins, timeline->choices.chosen, g_str_equal, &index))
		g_ptr_array_remove_index(pins, index);
	else
		g_ptr_array_add(pins, g_strdup(timeline->choices.chosen));
	timeline_rearrange(timeline);
	return true;
}

/* The entry that folds the current one away, or -1. */
static int find_fold(const Timeline *timeline)
{
	const ListEntry current = timeline_entry(timeline, timeline->current);
	if (current.fold != LINE_PLAIN)
		return timeline->current - current.part;
	if (current.indent == 0)
		return entries_group_heading(timeline, timeline->current);
	int index = timeline->current;
	while (!timeline_entry(timeline, index).heads_family)
		index--;
	return index;
}

bool timeline_toggle_fold(Timeline *timeline, GError **error)
{
	if (!choose_current(timeline, error).group)
		return false;
	const int index = find_fold(timeline);
	if (index < 0)
		return fail(error, "this row is in nothing that can be folded");
	timeline_choose(timeline, index);
	const ListEntry entry = timeline_entry(timeline, index);
	g_autofree char *address = address_of_fold(timeline, &entry);
	choices_set_folded(&timeline->choices, address, !choices_are_folded(&timeline->choices, address));
	timeline_rearrange(timeline);
	return true;
}

static bool fold_row(const Call *call, GError **error)
{
	return timeline_toggle_fold((Timeline *)call->view, error);
}

static gboolean is_within_group(gpointer address, G_GNUC_UNUSED gpointer value, G_GNUC_UNUSED gpointer unused)
{
	return !address_is_heading(address);
}

static bool fold_all(const Call *call, GError **error)
{
	Timeline *timeline = (Timeline *)call->view;
	Choices *choices = &timeline->choices;
	if (!timeline_show(timeline, error))
		return false;
	choices->folds_all = !choices->folds_all;
	if (choices->folds_all)
		g_hash_table_foreach_remove(choices->folds, is_within_group, NULL);
	else
		g_hash_table_remove_all(choices->folds);
	timeline_rearrange(timeline);
	return true;
}

const Command timeline_commands[] = {
	{ "next-change", NULL, "Go to the row's next change of state", next_change, NULL },
	{ "previous-change", NULL, "Go to the row's previous change of state", previous_change, NULL },
	{ "select-state", NULL, "Select the state under the cursor", select_state, NULL },
	{ "zoom-to-state", NULL, "Zoom to the state under the cursor", zoom_to_state, NULL },
	{ "next-rows", NULL, "Go to the next kind of rows, such as threads or CPUs", next_rows, NULL },
	{ "find-row", "NAME", "Go to the next row with this name or id", find_row, timeline_complete_row },
	{ "row-filter", "[NAME]", "Show only the rows with this in their names", filter_rows,
	  timeline_complete_row },
	{ "edit-row-filter", NULL, "Change which names the rows must have", edit_row_filter, NULL },
	{ "toggle-idle-rows", NULL, "Hide or show the rows that are idle in the window", toggle_idle_rows, NULL },
	{ "order-rows", "[ORDER]", "Sort the rows by activity, name or id", sort_rows, complete_order },
	{ "pin-row", NULL, "Keep the row at the top, or let it go", pin_row, NULL },
	{ "fold-row", NULL, "Fold or unfold a process, stack, graph, group or host", fold_row, NULL },
	{ "fold-all", NULL, "Fold or unfold every process, stack and graph", fold_all, NULL },
	{ "graph", "EXPR [; FILTER]", "Add a graph of a numeric field, or remove it", graph, NULL },
	{ 0 },
};
