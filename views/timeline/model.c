/* Keeping the list of rows, the current row and the scroll position in step with the states. */
#include "views/timeline/model.h"

#include "state/query.h"
#include "workspace/workspace.h"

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
	const TwRows *rows = timeline->groups->len > 0 ? timeline_rows(timeline) : NULL;
	const bool all_fit = rows && (int)tw_rows_count(rows) + LINES_BESIDE_ROWS <= height;
	layout.marks_line = layout.ruler_line + (all_fit || height >= HEIGHT_FOR_MARKS);
	const int labels = MIN(width / 2, CLAMP(width / 4 - 1, NARROW_LABELS, WIDE_LABELS));
	const int first = layout.marks_line + 1;
	layout.tracks = (Rect){ labels, first, width - labels, height - first - (layout.legend_line >= 0) };
	return layout;
}

const TwRowGroup *timeline_group(const Timeline *timeline)
{
	return timeline->groups->pdata[timeline->group_index];
}

static Page *page_of(const Timeline *timeline)
{
	return &timeline->pages[timeline->group_index];
}

TwRows *timeline_rows(const Timeline *timeline)
{
	return page_of(timeline)->rows;
}

const TwKey *timeline_row(const Timeline *timeline, int index)
{
	return index >= 0 && index < (int)timeline->listed->len ? timeline->listed->pdata[index] : NULL;
}

bool timeline_is_complete(const Timeline *timeline)
{
	return tw_states_built_until(timeline->states) == TW_TIME_MAX;
}

static void keep_current_in_sight(Timeline *timeline)
{
	const int count = (int)timeline->listed->len;
	const int lines = timeline_layout(timeline).tracks.height;
	timeline->current = MAX(0, MIN(timeline->current, count - 1));
	timeline->top = CLAMP(timeline->top, timeline->current - lines + 1, timeline->current);
	timeline->top = MAX(0, MIN(timeline->top, count - lines));
}

static const TwKey *find_chosen(const Timeline *timeline)
{
	const char *path = page_of(timeline)->chosen;
	g_auto(GStrv) names = g_strsplit(path ? path : "", "/", -1);
	const TwKey *key = NULL;
	for (char **name = names; *name && (key || name == names); name++)
		key = tw_states_child(timeline->states, key, *name);
	return key;
}

static bool list_is_current(const Timeline *timeline, TwRange window)
{
	const TwRows *rows = timeline_rows(timeline);
	if (timeline->listed_rows != rows || timeline->listed_version != tw_rows_version(rows))
		return false;
	if (window.begin != timeline->listed_window.begin || window.end != timeline->listed_window.end)
		return false;
	return timeline->listed_until > window.end ||
	       (!timeline->hides_idle_rows && tw_states_built_until(timeline->states) <= window.end);
}

/* Every row exists somewhere in the whole trace, and any may yet turn up where the states are not built. */
static bool can_lack_rows(const Timeline *timeline, TwRange window)
{
	TwRange whole;
	return timeline->listed_until > window.end && browser_range(timeline->view.browser, &whole) &&
	       (window.begin > whole.begin || window.end < whole.end);
}

/* The chosen row keeps its line, unless it can stay on the first page. If it is hidden, the next one takes
 * its place. */
static void list_rows(Timeline *timeline, TwRange window)
{
	const TwRows *rows = timeline_rows(timeline);
	const TwKey *chosen = find_chosen(timeline);
	const int line = timeline->current - timeline->top;
	const bool was_first_page = timeline->top == 0;
	timeline->listed_rows = rows;
	timeline->listed_version = tw_rows_version(rows);
	timeline->listed_window = window;
	timeline->listed_until = tw_states_built_until(timeline->states);
	timeline->current = 0;
	const bool hides_absent_rows = can_lack_rows(timeline, window);
	g_ptr_array_set_size(timeline->listed, 0);
	for (size_t i = 0; i < tw_rows_count(rows); i++) {
		const TwKey *row = tw_rows_key(rows, i);
		if (row == chosen)
			timeline->current = (int)timeline->listed->len;
		const bool is_current = chosen ? row == chosen : i == 0;
		if (timeline->hides_idle_rows ? !tw_row_is_idle(rows, row, window)
		                              : !hides_absent_rows || is_current || tw_row_exists(rows, row, window))
			g_ptr_array_add(timeline->listed, (gpointer)row);
	}
	timeline->top = timeline->current - line;
	if (was_first_page && timeline->current < timeline_layout(timeline).tracks.height)
		timeline->top = 0;
}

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
	return timeline_line(timeline, timeline->current - timeline->top);
}

void timeline_count_rows(const Timeline *timeline, int *number, int *count)
{
	*number = timeline->current + 1;
	*count = (int)timeline->listed->len;
}

