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
	uint64_t loaded_version;
	int current;
	int wanted_row; /* Where the cursor's event will be once the rows above it are found. */
	/* Where the step that is being taken puts it. A step may have to wait for its rows. */
	bool is_stepping;
	int stepped_row;
	bool keeps_row; /* The rows were dropped under the user's eyes, and are to come back where they were. */
	int scroll;
	ExtraColumns extras;
} Events;

static View *create(G_GNUC_UNUSED Browser *browser)
{
	Events *events = g_new0(Events, 1);
	extra_columns_start(&events->extras);
	return &events->base;
}

static void release(View *view)
{
	Events *events = (Events *)view;
	g_clear_pointer(&events->rows, g_array_unref);
	extra_columns_release(&events->extras);
}

static void renew(View *view)
{
	Events *events = (Events *)view;
	events->keeps_row |= events->rows && events->rows->len > 0;
	events->wanted_row = MAX(events->wanted_row, events->current);
	release(view);
}

static void destroy(View *view)
{
	release(view);
	extra_columns_clear(&((Events *)view)->extras);
	g_free(view);
}

static void save(View *view, TwPosition *position)
{
	extra_columns_save(&((Events *)view)->extras, position);
}

static void restore(View *view, const TwPosition *position)
{
	extra_columns_restore(&((Events *)view)->extras, view->browser, position);
}

static void load_at(Events *events, int row)
{
	const View *view = &events->base;
	g_autoptr(GArray) old = events->rows;
	events->wanted_row = row;
	events->current = row;
	events->rows = event_rows_load(view->browser, view->height, &events->current, old);
	events->loaded_height = view->height;
	events->loaded_version = browser_list_version(view->browser);
}

/* Puts the cursor's event on `row`, or as near as leaves some rows on both sides of it. */
static void load(Events *events, int row)
{
	const int height = events->base.height;
	const int margin = MIN(height / 4, MOST_MARGIN_ROWS);
	load_at(events, CLAMP(row, margin, height - 1 - margin));
}

