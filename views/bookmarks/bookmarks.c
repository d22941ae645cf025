/* The list of bookmarks. The note of the current one is shown in full below it. */
#include "views/bookmarks/bookmarks.h"

#include <string.h>

#include "ui/text.h"

enum {
	SHORTEST_NAME = 8,
	KIND_WIDTH = 5,
	LENGTH_WIDTH = 9,
	WIDTH_FOR_KIND = 72,
};

static View *create(G_GNUC_UNUSED Browser *browser)
{
	return (View *)g_new0(BookmarkList, 1);
}

static void destroy(View *view)
{
	g_free(((BookmarkList *)view)->current_name);
	g_free(view);
}

void bookmark_list_pick(View *view, const char *name)
{
	BookmarkList *list = (BookmarkList *)view;
	char *copy = g_strdup(name);
	g_free(list->current_name);
	list->current_name = copy;
}

static int count_of(const TwBookmarks *bookmarks)
{
	return (int)tw_bookmarks_count(bookmarks);
}

/* The bookmarks as they are now, with the current row found among them. */
static const TwBookmarks *refresh(BookmarkList *list)
{
	const TwBookmarks *bookmarks = tw_workspace_bookmarks(browser_workspace(list->base.browser));
	for (int i = 0; list->current_name && i < count_of(bookmarks); i++) {
		if (strcmp(tw_bookmark_name(tw_bookmarks_get(bookmarks, (size_t)i)), list->current_name) == 0)
			list->scroller.current = i;
	}
	list->scroller.current = CLAMP(list->scroller.current, 0, MAX(count_of(bookmarks) - 1, 0));
	return bookmarks;
}

static const TwBookmark *current_of(const BookmarkList *list, const TwBookmarks *bookmarks)
{
	return count_of(bookmarks) > 0 ? tw_bookmarks_get(bookmarks, (size_t)list->scroller.current) : NULL;
}

const TwBookmark *bookmark_list_current(View *view)
{
	BookmarkList *list = (BookmarkList *)view;
	return current_of(list, refresh(list));
}

static char *remarks_of(const TwBookmark *bookmark)
{
	const char *note = tw_bookmark_note(bookmark);
	if (tw_bookmark_kind(bookmark) != TW_BOOKMARK_STATE)
		return g_strdup(note);
	return g_strdup_printf("%s%s%s = %s", note, *note ? "; " : "", tw_bookmark_state_key(bookmark),
	                       tw_bookmark_state_value(bookmark));
}

/* With no times to show, the event that it leads to says where a bookmark is. Returns the column after it. */
static int draw_first_event(const Browser *browser, const TwBookmark *bookmark, const Canvas *line, int x)
{
	const TwTraceset *traceset = browser_traceset(browser);
	TwPlace place;
	if (!tw_traceset_is_ready(traceset))
		return x;
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	if (tw_bookmark_place(bookmark, traceset, &place))
		tw_cursor_seek_place(cursor, place);
	else
		tw_cursor_seek(cursor, tw_bookmark_range(bookmark).begin);
	if (tw_cursor_next(cursor) != TW_STEP_OK || tw_event_notice(tw_cursor_event(cursor)))
		return x;
	return canvas_printf(line, x, 0, ROLE_EVENT_NAME, "at %s",
	                     tw_event_type_name(tw_event_type(tw_cursor_event(cursor))));
}

static void draw_row(const Browser *browser, const TwBookmark *bookmark, int name_width, const Canvas *line)
{
	static const char *const kinds[] = { [TW_BOOKMARK_TIME] = "time",
		                                 [TW_BOOKMARK_RANGE] = "range",
		                                 [TW_BOOKMARK_EVENT] = "event",
		                                 [TW_BOOKMARK_STATE] = "state" };
	const TwRange range = tw_bookmark_range(bookmark);
	g_autofree char *remarks = remarks_of(bookmark);
	canvas_text_within(line, 1, 0, name_width, ROLE_BOOKMARK, tw_bookmark_name(bookmark));
	int x = name_width + 3;
	if (browser_has_clock(browser)) {
		const TwZone zone = tw_workspace_zone(browser_workspace(browser));
		x = canvas_printf(
			line, x, 0, ROLE_TIME, "%-18s",
			range.begin == TW_TIME_MIN ? "start" : tw_format_time(range.begin, TW_TIME_OF_DAY, zone).text);
		x += LENGTH_WIDTH + 1;
		if (range.begin == TW_TIME_MIN || range.end == TW_TIME_MAX)
			canvas_text_right(line, x, 0, ROLE_FAINT, "unbounded");
		else if (range.end > range.begin)
			canvas_text_right(
				line, x, 0, ROLE_NUMBER,
				tw_format_duration(tw_time_between(range.begin, range.end), browser_charset(browser)).text);
		x += 2;
	}
	if (line->width >= WIDTH_FOR_KIND || !browser_has_clock(browser)) {
		canvas_text(line, x, 0, ROLE_FAINT, kinds[tw_bookmark_kind(bookmark)]);
		x += KIND_WIDTH + 2;
	}
	if (!browser_has_clock(browser))
		x = draw_first_event(browser, bookmark, line, x) + 2;
	canvas_text_within(line, x, 0, line->width - x, ROLE_TEXT, remarks);
}

