/* Commands that arrange the panes, and those that leave the browser. */
#include "ui/internal.h"

enum {
	RESIZE_ROWS = 2
};

static bool cycle_focus(Browser *browser, int direction)
{
	const Panes *panes = &browser->panes;
	const int count = SLOT_SIDE - SLOT_TOP + 1;
	int slot = (int)panes->request.focus;
	if (slot == SLOT_FULL)
		return panes_close(browser, panes_focused(panes));
	do
		slot = SLOT_TOP + (slot - SLOT_TOP + direction + count) % count;
	while (!panes->shown[slot] || (slot == SLOT_SIDE && !panes->request.has_side));
	browser_focus_slot(browser, (Slot)slot);
	return true;
}

/* Upwards, so that the first Tab goes from the list to the timeline. */
static bool run_next_pane(const Call *call, G_GNUC_UNUSED GError **error)
{
	return cycle_focus(call->browser, -1);
}

static bool run_previous_pane(const Call *call, G_GNUC_UNUSED GError **error)
{
	return cycle_focus(call->browser, 1);
}

static bool run_view(const Call *call, GError **error)
{
	const ViewType *type = catalogue_find_view(call->browser->settings->catalogue, call->argument, error);
	if (!type)
		return false;
	View *view = browser_view(call->browser, type);
	if (view != call->view)
		browser_toggle(call->browser, view);
	return true;
}

static void complete_view(const Call *call, GPtrArray *candidates)
{
	for (const ViewType *const *type = call->browser->settings->catalogue->views; *type; type++)
		g_ptr_array_add(candidates, g_strdup((*type)->name));
}

static bool run_maximise(const Call *call, G_GNUC_UNUSED GError **error)
{
	LayoutRequest *request = &call->browser->panes.request;
	request->maximised = !request->maximised;
	return true;
}

static bool run_toggle_side(const Call *call, G_GNUC_UNUSED GError **error)
{
	LayoutRequest *request = &call->browser->panes.request;
	if (request->focus == SLOT_SIDE)
		browser_focus_slot(call->browser, SLOT_LIST);
	request->has_side = !request->has_side;
	return true;
}

/* A change that the layout cannot follow is not kept, so the opposite key acts at once. */
static bool resize_top(Panes *panes, int rows)
{
	LayoutRequest request = panes->request;
	request.top_extra_rows += rows;
	if (layout_compute(request).panes[SLOT_TOP].height != panes->layout.panes[SLOT_TOP].height)
		panes->request = request;
	return true;
}

static bool run_grow_top(const Call *call, G_GNUC_UNUSED GError **error)
{
	return resize_top(&call->browser->panes, RESIZE_ROWS);
}

static bool run_shrink_top(const Call *call, G_GNUC_UNUSED GError **error)
{
	return resize_top(&call->browser->panes, -RESIZE_ROWS);
}

static bool run_close(const Call *call, G_GNUC_UNUSED GError **error)
{
	Browser *browser = call->browser;
	if (panes_close(browser, call->view))
		return true;
	if (list_stop(browser)) {
		browser_say(browser, MESSAGE_INFO, "Stopped looking for matches");
	} else if (browser->panes.request.maximised) {
		browser->panes.request.maximised = false;
	} else if (browser->panes.request.focus == SLOT_SIDE) {
		browser_focus_slot(browser, SLOT_LIST);
	} else if (!browser->navigation.has_selection) {
		search_release(&browser->search);
	} else {
		browser->navigation.has_selection = false;
		browser->navigation.is_selecting = false;
	}
	return true;
}

static bool run_prompt(const Call *call, G_GNUC_UNUSED GError **error)
{
	browser_prompt(call->browser, "");
	return true;
}

static bool run_redraw(const Call *call, G_GNUC_UNUSED GError **error)
{
	call->browser->request = REQUEST_REDRAW;
	return true;
}

static bool run_suspend(const Call *call, G_GNUC_UNUSED GError **error)
{
	call->browser->request = REQUEST_SUSPEND;
	return true;
}

static bool run_quit(const Call *call, G_GNUC_UNUSED GError **error)
{
	call->browser->request = REQUEST_QUIT;
	return true;
}

static bool run_leave(const Call *call, GError **error)
{
	return panes_close(call->browser, call->view) || run_quit(call, error);
}

const Command pane_commands[] = {
	{ "next-pane", NULL, "Focus the next pane", run_next_pane, NULL },
	{ "previous-pane", NULL, "Focus the previous pane", run_previous_pane, NULL },
	{ "view", "NAME", "Show a view and focus it", run_view, complete_view },
	{ "maximise", NULL, "Fill the screen with this pane, or undo that", run_maximise, NULL },
	{ "toggle-side", NULL, "Hide or show the side pane", run_toggle_side, NULL },
	{ "grow-top", NULL, "Make the top pane taller", run_grow_top, NULL },
	{ "shrink-top", NULL, "Make the top pane shorter", run_shrink_top, NULL },
	{ "close", NULL, "Close this view, or else clear the selection or highlights", run_close, NULL },
	{ "prompt", NULL, "Type a command", run_prompt, NULL },
	{ "redraw", NULL, "Paint the whole screen again", run_redraw, NULL },
	{ "suspend", NULL, "Go to the shell; fg comes back", run_suspend, NULL },
	{ "leave", NULL, "Close this view, or else quit", run_leave, NULL },
	{ "quit", NULL, "End tracewalk", run_quit, NULL },
	{ 0 },
};
