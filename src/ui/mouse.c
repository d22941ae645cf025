/* Handing mouse actions to the view under the pointer. */
#include "ui/internal.h"

static void deliver(View *view, Rect area, Mouse mouse)
{
	mouse.x -= area.x;
	mouse.y -= area.y;
	mouse.press_x -= area.x;
	mouse.press_y -= area.y;
	if (view->type->mouse) {
		view->type->mouse(view, &mouse);
	} else if (view->type->move && (mouse.action == MOUSE_WHEEL_UP || mouse.action == MOUSE_WHEEL_DOWN)) {
		for (int i = 0; i < MOUSE_WHEEL_STEP; i++)
			view->type->move(view, mouse.action == MOUSE_WHEEL_UP ? MOVE_UP : MOVE_DOWN);
	}
}

static void continue_drag(Dispatch *dispatch, Mouse mouse)
{
	View *view = dispatch->dragged_view;
	mouse.press_x = dispatch->press_x;
	mouse.press_y = dispatch->press_y;
	if (mouse.action == MOUSE_RELEASE)
		dispatch->dragged_view = NULL;
	if (view)
		deliver(view, dispatch->dragged_area, mouse);
}

static void act_on_pane(Browser *browser, Slot slot, Mouse mouse)
{
	Dispatch *dispatch = &browser->dispatch;
	View *view = browser->panes.shown[slot];
	const Rect area = browser->panes.layout.panes[slot];
	mouse.press_x = mouse.x;
	mouse.press_y = mouse.y;
	if (mouse.action == MOUSE_PRESS) {
		dispatch->dragged_view = view;
		dispatch->dragged_area = area;
		dispatch->press_x = mouse.x;
		dispatch->press_y = mouse.y;
	}
	deliver(view, area, mouse);
}

void mouse_dispatch(Browser *browser, Mouse mouse)
{
	const Layout *layout = &browser->panes.layout;
	panes_update(browser);
	if (mouse.action == MOUSE_DRAG || mouse.action == MOUSE_RELEASE) {
		continue_drag(&browser->dispatch, mouse);
		return;
	}
	for (Slot slot = SLOT_STRIP; slot < SLOT_COUNT; slot++) {
		const bool on_pane = rect_holds(layout->panes[slot], mouse.x, mouse.y);
		if (!browser->panes.shown[slot] || !(on_pane || rect_holds(layout->titles[slot], mouse.x, mouse.y)))
			continue;
		if (mouse.action == MOUSE_PRESS && slot != browser->panes.request.focus)
			browser_focus_slot(browser, slot);
		if (on_pane)
			act_on_pane(browser, slot, mouse);
		else if (mouse.action == MOUSE_DOUBLE_CLICK)
			browser->panes.request.maximised = !browser->panes.request.maximised;
		return;
	}
}
