/* The timeline as the browser sees it: moving through it, and the mouse. */
#include "views/timeline/timeline.h"

#include "symbols/nearby.h"
#include "symbols/symbols.h"
#include "ui/scale.h"
#include "views/timeline/choices.h"
#include "views/timeline/commands.h"
#include "views/timeline/draw.h"
#include "views/timeline/find.h"
#include "views/timeline/interval.h"
#include "views/timeline/title.h"
#include "views/timeline/user_graphs.h"

#define WHEEL_ZOOM 1.5
#define PLACEHOLDER_LINES 2
#define FOLD_MARK_COLUMN 1

/* It reads the files near the trace, so it waits until a stack is current. */
static void prepare_symbols_advice(Timeline *timeline)
{
	const TwTraceset *traceset = browser_traceset(timeline->view.browser);
	const Line *line = timeline_current_line(timeline);
	if (timeline->symbols_advice || !line || !line->group || line->group->kind != TW_ROWS_STACKS ||
	    tw_symbols_files(traceset)[0])
		return;
	g_autofree char *listing = tw_symbols_find_nearby_listing(traceset);
	timeline->symbols_advice =
		listing ? g_strdup_printf("for names, try --symbols with %s, near the trace", listing)
				: g_strdup("for names, give --symbols a binary or its nm listing");
}

static View *create(Browser *browser)
{
	Timeline *timeline = g_new0(Timeline, 1);
	timeline->groups = tw_row_groups_for(browser_traceset(browser));
	timeline->graphs = g_ptr_array_new_with_free_func(user_graph_free);
	timeline->own_rows = g_ptr_array_new_with_free_func(g_free);
	choices_init(&timeline->choices);
	timeline->pins = g_array_new(false, false, sizeof(ListEntry));
	timeline->lines = g_array_new(false, false, sizeof(Line));
	return &timeline->view;
}

static void free_timeline(View *view)
{
	Timeline *timeline = (Timeline *)view;
	timeline_release(timeline);
	g_array_unref(timeline->lines);
	g_array_unref(timeline->pins);
	choices_clear(&timeline->choices);
	g_free(timeline->symbols_advice);
	g_ptr_array_unref(timeline->own_rows);
	g_ptr_array_unref(timeline->graphs);
	g_ptr_array_unref(timeline->groups);
	g_free(timeline);
}

static void update(View *view)
{
	timeline_update((Timeline *)view);
}

static void draw(View *view, const Canvas *canvas)
{
	Timeline *timeline = (Timeline *)view;
	prepare_symbols_advice(timeline);
	roster_hold(&timeline->roster);
	timeline_draw(timeline, canvas);
	roster_let_go(&timeline->roster);
}

static void release(View *view)
{
	timeline_release((Timeline *)view);
}

static void renew(View *view)
{
	Timeline *timeline = (Timeline *)view;
	const TwTraceset *traceset = browser_traceset(view->browser);
	if (!timeline->keeps_line && timeline->choices.chosen) {
		timeline->keeps_line = true;
		timeline->kept_line = timeline->current - timeline->top;
	}
	timeline_release(timeline);
	g_ptr_array_unref(timeline->groups);
	timeline->groups = tw_row_groups_for(traceset);
	g_clear_pointer(&timeline->symbols_advice, g_free);
	if (!browser_is_live(view->browser))
		timeline->most_entries = 0;
}

static bool is_busy(View *view)
{
	const Timeline *timeline = (Timeline *)view;
	return roster_is_busy(&timeline->roster) || user_graphs_are_busy(timeline);
}

/* The pane does not change size while rows are being found, nor shrink as they are hidden or folded. */
static int wanted_height(View *view)
{
	const Timeline *timeline = (Timeline *)view;
	const TwRows *rows = timeline->roster.rows;
	if (timeline->groups->len == 0 && timeline_pin_count(timeline) == 0)
		return PLACEHOLDER_LINES;
	if (timeline->groups->len > 0 && timeline->most_entries == 0 &&
	    !(rows && roster_is_final(&timeline->roster)))
		return INT_MAX / 2;
	return timeline->most_entries + LINES_BESIDE_ROWS;
}

static void step_cursor(const Timeline *timeline, int columns)
{
	Browser *browser = timeline->view.browser;
	const TwRange window = browser_window(browser);
	const TwDuration column =
		tw_time_between(window.begin, window.end) / timeline_layout(timeline).tracks.width;
	browser_move_to(browser, tw_time_add(browser_time(browser), columns * MAX(1, column)));
}

static void turn_page(Timeline *timeline, int pages)
{
	const int lines = pages * timeline_page_height(timeline);
	timeline->top += lines;
	timeline_choose(timeline, timeline->current + lines);
}

/* The lines of a graph are one step. */
static void step_row(Timeline *timeline, bool is_up)
{
	const ListEntry entry = timeline_entry(timeline, timeline->current);
	int lines = is_up ? -1 : 1;
	if (entry.group && entry.group->kind == TW_ROWS_GRAPHS)
		lines = is_up ? -1 - entry.part : entry.parts - entry.part;
	timeline_choose(timeline, timeline->current + lines);
}