static void update(View *view)
{
	Events *events = (Events *)view;
	const Browser *browser = view->browser;
	const TwEvent *event = browser_event(browser);
	const int row = event ? event_rows_find(events->rows, tw_event_place(event)) : -1;
	const bool has_moved = row != events->current;
	const bool is_resized = events->loaded_height != view->height;
	const bool is_stale = events->loaded_version != browser_list_version(browser);
	if (browser_is_following(browser) && (has_moved || is_resized || is_stale))
		load_at(events, view->height - 1);
	else if (events->keeps_row)
		load_at(events, MIN(events->wanted_row, view->height - 1));
	else if (is_resized || (row < 0 && !events->is_stepping))
		load(events, view->height / 3);
	else if (has_moved)
		load(events, events->is_stepping ? events->stepped_row : row);
	else if (is_stale)
		/* If the end of the list had pushed the cursor down, new rows must not lift it again. */
		load_at(events, MAX(events->wanted_row, events->current));
	events->keeps_row &= !event;
	events->is_stepping &= browser_is_waiting(browser);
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

static void draw_absence(const View *view, ListStatus status, const Canvas *canvas)
{
	const Browser *browser = view->browser;
	g_autofree char *edit = browser_key_for(browser, view, "edit-filter");
	g_autofree char *down = browser_key_for(browser, view, "down");
	g_autoptr(GString) text = g_string_new(NULL);
	if (browser_awaited(browser))
		g_string_append(text, browser_awaited(browser));
	else if (status == LIST_NEEDS_STATES)
		g_string_append(text, "The filter needs the states, which are being built.");
	else if (status == LIST_FILLING)
		g_string_append(text, "Looking for the first match.");
	else if (status == LIST_STOPPED)
		g_string_printf(text, "Stopped before any match was found. %s carries on.", down);
	else if (tw_cursor_event(browser_cursor(browser)))
		g_string_append(text, browser_is_live(browser) ? "No event matches yet." : "No event matches.");
	else
		g_string_append(
			text, "No events were recorded. Enable some, and start the tracer before the program runs.");
	if (*browser_filter_text(browser) && status != LIST_NEEDS_STATES && status != LIST_FILLING)
		g_string_append_printf(text, " %s changes the filter, and :filter alone clears it.", edit);
	if (browser_hidden_type_count(browser) > 0)
		g_string_append(text, " :show-all-types brings the hidden types back.");
	canvas_placeholder(canvas, text->str);
}

static void draw(View *view, const Canvas *canvas)
{
	Events *events = (Events *)view;
	double progress = 0;
	const ListStatus status = browser_list_status(view->browser, &progress);
	const int count = (int)events->rows->len;
	if (count == 0 || status == LIST_WITHOUT_MATCHES) {
		const Canvas below = canvas_part(canvas, (Rect){ 0, count, canvas->width, canvas->height - count });
		draw_absence(view, status, &below);
	}
	if (count == 0)
		return;
	event_rows_draw(events->rows, view->browser, &events->extras, canvas, events->scroll);
	draw_gutter(events, canvas);
	canvas_overlay(canvas, (Rect){ 0, events->current, canvas->width, 1 }, view_row_overlay(view));
}

static void describe(View *view, GString *title, GString *aside)
{
	const Events *events = (const Events *)view;
	g_autofree char *found = browser_describe_search(view->browser);
	g_autofree char *columns = extra_columns_describe(&events->extras);
	double progress = 0;
	const ListStatus status = browser_list_status(view->browser, &progress);
	if (status == LIST_WITHOUT_MATCHES && events->rows->len > 0)
		g_string_append(title, ": none match; :filter alone clears");
	else if (*columns)
		g_string_append_printf(title, " with %s", columns);
	if (status == LIST_FILLING)
		g_string_printf(aside, "looking %d%%, Esc stops", (int)(progress * 100));
	else if (status == LIST_NEEDS_STATES)
		g_string_printf(aside, "waiting for states %d%%", (int)(progress * 100));
	else if (status == LIST_STOPPED)
		g_string_append(aside, "stopped; moving carries on");
	else if (events->scroll > 0)
		g_string_printf(aside, "from column %d", events->scroll + 1);
	else if (found)
		g_string_printf(aside, "search: %s", found);
}

static int scroll_step(const View *view)
{
	return CLAMP(view->width / 4, 1, SCROLL_COLUMNS);
}

static void scroll_right(Events *events)
{
	const View *view = &events->base;
	g_autoptr(Canvas) trial =
		canvas_new(view->width, view->height, browser_charset(view->browser) == TW_CHARSET_UTF8);
	const int hidden = event_rows_draw(events->rows, view->browser, &events->extras, trial, events->scroll);
	events->scroll += hidden > 0 ? scroll_step(view) : 0;
}

static void step_to_row(Events *events, int count, int row)
{
	events->is_stepping = true;
	events->stepped_row = row;
	browser_step(events->base.browser, count);
}

/* Moves the list under the cursor, which stays on its row. */
static void slide(Events *events, int count)
{
	step_to_row(events, count, events->current);
}

static void move(View *view, Move how)
{
	Events *events = (Events *)view;
	const int page = MAX(view->height - 1, 1);
	const int step = how == MOVE_UP ? -1 : 1;
	switch (how) {
	case MOVE_UP:
	case MOVE_DOWN:
		step_to_row(events, step, events->current + step);
		break;
	case MOVE_PAGE_UP:
	case MOVE_PAGE_DOWN:
		slide(events, how == MOVE_PAGE_UP ? -page : page);
		break;
	case MOVE_LEFT:
		events->scroll = MAX(events->scroll - scroll_step(view), 0);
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
		browser_step(view->browser, mouse->y - events->current);
		load_at(events, mouse->y);
	} else if (mouse->action == MOUSE_DRAG && mouse->y != mouse->press_y) {
		browser_select(view->browser, time_of_row(events, mouse->press_y), time_of_row(events, mouse->y));
	} else if (mouse->action == MOUSE_DOUBLE_CLICK) {
		open_fields(view, NULL);
	}
}

static bool toggle_column(const Call *call, GError **error)
{
	return extra_columns_toggle(&((Events *)call->view)->extras, call->browser, call->argument, error);
}

static const Command commands[] = {
	{ "column", "EXPR", "Add a column to the list, or remove it", toggle_column, NULL },
	{ 0 },
};

const ViewType events_view = {
	.name = "events",
	.title = "Events",
	.slot = SLOT_LIST,
	.commands = commands,
	.create = create,
	.free = destroy,
	.update = update,
	.draw = draw,
	.release = release,
	.renew = renew,
	.save = save,
	.restore = restore,
	.describe = describe,
	.move = move,
	.open = open_fields,
	.mouse = use_mouse,
};
