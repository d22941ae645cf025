#include "views/timeline/entries.h"

#include "views/timeline/address.h"
#include "views/timeline/choices.h"
#include "views/timeline/outline.h"
#include "views/timeline/own_rows.h"
#include "views/timeline/user_graphs.h"

int timeline_pin_count(const Timeline *timeline)
{
	return (int)timeline->pins->len;
}

int timeline_entry_count(const Timeline *timeline)
{
	const Outline *outline = timeline->roster.outline;
	return timeline_pin_count(timeline) + (outline ? (int)outline->entries->len : 0);
}

ListEntry timeline_entry(const Timeline *timeline, int index)
{
	if (index >= 0 && index < timeline_pin_count(timeline))
		return g_array_index(timeline->pins, ListEntry, index);
	const OutlineEntry *entry = outline_entry(timeline->roster.outline, index - timeline_pin_count(timeline));
	if (!entry)
		return (ListEntry){ .group = NULL };
	const TwRows *rows = timeline->roster.rows;
	const TwRow *row = tw_rows_get(rows, entry->row);
	return (ListEntry){
		.group = tw_rows_group(rows, row),
		.states = rows->request.states,
		.key = row->key,
		.row = entry->row,
		.part = entry->part,
		.parts = entry->parts,
		.kind = entry->kind,
		.fold = entry->fold,
		.indent = entry->indent,
		.heads_family = entry->heads_family,
	};
}

static int count_pinned_rows(const Timeline *timeline, int end)
{
	int count = 0;
	for (int i = 0; i < MIN(end, timeline_pin_count(timeline)); i++)
		count += timeline_entry(timeline, i).part == 0;
	return count;
}

void timeline_count_rows(const Timeline *timeline, int *number, int *count)
{
	const Outline *outline = timeline->roster.outline;
	const OutlineEntry *current = outline_entry(outline, timeline->current - timeline_pin_count(timeline));
	const OutlineEntry *last =
		outline_entry(outline, timeline_entry_count(timeline) - timeline_pin_count(timeline) - 1);
	*count = count_pinned_rows(timeline, timeline_pin_count(timeline)) + (last ? (int)last->number : 0);
	*number = count_pinned_rows(timeline, timeline->current + 1);
	if (current)
		*number += (int)current->number + (current->kind != LINE_ROW && current->fold == LINE_OPEN);
}

int entries_group_heading(const Timeline *timeline, int index)
{
	const Outline *outline = timeline->roster.outline;
	const OutlineEntry *entry = outline_entry(outline, index - timeline_pin_count(timeline));
	if (!entry)
		return -1;
	int first = outline_find(outline, rows_group_begin(outline->rows, entry->row));
	if (outline_entry(outline, first)->kind == LINE_HOST && outline_entry(outline, first)->fold == LINE_OPEN)
		first++;
	return outline_entry(outline, first)->kind == LINE_GROUP ? timeline_pin_count(timeline) + first : -1;
}

int entries_group_end(const Timeline *timeline, int index)
{
	const Outline *outline = timeline->roster.outline;
	const OutlineEntry *entry = outline_entry(outline, index - timeline_pin_count(timeline));
	return timeline_pin_count(timeline) +
	       (entry ? outline_find(outline, rows_group_end(outline->rows, entry->row)) : 0);
}

/* Makes it current if it was chosen. */
static void add_pin(Timeline *timeline, const TwRowGroup *group, const TwStates *states, const TwKey *key,
                    int graph_lines)
{
	const Choices *choices = &timeline->choices;
	g_autofree char *address = address_of_row(group, key);
	ListEntry entry = {
		.group = group, .states = states, .key = key, .parts = 1, .kind = LINE_ROW, .is_pin = true
	};
	if (group->kind != TW_ROWS_STATES)
		entry.fold = choices_are_folded(choices, address) ? LINE_FOLDED : LINE_OPEN;
	if (entry.fold == LINE_OPEN && group->kind == TW_ROWS_GRAPHS)
		entry.parts = (uint16_t)graph_lines;
	else if (entry.fold == LINE_OPEN)
		entry.parts = (uint16_t)tw_row_depths(states, key, browser_window(timeline->view.browser));
	if (choices->is_pin_chosen && g_strcmp0(address, choices->chosen) == 0)
		timeline->current = timeline_pin_count(timeline) + CLAMP(choices->chosen_part, 0, entry.parts - 1);
	for (; entry.part < entry.parts; entry.part++)
		g_array_append_val(timeline->pins, entry);
}

/* A row that provisional states lack keeps its place, as the history has it. */
static void add_pinned_row(Timeline *timeline, const char *address, int graph_lines)
{
	const TwStates *const sources[] = { timeline->roster.rows->request.states, timeline->roster.history };
	for (size_t source = 0; source < G_N_ELEMENTS(sources); source++) {
		for (guint i = 0; i < timeline->groups->len; i++) {
			const TwKey *key = address_find_row(address, timeline->groups->pdata[i], sources[source]);
			if (key) {
				add_pin(timeline, timeline->groups->pdata[i], sources[source], key, graph_lines);
				return;
			}
		}
	}
}

static int first_row(const Timeline *timeline)
{
	for (int index = timeline_pin_count(timeline);; index++) {
		const ListEntry entry = timeline_entry(timeline, index);
		if (!entry.group || entry.kind == LINE_ROW || entry.fold == LINE_FOLDED)
			return index;
	}
}

static void make_pins(Timeline *timeline, int graph_lines)
{
	timeline->current = -1;
	g_array_set_size(timeline->pins, 0);
	for (guint i = 0; i < timeline->graphs->len; i++) {
		const UserGraph *graph = timeline->graphs->pdata[i];
		add_pin(timeline, &graph->group, graph->states, graph->key, graph_lines);
	}
	for (guint i = 0; timeline->roster.outline && i < timeline->choices.pins->len; i++)
		add_pinned_row(timeline, timeline->choices.pins->pdata[i], graph_lines);
	for (guint i = 0; i < timeline->own_rows->len; i++) {
		const OwnRow *row = timeline->own_rows->pdata[i];
		add_pin(timeline, &row->group, timeline->user_states, row->key, graph_lines);
	}
}

static bool are_pins_crowded(const Timeline *timeline)
{
	return timeline_pin_count(timeline) > timeline_room_for_pins(timeline) &&
	       timeline_entry_count(timeline) > timeline_layout(timeline).tracks.height;
}

void entries_make(Timeline *timeline)
{
	roster_rearrange(&timeline->roster, &timeline->choices);
	const Outline *outline = timeline->roster.outline;
	make_pins(timeline, GRAPH_LINES);
	/* Rows that a live trace brings must not push the list down while the user reads it. */
	const Browser *browser = timeline->view.browser;
	const bool keeps_height = browser_is_live(browser) && !browser_is_following(browser) &&
	                          timeline->most_entries > 0 &&
	                          timeline->version != browser_data_version(browser);
	if (roster_is_final(&timeline->roster))
		timeline->version = browser_data_version(browser);
	if (!keeps_height && (roster_is_final(&timeline->roster) || timeline->groups->len == 0))
		timeline->most_entries = MAX(timeline->most_entries,
		                             timeline_entry_count(timeline) + (outline ? outline->hidden_rows : 0));
	for (int graph_lines = GRAPH_LINES - 1; graph_lines > 0 && are_pins_crowded(timeline); graph_lines--)
		make_pins(timeline, graph_lines);
	if (timeline->current < 0)
		timeline->current = outline && outline->current >= 0 ? timeline_pin_count(timeline) + outline->current
		                                                     : first_row(timeline);
}
