/* Keeping the list, the current entry and the scroll position in step with the states. */
#include "views/timeline/model.h"

#include "views/timeline/address.h"
#include "views/timeline/choices.h"
#include "views/timeline/entries.h"
#include "views/timeline/lines.h"
#include "views/timeline/margin.h"
#include "views/timeline/own_rows.h"
#include "views/timeline/user_graphs.h"

/* Below these heights, the lines go to rows instead. */
#define HEIGHT_FOR_RULER 2
#define HEIGHT_FOR_LEGEND 4
#define HEIGHT_FOR_MARKS 12

#define NARROW_LABELS 19
#define WIDE_LABELS 26

Layout timeline_layout(const Timeline *timeline)
{
	const int width = timeline->view.width;
	const int height = timeline->view.height;
	Layout layout = {
		.ruler_line = height >= HEIGHT_FOR_RULER ? 0 : -1,
		.legend_line = height >= HEIGHT_FOR_LEGEND ? height - 1 : -1,
	};
	const bool all_fit =
		MAX(timeline->most_entries, timeline_entry_count(timeline)) + LINES_BESIDE_ROWS <= height;
	layout.marks_line = layout.ruler_line + (all_fit || height >= HEIGHT_FOR_MARKS);
	const int usual = MIN(width / 2, CLAMP(width / 4 - 1, NARROW_LABELS, WIDE_LABELS));
	const int labels = MAX(usual, MIN(timeline->wanted_margin, width / 3));
	const int first = layout.marks_line + 1;
	layout.tracks = (Rect){ labels, first, width - labels, height - first - (layout.legend_line >= 0) };
	return layout;
}

int timeline_room_for_pins(const Timeline *timeline)
{
	return MAX(0, timeline_layout(timeline).tracks.height * 2 / 3);
}

/* The pins that there is no room for scroll with the rest. */
static int still_lines(const Timeline *timeline)
{
	return MIN(timeline_pin_count(timeline), timeline_room_for_pins(timeline));
}

int timeline_page_height(const Timeline *timeline)
{
	return MAX(1, timeline_layout(timeline).tracks.height - still_lines(timeline));
}

int timeline_index_at(const Timeline *timeline, int y)
{
	const int still = still_lines(timeline);
	return y < still ? y : timeline->top + y - still;
}

static void keep_top_within_list(Timeline *timeline)
{
	const int last_top = timeline_entry_count(timeline) - timeline_page_height(timeline);
	timeline->top = MAX(still_lines(timeline), MIN(timeline->top, last_top));
}

static void scroll_to(Timeline *timeline, int index)
{
	timeline->top = CLAMP(timeline->top, index - timeline_page_height(timeline) + 1, index);
}

static void keep_current_in_sight(Timeline *timeline)
{
	timeline->current = MAX(0, MIN(timeline->current, timeline_entry_count(timeline) - 1));
	const ListEntry entry = timeline_entry(timeline, timeline->current);
	if (entry.group && timeline->current >= still_lines(timeline)) {
		if (entry.group->kind == TW_ROWS_GRAPHS) {
			scroll_to(timeline, timeline->current - entry.part + entry.parts - 1);
			scroll_to(timeline, timeline->current - entry.part);
		}
		scroll_to(timeline, timeline->current);
	}
	keep_top_within_list(timeline);
}

/* The title names the first group, so its heading gives way to a row unless there is room for all. */
static int first_top(const Timeline *timeline)
{
	const ListEntry first = timeline_entry(timeline, still_lines(timeline));
	return still_lines(timeline) + (first.group && first.kind == LINE_GROUP && first.fold == LINE_OPEN);
}

static bool is_on_first_page(const Timeline *timeline)
{
	return timeline->current < first_top(timeline) + timeline_page_height(timeline);
}

/* The current entry keeps its line, unless it can stay on the first page. */
static void remake_entries(Timeline *timeline, bool was_first_page)
{
	const int line = timeline->current - timeline->top;
	const int scrolled = timeline->top - timeline_pin_count(timeline);
	entries_make(timeline);
	margin_measure(timeline);
	timeline->are_entries_stale = false;
	if (was_first_page && is_on_first_page(timeline))
		timeline->top = first_top(timeline);
	else if (timeline->current < still_lines(timeline))
		timeline->top = timeline_pin_count(timeline) + scrolled;
	else
		timeline->top = timeline->current - line;
}