static void move(View *view, Move where)
{
	Timeline *timeline = (Timeline *)view;
	switch (where) {
	case MOVE_UP:
	case MOVE_DOWN:
		step_row(timeline, where == MOVE_UP);
		break;
	case MOVE_LEFT:
	case MOVE_RIGHT:
		step_cursor(timeline, where == MOVE_LEFT ? -1 : 1);
		break;
	case MOVE_PAGE_UP:
	case MOVE_PAGE_DOWN:
		turn_page(timeline, where == MOVE_PAGE_UP ? -1 : 1);
		break;
	case MOVE_FIRST:
	case MOVE_LAST:
		timeline_choose(timeline, where == MOVE_FIRST ? 0 : timeline_entry_count(timeline) - 1);
		break;
	}
}

static bool open_line(View *view, GError **error)
{
	Timeline *timeline = (Timeline *)view;
	const ListEntry entry = timeline_entry(timeline, timeline->current);
	return entry.group && entry.kind != LINE_ROW ? timeline_toggle_fold(timeline, error)
	                                             : timeline_zoom_to_state(timeline, error);
}

static TwTime time_under(const Timeline *timeline, int x)
{
	const Rect tracks = timeline_layout(timeline).tracks;
	const int column = CLAMP(x - tracks.x, 0, tracks.width - 1);
	return scale_time(browser_window(timeline->view.browser), tracks.width, column);
}

/* The wheel zooms over the ruler or with Ctrl, and scrolls otherwise. */
static void turn_wheel(Timeline *timeline, const Mouse *mouse)
{
	const bool is_up = mouse->action == MOUSE_WHEEL_UP;
	if (mouse->control || mouse->y < timeline_layout(timeline).tracks.y)
		browser_zoom(timeline->view.browser, is_up ? 1 / WHEEL_ZOOM : WHEEL_ZOOM,
		             time_under(timeline, mouse->x));
	else
		timeline_scroll(timeline, is_up ? -MOUSE_WHEEL_STEP : MOUSE_WHEEL_STEP);
}

static void use_mouse(View *view, const Mouse *mouse)
{
	Timeline *timeline = (Timeline *)view;
	const Rect tracks = timeline_layout(timeline).tracks;
	const Line *line = timeline_line(timeline, mouse->y - tracks.y);
	const bool is_on_row = line != NULL;
	const bool can_fold = line && line->fold != LINE_PLAIN;
	const bool is_on_fold_mark = can_fold && line->part == 0 && mouse->x <= line->indent + FOLD_MARK_COLUMN;
	if (timeline_line_count(timeline) == 0)
		return;
	if (mouse->action == MOUSE_WHEEL_UP || mouse->action == MOUSE_WHEEL_DOWN) {
		turn_wheel(timeline, mouse);
	} else if (mouse->action == MOUSE_PRESS) {
		if (is_on_row)
			timeline_choose(timeline, timeline_index_at(timeline, mouse->y - tracks.y));
		if (is_on_fold_mark)
			timeline_toggle_fold(timeline, NULL);
		if (mouse->x >= tracks.x)
			browser_move_to(view->browser, time_under(timeline, mouse->x));
	} else if (mouse->action == MOUSE_DOUBLE_CLICK && is_on_row && mouse->x >= tracks.x) {
		timeline_select_state(timeline, NULL);
	} else if (mouse->action == MOUSE_DOUBLE_CLICK && can_fold && !is_on_fold_mark) {
		timeline_toggle_fold(timeline, NULL);
	} else if (mouse->action == MOUSE_DRAG && mouse->press_x >= tracks.x && mouse->x != mouse->press_x) {
		browser_move_to(view->browser, time_under(timeline, mouse->x));
		browser_select(view->browser, time_under(timeline, mouse->press_x), time_under(timeline, mouse->x));
	}
}

const ViewType timeline_view = {
	.name = "timeline",
	.title = "Timeline",
	.slot = SLOT_TOP,
	.commands = timeline_commands,
	.hints = "zoom-in=zoom,next-change=change,why=why,follow-thread=follow,find-row=find,next-rows=rows,"
			 "toggle-idle-rows=hide idle,fold-row=fold,pin-row=pin,order-rows=sort,edit-row-filter=only,"
			 "graph=graph",
	.create = create,
	.free = free_timeline,
	.update = update,
	.draw = draw,
	.release = release,
	.renew = renew,
	.save = timeline_save,
	.restore = timeline_restore,
	.describe = timeline_describe,
	.wanted_height = wanted_height,
	.move = move,
	.open = open_line,
	.mouse = use_mouse,
	.offer_state = timeline_offer_state,
	.offer_thread = timeline_offer_thread,
	.reveal_thread = timeline_reveal_thread,
	.await_state = timeline_await_state,
	.reveal_state = timeline_reveal_state,
	.is_busy = is_busy,
};
