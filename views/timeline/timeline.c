/* The timeline as the browser sees it: its title, moving through it, and the mouse. */
#include "views/timeline/timeline.h"

#include "base/quantity.h"
#include "ui/scale.h"
#include "views/timeline/commands.h"
#include "views/timeline/draw.h"
#include "views/timeline/threads.h"

#define WHEEL_LINES 3
#define WHEEL_ZOOM 1.5
#define PLACEHOLDER_LINES 2

static View *create(Browser *browser)
{
	Timeline *timeline = g_new0(Timeline, 1);
	timeline->groups = tw_row_groups_for(browser_traceset(browser));
	timeline->pages = g_new0(Page, timeline->groups->len);
	timeline->listed = g_ptr_array_new();
	timeline->lines = g_array_new(false, false, sizeof(Line));
	return &timeline->view;
}

static void free_timeline(View *view)
{
	Timeline *timeline = (Timeline *)view;
	timeline_release(timeline);
	for (guint i = 0; i < timeline->groups->len; i++)
		g_free(timeline->pages[i].chosen);
	g_free(timeline->pages);
	g_array_unref(timeline->lines);
	g_ptr_array_unref(timeline->listed);
	g_ptr_array_unref(timeline->groups);
	g_free(timeline);
}

static void update(View *view)
{
	timeline_update((Timeline *)view);
}

static void draw(View *view, const Canvas *canvas)
{
	timeline_draw((Timeline *)view, canvas);
}

static void release(View *view)
{
	timeline_release((Timeline *)view);
}

static char *row_setting(const Timeline *timeline, guint index)
{
	const TwRowGroup *group = timeline->groups->pdata[index];
	return g_strconcat("timeline.row.", group->folder, NULL);
}

static void save(View *view, TwPosition *position)
{
	const Timeline *timeline = (Timeline *)view;
	for (guint i = 0; i < timeline->groups->len; i++) {
		g_autofree char *setting = row_setting(timeline, i);
		if (timeline->pages[i].chosen)
			tw_position_set_setting(position, setting, timeline->pages[i].chosen);
		if (i == timeline->group_index)
			tw_position_set_setting(position, "timeline.rows", timeline_group(timeline)->folder);
	}
	tw_position_set_setting(position, "timeline.idle-rows", timeline->hides_idle_rows ? "hidden" : "shown");
}

static void restore(View *view, const TwPosition *position)
{
	Timeline *timeline = (Timeline *)view;
	for (guint i = 0; i < timeline->groups->len; i++) {
		const TwRowGroup *group = timeline->groups->pdata[i];
		g_autofree char *setting = row_setting(timeline, i);
		g_free(timeline->pages[i].chosen);
		timeline->pages[i].chosen = g_strdup(tw_position_setting(position, setting));
		if (g_strcmp0(tw_position_setting(position, "timeline.rows"), group->folder) == 0)
			timeline->group_index = i;
	}
	timeline->hides_idle_rows = g_strcmp0(tw_position_setting(position, "timeline.idle-rows"), "hidden") == 0;
	timeline_release(timeline);
}

/* "worker-2 blocked for 310.1 ms (futex)". */
static void describe_state(const Timeline *timeline, const TwInterval *interval, GString *text)
{
	const TwValueStyle *style = tw_row_group_style(timeline_group(timeline), &interval->value);
	const TwKey *row = timeline_row(timeline, timeline->current);
	const TwTime time = browser_time(timeline->view.browser);
	g_autofree char *name =
		tw_row_name(timeline_rows(timeline), row, browser_window(timeline->view.browser).end);
	if (!style) {
		g_string_append_printf(text, "%s %s", name, interval->begin == TW_TIME_MIN ? "not seen yet" : "gone");
		return;
	}
	const TwRange range = timeline_interval_range(timeline, interval);
	g_string_append_printf(
		text, "%s %s for %s%s", name, style->word, range.end < interval->end ? "over " : "",
		tw_format_duration(tw_time_between(range.begin, range.end), browser_charset(timeline->view.browser))
			.text);
	TwInterval span;
	g_autofree char *detail = tw_row_detail(timeline_rows(timeline), row, time, &span);
	if (detail)
		g_string_append_printf(text, " (%s)", detail);
}