void timeline_update(Timeline *timeline)
{
	const bool has_grown = timeline->view.height > timeline->last_height;
	const bool was_first_page = timeline->top <= first_top(timeline);
	timeline->are_entries_stale |=
		timeline_pin_count(timeline) > 0 && timeline->view.height != timeline->last_height;
	timeline->last_height = timeline->view.height;
	timeline->are_entries_stale |= user_graphs_update(timeline);
	timeline->are_entries_stale |= own_rows_update(timeline);
	timeline->are_entries_stale |=
		choices_follow_hidden_traces(&timeline->choices, timeline->view.browser, timeline->groups);
	if (timeline->groups->len > 0)
		timeline->are_entries_stale |=
			roster_update(&timeline->roster, timeline->view.browser, timeline->groups, &timeline->choices);
	if (timeline->are_entries_stale)
		remake_entries(timeline, was_first_page);
	if (timeline->keeps_line && roster_is_final(&timeline->roster)) {
		timeline->keeps_line = false;
		timeline->top = timeline->current - timeline->kept_line;
	}
	if (!timeline->choices.chosen || (has_grown && is_on_first_page(timeline)))
		timeline->top = first_top(timeline);
	keep_current_in_sight(timeline);
	lines_make(timeline);
}

void timeline_rearrange(Timeline *timeline)
{
	timeline->are_entries_stale = true;
	timeline_update(timeline);
}

void timeline_release(Timeline *timeline)
{
	lines_clear(timeline);
	g_array_set_size(timeline->pins, 0);
	timeline->are_entries_stale = true;
	user_graphs_release(timeline);
	own_rows_release(timeline);
	roster_release(&timeline->roster);
}

void timeline_choose(Timeline *timeline, int index)
{
	timeline->current = index;
	keep_current_in_sight(timeline);
	const ListEntry entry = timeline_entry(timeline, timeline->current);
	if (entry.group) {
		g_free(timeline->choices.chosen);
		timeline->choices.chosen = address_of_entry(timeline, &entry);
		timeline->choices.chosen_part = entry.part;
		timeline->choices.is_pin_chosen = entry.is_pin;
	}
	lines_make(timeline);
}

void timeline_reveal(Timeline *timeline, size_t row)
{
	Choices *choices = &timeline->choices;
	const TwRow *wanted = tw_rows_get(timeline->roster.rows, row);
	const TwRowGroup *group = tw_rows_group(timeline->roster.rows, wanted);
	g_autofree char *group_address = address_of_group(group, tw_row_host(wanted->key));
	g_autofree char *host_address = address_of_host(tw_row_host(wanted->key));
	g_autoptr(GString) family_address = g_string_new(NULL);
	address_spell_family(family_address, group, wanted);
	choices_set_folded(&timeline->choices, host_address, false);
	choices_set_folded(&timeline->choices, group_address, false);
	if (wanted->joins_family || (row + 1 < timeline->roster.rows->rows->len && wanted[1].joins_family))
		choices_set_folded(&timeline->choices, family_address->str, false);
	if (wanted->presence == TW_ROW_UNMATCHED)
		g_clear_pointer(&choices->text, g_free);
	if (wanted->presence == TW_ROW_UNMATCHED || wanted->presence == TW_ROW_IDLE)
		choices->hides_idle_rows = false;
	g_free(choices->chosen);
	choices->chosen = address_of_row(group, wanted->key);
	choices->chosen_part = 0;
	choices->is_pin_chosen = false;
	entries_make(timeline);
	const int height = timeline_page_height(timeline);
	if (timeline->current < timeline->top || timeline->current >= timeline->top + height)
		timeline->top = timeline->current - (group->kind == TW_ROWS_STACKS ? 0 : height / 2);
	keep_current_in_sight(timeline);
	timeline_update(timeline);
}

void timeline_scroll(Timeline *timeline, int lines)
{
	timeline->top += lines;
	keep_top_within_list(timeline);
	const int top = timeline->top;
	int index = timeline->current;
	if (index >= still_lines(timeline))
		index = CLAMP(index, top, top + timeline_page_height(timeline) - 1);
	/* A graph that is partly out of sight would pull the list back. */
	const ListEntry entry = timeline_entry(timeline, index);
	if (entry.group && entry.group->kind == TW_ROWS_GRAPHS && index >= top && index - entry.part < top)
		index += entry.parts - entry.part;
	else if (entry.group && entry.group->kind == TW_ROWS_GRAPHS &&
	         index - entry.part + entry.parts > top + timeline_page_height(timeline))
		index -= entry.part + 1;
	timeline_choose(timeline, index);
}
