#include "views/timeline/lines.h"

#include <inttypes.h>

#include "base/quantity.h"
#include "views/timeline/address.h"
#include "views/timeline/outline.h"
#include "views/timeline/user_graphs.h"

int timeline_line_count(const Timeline *timeline)
{
	return (int)timeline->lines->len;
}

const Line *timeline_line(const Timeline *timeline, int y)
{
	return y >= 0 && y < timeline_line_count(timeline) ? &g_array_index(timeline->lines, Line, y) : NULL;
}

const Line *timeline_current_line(const Timeline *timeline)
{
	for (int y = 0; y < timeline_line_count(timeline); y++) {
		if (timeline_index_at(timeline, y) == timeline->current)
			return timeline_line(timeline, y);
	}
	return NULL;
}

static double history_progress(const Timeline *timeline)
{
	return tw_workspace_progress(browser_workspace(timeline->view.browser), TW_TASK_STATES);
}

char *timeline_explain_no_lines(const Timeline *timeline)
{
	const Roster *roster = &timeline->roster;
	const View *view = &timeline->view;
	g_autofree char *needs = tw_states_describe_needs();
	if (browser_awaited(view->browser))
		return g_strdup("States appear as events come.");
	TwRange range;
	if (history_progress(timeline) >= 1 && !browser_range(view->browser, &range))
		return g_strdup("There are no events, and so no states.");
	if (timeline->groups->len == 0)
		return g_strconcat("No states to show. ", needs, NULL);
	if (!roster_is_final(roster))
		return g_strdup_printf(" building states: %d%% ", (int)(history_progress(timeline) * 100));
	if (roster->rows->rows->len == 0) {
		const TwRowGroup *group = timeline->groups->pdata[0];
		return g_strdup_printf("The events tell of no %s. %s", group->title, needs);
	}
	if (g_hash_table_size(timeline->choices.hidden) > 0 && !timeline->choices.text) {
		g_autofree char *key = browser_key_for(view->browser, view, "traces");
		return g_strdup_printf("The traces that are not hidden have no rows here. %s lists them all.", key);
	}
	if (timeline->choices.text) {
		g_autofree char *key = browser_key_for(view->browser, view, "edit-row-filter");
		return g_strdup_printf("No %srow in this window is called \"%s\". %s changes that.",
		                       timeline->choices.hides_idle_rows ? "active " : "", timeline->choices.text,
		                       key);
	}
	if (!timeline->choices.hides_idle_rows)
		return g_strdup("No row has a state in this window.");
	g_autofree char *key = browser_key_for(view->browser, view, "toggle-idle-rows");
	return g_strdup_printf("All rows are idle in this window. %s shows them.", key);
}

static void fill_source(const Timeline *timeline, Line *line)
{
	const TwWindowStates *source = &timeline->roster.source;
	const UserGraph *graph = user_graphs_find(timeline, line->group);
	line->is_provisional = source->is_provisional && line->states == source->states;
	line->known =
		line->is_provisional ? source->range : (TwRange){ TW_TIME_MIN, tw_states_built_until(line->states) };
	line->progress = graph ? user_graph_progress(graph) : history_progress(timeline);
	line->is_whole =
		line->known.end == TW_TIME_MAX || (!line->is_provisional && tw_states_have_caught_up(line->states));
}

static void fill_heading(const Timeline *timeline, const ListEntry *entry, TwTime time, Line *line)
{
	const Outline *outline = timeline->roster.outline;
	line->member_count = outline_members(outline, entry->kind, entry->row, line->members);
	if (entry->kind != LINE_FAMILY) {
		line->name = g_strdup(entry->kind == LINE_HOST ? tw_row_host(entry->key) : entry->group->title);
		line->id = g_strdup_printf(
			"(%s)", tw_format_count(outline_count_under(outline, entry->kind, entry->row)).text);
		return;
	}
	line->name = entry->group->family_name(entry->group, entry->states,
	                                       tw_row_group_folder(entry->group, entry->key), time);
	if (!line->name)
		line->name = g_strdup("?");
	if (entry->group->shows_id)
		line->id = g_strdup_printf("%" PRId64, tw_rows_get(outline->rows, entry->row)->family);
}

static void fill_row(const Timeline *timeline, const ListEntry *entry, TwTime time, Line *line)
{
	const bool is_stack = entry->group->kind == TW_ROWS_STACKS;
	g_autofree char *address = address_of_row(entry->group, entry->key);
	line->key = is_stack ? tw_row_at_depth(entry->states, entry->key, entry->part) : entry->key;
	/* Any other is under its host's heading. */
	line->name = entry->is_pin ? tw_row_name(entry->group, entry->states, entry->key, time)
	                           : tw_row_group_name(entry->group, entry->states, entry->key, time);
	line->id = entry->group->shows_id ? g_strdup(tw_row_id(entry->group, entry->key)) : NULL;
	line->is_pinned =
		entry->is_pin || g_ptr_array_find_with_equal_func(timeline->choices.pins, address, g_str_equal, NULL);
	while (is_stack && entry->fold == LINE_FOLDED && line->member_count < LINE_MEMBERS) {
		const TwKey *depth = tw_row_at_depth(entry->states, entry->key, line->member_count);
		if (!depth)
			break;
		line->members[line->member_count++] = depth;
	}
}

static bool is_current(const Timeline *timeline, const ListEntry *entry, int index)
{
	if (entry->group->kind != TW_ROWS_GRAPHS)
		return index == timeline->current;
	return timeline->current >= index - entry->part && timeline->current < index - entry->part + entry->parts;
}

void lines_clear(Timeline *timeline)
{
	for (int y = 0; y < timeline_line_count(timeline); y++) {
		g_free(timeline_line(timeline, y)->name);
		g_free(timeline_line(timeline, y)->id);
	}
	g_array_set_size(timeline->lines, 0);
}

void lines_make(Timeline *timeline)
{
	lines_clear(timeline);
	roster_hold(&timeline->roster);
	const TwTime time = browser_window(timeline->view.browser).end;
	const int height = timeline_layout(timeline).tracks.height;
	for (int y = 0; y < MAX(height, 1); y++) {
		const int index = timeline_index_at(timeline, y);
		const ListEntry entry = timeline_entry(timeline, index);
		if (!entry.group)
			break;
		Line line = {
			.kind = entry.kind,
			.group = entry.group,
			.states = entry.states,
			.part = entry.part,
			.parts = entry.parts,
			.indent = entry.indent,
			.fold = entry.fold,
			.is_current = is_current(timeline, &entry, index),
		};
		if (!entry.is_pin && rows_have_several_hosts(timeline->roster.rows))
			line.host = tw_row_host(entry.key);
		fill_source(timeline, &line);
		if (entry.kind == LINE_ROW)
			fill_row(timeline, &entry, time, &line);
		else
			fill_heading(timeline, &entry, time, &line);
		g_array_append_val(timeline->lines, line);
	}
	roster_let_go(&timeline->roster);
}
