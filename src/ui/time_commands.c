/* Commands on the cursor, the window and the selection. */
#include "ui/internal.h"

#include "ui/fail.h"

#define ZOOM_FACTOR 2.0
#define PAN_FRACTION 0.25

static bool run_goto(const Call *call, GError **error)
{
	const TwTime cursor = browser_time(call->browser);
	return jump_to_text(call->browser, call->argument, &cursor, error);
}

static void complete_goto(const Call *call, GPtrArray *candidates)
{
	const TwBookmarks *bookmarks = tw_workspace_bookmarks(call->browser->workspace);
	g_ptr_array_add(candidates, g_strdup("start"));
	g_ptr_array_add(candidates, g_strdup("end"));
	for (size_t i = 0; i < tw_bookmarks_count(bookmarks); i++)
		g_ptr_array_add(candidates, g_strconcat("@", tw_bookmark_name(tw_bookmarks_get(bookmarks, i)), NULL));
}

static bool run_back(const Call *call, G_GNUC_UNUSED GError **error)
{
	const Navigation *navigation = &call->browser->navigation;
	if (!navigation_travel(call->browser, navigation->back, navigation->forward))
		browser_say(call->browser, MESSAGE_INFO, "No earlier jump to go back from");
	return true;
}

static bool run_forward(const Call *call, G_GNUC_UNUSED GError **error)
{
	const Navigation *navigation = &call->browser->navigation;
	if (!navigation_travel(call->browser, navigation->forward, navigation->back))
		browser_say(call->browser, MESSAGE_INFO, "No later jump to go forward to");
	return true;
}

static bool run_zoom_in(const Call *call, G_GNUC_UNUSED GError **error)
{
	browser_zoom(call->browser, 1 / ZOOM_FACTOR, browser_time(call->browser));
	return true;
}

static bool run_zoom_out(const Call *call, G_GNUC_UNUSED GError **error)
{
	browser_zoom(call->browser, ZOOM_FACTOR, browser_time(call->browser));
	return true;
}

/* A cursor that would be left behind comes along, so that the other panes show what the window does. */
static bool pan(Browser *browser, double fraction)
{
	if (!browser->navigation.is_zoomed) {
		g_autofree char *key = browser_key_for(browser, browser_focused_view(browser), "zoom-in");
		browser_say(browser, MESSAGE_INFO, "The whole trace is in view; %s zooms in", key);
		return true;
	}
	browser_pan(browser, fraction);
	const TwRange window = browser_window(browser);
	if (browser_time(browser) < window.begin || browser_time(browser) > window.end)
		browser_move_to(browser, window.begin + tw_time_between(window.begin, window.end) / 2);
	return true;
}

static bool run_pan_left(const Call *call, G_GNUC_UNUSED GError **error)
{
	return pan(call->browser, -PAN_FRACTION);
}

static bool run_pan_right(const Call *call, G_GNUC_UNUSED GError **error)
{
	return pan(call->browser, PAN_FRACTION);
}

static bool run_zoom_to_all(const Call *call, G_GNUC_UNUSED GError **error)
{
	browser_remember_place(call->browser);
	call->browser->navigation.is_zoomed = false;
	return true;
}

static bool run_zoom_to_selection(const Call *call, GError **error)
{
	Browser *browser = call->browser;
	TwRange selection;
	if (!browser_selection(browser, &selection)) {
		g_autofree char *key = browser_key_for(browser, call->view, "select");
		return fail(error, "nothing is selected; %s starts a selection", key);
	}
	browser_remember_place(browser);
	browser->navigation.is_selecting = false;
	if (browser_time(browser) < selection.begin || browser_time(browser) > selection.end)
		browser_move_to(browser, selection.begin);
	browser_zoom_to(browser, selection);
	return true;
}

static bool run_select(const Call *call, G_GNUC_UNUSED GError **error)
{
	Navigation *navigation = &call->browser->navigation;
	if (navigation->is_selecting) {
		navigation->is_selecting = false;
		navigation->has_selection = navigation->selection.end > navigation->selection.begin;
		return true;
	}
	g_autofree char *key = browser_key_for(call->browser, call->view, "select");
	browser_select(call->browser, navigation->time, navigation->time);
	navigation->is_selecting = true;
	navigation->selection_start = navigation->time;
	navigation->selection_traces[0] = navigation_exact_trace(call->browser);
	browser_say(call->browser, MESSAGE_INFO, "Move to the other end, then %s again", key);
	return true;
}

const Command time_commands[] = {
	{ "goto", "TIME", "Jump to 14:02:07.15, +2ms, 50%, start, end, @name or a pasted line", run_goto,
	  complete_goto },
	{ "back", NULL, "Back to before the last jump", run_back, NULL },
	{ "forward", NULL, "Forward again", run_forward, NULL },
	{ "zoom-in", NULL, "Zoom in on the cursor", run_zoom_in, NULL },
	{ "zoom-out", NULL, "Zoom out", run_zoom_out, NULL },
	{ "pan-left", NULL, "Pan to earlier times", run_pan_left, NULL },
	{ "pan-right", NULL, "Pan to later times", run_pan_right, NULL },
	{ "zoom-to-all", NULL, "Show the whole trace", run_zoom_to_all, NULL },
	{ "select", NULL, "Start or finish selecting a range", run_select, NULL },
	{ "zoom-to-selection", NULL, "Show the selected range", run_zoom_to_selection, NULL },
	{ 0 },
};