/* Returns the rows left above it. */
static int draw_remarks(const Browser *browser, const TwBookmark *bookmark, const Canvas *canvas)
{
	g_autofree char *remarks = remarks_of(bookmark);
	g_auto(GStrv) lines = text_wrap(remarks, canvas->width - 2, browser_charset(browser));
	const int count = MIN((int)g_strv_length(lines), canvas->height / 2 - 1);
	if (count <= 0)
		return canvas->height;
	const int top = canvas->height - count;
	canvas_fill(canvas, (Rect){ 0, top - 1, canvas->width, 1 }, ROLE_BORDER, canvas_glyph(canvas, "┄", "."));
	for (int i = 0; i < count; i++)
		canvas_text(canvas, 1, top + i, ROLE_TEXT, lines[i]);
	return top - 1;
}

static void draw(View *view, const Canvas *canvas)
{
	BookmarkList *list = (BookmarkList *)view;
	const TwBookmarks *bookmarks = refresh(list);
	const int count = count_of(bookmarks);
	if (count == 0) {
		g_autofree char *key = browser_key_for(view->browser, view, "mark");
		g_autofree char *text =
			g_strdup_printf("No bookmarks yet. %s marks the current event or the selected range.", key);
		canvas_placeholder(canvas, text);
		return;
	}
	const int height = draw_remarks(view->browser, current_of(list, bookmarks), canvas);
	scroller_fit(&list->scroller, count, height);
	int name_width = SHORTEST_NAME;
	for (int i = 0; i < count; i++)
		name_width =
			MAX(name_width, canvas_measure(canvas, tw_bookmark_name(tw_bookmarks_get(bookmarks, (size_t)i))));
	name_width = MIN(name_width, MAX(canvas->width * 2 / 5, SHORTEST_NAME));
	for (int y = 0; y < height && list->scroller.top + y < count; y++) {
		const Canvas line = canvas_part(canvas, (Rect){ 0, y, canvas->width, 1 });
		draw_row(view->browser, tw_bookmarks_get(bookmarks, (size_t)list->scroller.top + (size_t)y),
		         name_width, &line);
	}
	const int y = list->scroller.current - list->scroller.top;
	canvas_text(canvas, 0, y, ROLE_CURSOR, ">");
	canvas_overlay(canvas, (Rect){ 0, y, canvas->width, 1 }, view_row_overlay(view));
}

static void describe(View *view, G_GNUC_UNUSED GString *title, GString *aside)
{
	BookmarkList *list = (BookmarkList *)view;
	const int count = count_of(refresh(list));
	if (count > 0)
		g_string_printf(aside, "%d of %d", list->scroller.current + 1, count);
}

static void pick_current(BookmarkList *list, const TwBookmarks *bookmarks)
{
	if (count_of(bookmarks) > 0)
		bookmark_list_pick(&list->base, tw_bookmark_name(current_of(list, bookmarks)));
}

static void move(View *view, Move how)
{
	BookmarkList *list = (BookmarkList *)view;
	const TwBookmarks *bookmarks = refresh(list);
	scroller_move(&list->scroller, how, count_of(bookmarks), view->height);
	pick_current(list, bookmarks);
}

static bool jump(View *view, G_GNUC_UNUSED GError **error)
{
	const TwBookmark *bookmark = bookmark_list_current(view);
	if (bookmark) {
		browser_jump_to_bookmark(view->browser, tw_bookmark_name(bookmark));
		browser_toggle(view->browser, view);
	}
	return true;
}

static void use_mouse(View *view, const Mouse *mouse)
{
	BookmarkList *list = (BookmarkList *)view;
	const TwBookmarks *bookmarks = refresh(list);
	const bool is_on_row = scroller_mouse(&list->scroller, mouse, count_of(bookmarks), view->height);
	pick_current(list, bookmarks);
	if (is_on_row && mouse->action == MOUSE_DOUBLE_CLICK)
		jump(view, NULL);
}

const ViewType bookmarks_view = {
	.name = "bookmarks",
	.title = "Bookmarks",
	.slot = SLOT_LIST,
	.commands = bookmark_commands,
	.hints = "open=jump,rename-bookmark=rename,edit-note=note,delete-bookmark=delete",
	.create = create,
	.free = destroy,
	.draw = draw,
	.describe = describe,
	.move = move,
	.open = jump,
	.mouse = use_mouse,
	.advise = bookmark_advise,
};
