/* The merged list of events. It remembers on which row the cursor's event is, and loads the rest around that.
 */
#include "views/events/rows.h"

enum {
	SCROLL_COLUMNS = 16,
	MOST_MARGIN_ROWS = 3,
};

typedef struct {
	View base;
	GArray *rows; /* NULL if they must be loaded again. */
	int loaded_height;
	int current;
	int scroll;
} Events;

static View *create(G_GNUC_UNUSED Browser *browser)
{
	return (View *)g_new0(Events, 1);
}

static void release(View *view)
{
	g_clear_pointer(&((Events *)view)->rows, g_array_unref);
}

static void destroy(View *view)
{
	release(view);
	g_free(view);
}

/* Puts the cursor's event on `row`, or as near as leaves some rows on both sides of it. */
static void load(Events *events, int row)
{
	const int height = events->base.height;
	const int margin = MIN(height / 4, MOST_MARGIN_ROWS);
	g_autoptr(GArray) old = events->rows;
	events->current = CLAMP(row, margin, height - 1 - margin);
	events->rows = event_rows_load(events->base.browser, height, &events->current, old);
	events->loaded_height = height;
}

static void update(View *view)
{
	Events *events = (Events *)view;
	const TwEvent *event = browser_event(view->browser);
	const int row = event ? event_rows_find(events->rows, tw_event_place(event)) : -1;
	if (row < 0 || events->loaded_height != view->height)
		load(events, view->height / 3);
	else if (row != events->current)
		load(events, row);
}

static bool is_bookmarked(const TwBookmarks *bookmarks, TwTime time)
{
	for (size_t i = 0; i < tw_bookmarks_count(bookmarks); i++) {
		if (tw_bookmark_range(tw_bookmarks_get(bookmarks, i)).begin == time)
			return true;
	}
	return false;
}

static void draw_gutter(const Events *events, const Canvas *canvas)
{
	const Browser *browser = events->base.browser;
	const TwBookmarks *bookmarks = tw_workspace_bookmarks(browser_workspace(browser));
	TwRange selection;
	const bool has_selection = browser_selection(browser, &selection);
	for (int y = 0; y < (int)events->rows->len; y++) {
		const TwTime time = tw_event_sort_time(g_array_index(events->rows, EventRow, y).event);
		const bool is_marked = is_bookmarked(bookmarks, time);
		if (y == events->current)
			canvas_text(canvas, 0, y, is_marked ? ROLE_BOOKMARK : ROLE_CURSOR, ">");
		else if (is_marked)
			canvas_text(canvas, 0, y, ROLE_BOOKMARK, canvas_glyph(canvas, "▾", "v"));
		if (has_selection && time >= selection.begin && time <= selection.end)
			canvas_overlay(canvas, (Rect){ 0, y, 1, 1 }, ROLE_SELECTION);
	}
}

static void draw(View *view, const Canvas *canvas)
{
	Events *events = (Events *)view;
	if (events->rows->len == 0) {
		canvas_placeholder(
			canvas, "No events were recorded. Enable some, and start the tracer before the program runs.");
		return;
	}
	event_rows_draw(events->rows, view->browser, canvas, events->scroll);
	draw_gutter(events, canvas);
	canvas_overlay(canvas, (Rect){ 0, events->current, canvas->width, 1 }, view_row_overlay(view));
}

static void describe(View *view, G_GNUC_UNUSED GString *title, GString *aside)
{
	const Events *events = (const Events *)view;
	if (events->scroll > 0)
		g_string_printf(aside, "from column %d", events->scroll + 1);
}

static void scroll_right(Events *events)
{
	const View *view = &events->base;
	g_autoptr(Canvas) trial =
		canvas_new(view->width, view->height, browser_charset(view->browser) == TW_CHARSET_UTF8);
	const int hidden = event_rows_draw(events->rows, view->browser, trial, events->scroll);
	events->scroll += hidden > 0 ? MIN(SCROLL_COLUMNS, MAX(view->width / 4, 1)) : 0;
}

/* Moves the list under the cursor, which stays on its row. */
static void slide(Events *events, int count)
{
	browser_step(events->base.browser, count);
	load(events, events->current);
}

static void move(View *view, Move how)
{
	Events *events = (Events *)view;
	const int page = MAX(view->height - 1, 1);
	const int step = how == MOVE_UP ? -1 : 1;
	switch (how) {
	case MOVE_UP:
	case MOVE_DOWN:
		load(events, events->current + browser_step(view->browser, step));
		break;
	case MOVE_PAGE_UP:
	case MOVE_PAGE_DOWN:
		slide(events, how == MOVE_PAGE_UP ? -page : page);
		break;
	case MOVE_LEFT:
		events->scroll = MAX(events->scroll - MIN(SCROLL_COLUMNS, MAX(view->width / 4, 1)), 0);
		break;
	case MOVE_RIGHT:
		scroll_right(events);
		break;
	case MOVE_FIRST:
		browser_jump_to_start(view->browser);
		break;
	case MOVE_LAST:
		browser_jump_to_end(view->browser);
		break;
	}
}

static bool open_fields(View *view, G_GNUC_UNUSED GError **error)
{
	browser_focus_slot(view->browser, SLOT_SIDE);
	return true;
}

static TwTime time_of_row(const Events *events, int y)
{
	return tw_event_sort_time(
		g_array_index(events->rows, EventRow, CLAMP(y, 0, (int)events->rows->len - 1)).event);
}

static void use_mouse(View *view, const Mouse *mouse)
{
	Events *events = (Events *)view;
	if (events->rows->len == 0)
		return;
	if (mouse->action == MOUSE_WHEEL_UP || mouse->action == MOUSE_WHEEL_DOWN) {
		slide(events, mouse->action == MOUSE_WHEEL_UP ? -MOUSE_WHEEL_STEP : MOUSE_WHEEL_STEP);
	} else if (mouse->action == MOUSE_PRESS && mouse->y < (int)events->rows->len) {
		/* The rows stay where they are, under the pointer. */
		events->current += browser_step(view->browser, mouse->y - events->current);
	} else if (mouse->action == MOUSE_DRAG && mouse->y != mouse->press_y) {
		browser_select(view->browser, time_of_row(events, mouse->press_y), time_of_row(events, mouse->y));
	} else if (mouse->action == MOUSE_DOUBLE_CLICK) {
		open_fields(view, NULL);
	}
}

const ViewType events_view = {
	.name = "events",
	.title = "Events",
	.slot = SLOT_LIST,
	.create = create,
	.free = destroy,
	.update = update,
	.draw = draw,
	.release = release,
	.describe = describe,
	.move = move,
	.open = open_fields,
	.mouse = use_mouse,
};