static void describe(View *view, GString *title, GString *aside)
{
	const Timeline *timeline = (Timeline *)view;
	if (timeline->groups->len == 0)
		return;
	g_string_append_printf(title, ": %s%s", timeline->hides_idle_rows ? "active " : "",
	                       timeline_group(timeline)->title);
	TwInterval interval;
	if (timeline_interval(timeline, &interval)) {
		g_string_append(title, browser_charset(view->browser) == TW_CHARSET_UTF8 ? " · " : " - ");
		describe_state(timeline, &interval, title);
	}
	const TwRange window = browser_window(view->browser);
	g_string_append_printf(
		aside, "%s across",
		tw_format_duration(tw_time_between(window.begin, window.end), browser_charset(view->browser)).text);
}

/* The pane does not change size while rows are being found, or as they are hidden. */
static int wanted_height(View *view)
{
	const Timeline *timeline = (Timeline *)view;
	if (timeline->groups->len == 0)
		return PLACEHOLDER_LINES;
	if (!timeline->states || !timeline_is_complete(timeline))
		return INT_MAX / 2;
	return (int)tw_rows_count(timeline_rows(timeline)) + LINES_BESIDE_ROWS;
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
	const int lines = pages * timeline_layout(timeline).tracks.height;
	timeline->top += lines;
	timeline_choose(timeline, timeline->current + lines);
}

static void move(View *view, Move where)
{
	Timeline *timeline = (Timeline *)view;
	switch (where) {
	case MOVE_UP:
	case MOVE_DOWN:
		timeline_choose(timeline, timeline->current + (where == MOVE_UP ? -1 : 1));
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
		timeline_choose(timeline, where == MOVE_FIRST ? 0 : (int)timeline->listed->len - 1);
		break;
	}
}

static bool open_state(View *view, GError **error)
{
	return timeline_zoom_to_state((Timeline *)view, error);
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
		timeline_scroll(timeline, is_up ? -WHEEL_LINES : WHEEL_LINES);
}

static void use_mouse(View *view, const Mouse *mouse)
{
	Timeline *timeline = (Timeline *)view;
	const Rect tracks = timeline_layout(timeline).tracks;
	const int line = mouse->y - tracks.y;
	const bool is_on_row = line >= 0 && line < tracks.height && timeline_row(timeline, timeline->top + line);
	if (timeline->listed->len == 0)
		return;
	if (mouse->action == MOUSE_WHEEL_UP || mouse->action == MOUSE_WHEEL_DOWN) {
		turn_wheel(timeline, mouse);
	} else if (mouse->action == MOUSE_PRESS) {
		if (is_on_row)
			timeline_choose(timeline, timeline->top + line);
		if (mouse->x >= tracks.x)
			browser_move_to(view->browser, time_under(timeline, mouse->x));
	} else if (mouse->action == MOUSE_DOUBLE_CLICK && is_on_row && mouse->x >= tracks.x) {
		timeline_select_state(timeline, NULL);
	} else if (mouse->action == MOUSE_DRAG && mouse->press_x >= tracks.x && mouse->x != mouse->press_x) {
		browser_move_to(view->browser, time_under(timeline, mouse->x));
		browser_select(view->browser, time_under(timeline, mouse->press_x), time_under(timeline, mouse->x));
	}
}

static bool offer_state(View *view, StateOffer *offer)
{
	const Timeline *timeline = (Timeline *)view;
	TwInterval interval;
	if (!timeline_interval(timeline, &interval))
		return false;
	const TwValueStyle *style = tw_row_group_style(timeline_group(timeline), &interval.value);
	if (!style || (interval.end == TW_TIME_MAX && !timeline_is_complete(timeline)))
		return false;
	offer->key = tw_states_key_name(timeline->states, timeline_row(timeline, timeline->current));
	offer->value = g_strdup(style->value);
	offer->range = timeline_interval_range(timeline, &interval);
	return true;
}

const ViewType timeline_view = {
	.name = "timeline",
	.title = "Timeline",
	.slot = SLOT_TOP,
	.commands = timeline_commands,
	.hints = "zoom-in=zoom,next-change=change,why=why,follow-thread=follow,find-row=find,next-rows=rows,"
			 "toggle-idle-rows=hide idle",
	.create = create,
	.free = free_timeline,
	.update = update,
	.draw = draw,
	.release = release,
	.save = save,
	.restore = restore,
	.describe = describe,
	.wanted_height = wanted_height,
	.move = move,
	.open = open_state,
	.mouse = use_mouse,
	.offer_state = offer_state,
	.offer_thread = timeline_offer_thread,
	.reveal_thread = timeline_reveal_thread,
	.await_state = timeline_await_state,
	.reveal_state = timeline_reveal_state,
};