char *timeline_explain_no_lines(const Timeline *timeline)
{
	g_autofree char *needs = tw_states_describe_needs();
	if (timeline->groups->len == 0)
		return g_strconcat("No states to show. ", needs, NULL);
	const double progress = tw_workspace_progress(browser_workspace(timeline->view.browser), TW_TASK_STATES);
	if (!timeline_is_complete(timeline))
		return g_strdup_printf(" building states: %d%% ", (int)(progress * 100));
	const char *title = timeline_group(timeline)->title;
	if (tw_rows_count(timeline_rows(timeline)) == 0)
		return g_strdup_printf("The events tell of no %s. %s", title, needs);
	g_autofree char *key = browser_key_for(timeline->view.browser, &timeline->view, "toggle-idle-rows");
	return g_strdup_printf("All %s are idle in this window. %s shows them.", title, key);
}

static void clear_lines(Timeline *timeline)
{
	for (int y = 0; y < timeline_line_count(timeline); y++) {
		g_free(timeline_line(timeline, y)->name);
		g_free(timeline_line(timeline, y)->id);
	}
	g_array_set_size(timeline->lines, 0);
}

static void make_lines(Timeline *timeline)
{
	Browser *browser = timeline->view.browser;
	clear_lines(timeline);
	const int height = timeline_layout(timeline).tracks.height;
	for (int i = timeline->top; i < timeline->top + height && timeline_row(timeline, i); i++) {
		const TwKey *key = timeline_row(timeline, i);
		const Line line = {
			.kind = LINE_ROW,
			.group = timeline_group(timeline),
			.states = timeline->states,
			.known = { TW_TIME_MIN, tw_states_built_until(timeline->states) },
			.progress = tw_workspace_progress(browser_workspace(browser), TW_TASK_STATES),
			.key = key,
			.parts = 1,
			.name = tw_row_name(timeline_rows(timeline), key, browser_window(browser).end),
			.id = timeline_group(timeline)->shows_id ? g_strdup(tw_row_id(key)) : NULL,
			.is_current = i == timeline->current,
		};
		g_array_append_val(timeline->lines, line);
	}
}

void timeline_update(Timeline *timeline)
{
	if (timeline->groups->len == 0)
		return;
	if (!timeline->states)
		timeline->states = tw_workspace_states(browser_workspace(timeline->view.browser));
	if (!timeline_rows(timeline))
		page_of(timeline)->rows = tw_rows_new(timeline->states, timeline_group(timeline));
	tw_rows_update(timeline_rows(timeline));
	const TwRange window = browser_window(timeline->view.browser);
	if (!list_is_current(timeline, window))
		list_rows(timeline, window);
	keep_current_in_sight(timeline);
	make_lines(timeline);
}

void timeline_release(Timeline *timeline)
{
	clear_lines(timeline);
	for (guint i = 0; i < timeline->groups->len; i++)
		g_clear_pointer(&timeline->pages[i].rows, tw_rows_free);
	g_ptr_array_set_size(timeline->listed, 0);
	timeline->listed_rows = NULL;
	timeline->states = NULL;
}

void timeline_choose(Timeline *timeline, int index)
{
	timeline->current = index;
	keep_current_in_sight(timeline);
	const TwKey *row = timeline_row(timeline, timeline->current);
	if (row) {
		g_free(page_of(timeline)->chosen);
		page_of(timeline)->chosen = tw_key_path(row);
	}
}

void timeline_reveal(Timeline *timeline, const TwKey *row)
{
	guint index = 0;
	if (!g_ptr_array_find(timeline->listed, row, &index)) {
		g_free(page_of(timeline)->chosen);
		page_of(timeline)->chosen = tw_key_path(row);
		timeline_hide_idle_rows(timeline, false);
		g_ptr_array_find(timeline->listed, row, &index);
	}
	const int lines = timeline_layout(timeline).tracks.height;
	if ((int)index < timeline->top || (int)index >= timeline->top + lines)
		timeline->top = (int)index - lines / 2;
	timeline_choose(timeline, (int)index);
}

void timeline_scroll(Timeline *timeline, int lines)
{
	const int height = timeline_layout(timeline).tracks.height;
	timeline->top = MAX(0, MIN(timeline->top + lines, (int)timeline->listed->len - height));
	timeline_choose(timeline, CLAMP(timeline->current, timeline->top, timeline->top + height - 1));
}

void timeline_show_group(Timeline *timeline, guint index)
{
	timeline->group_index = index;
	timeline_update(timeline);
}

void timeline_hide_idle_rows(Timeline *timeline, bool hide)
{
	timeline->hides_idle_rows = hide;
	timeline->listed_rows = NULL;
	timeline_update(timeline);
}

bool timeline_interval(const Timeline *timeline, TwInterval *interval)
{
	const TwKey *row = timeline_row(timeline, timeline->current);
	const TwTime time = browser_time(timeline->view.browser);
	if (!row || time >= tw_states_built_until(timeline->states))
		return false;
	*interval = tw_states_at(timeline->states, row, time);
	return true;
}

TwRange timeline_interval_range(const Timeline *timeline, const TwInterval *interval)
{
	TwRange whole = { TW_TIME_MIN, TW_TIME_MAX };
	browser_range(timeline->view.browser, &whole);
	const TwTime last = MIN(whole.end, tw_states_built_until(timeline->states));
	const TwTime begin = MAX(interval->begin, whole.begin);
	return (TwRange){ begin, MAX(begin, MIN(interval->end, last)) };
}
