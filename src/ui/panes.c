/* Which view is in which slot, and which has the focus. */
#include "ui/internal.h"

static View *first_in_slot(const Panes *panes, Slot slot)
{
	for (guint i = 0; slot != SLOT_FULL && i < panes->views->len; i++) {
		View *view = panes->views->pdata[i];
		if (view->type->slot == slot)
			return view;
	}
	return NULL;
}

static void free_view(gpointer data)
{
	View *view = data;
	view->type->free(view);
}

void panes_start(Browser *browser)
{
	Panes *panes = &browser->panes;
	panes->views = g_ptr_array_new_with_free_func(free_view);
	for (const ViewType *const *type = browser->settings->catalogue->views; *type; type++) {
		View *view = (*type)->create(browser);
		*view = (View){ .type = *type, .browser = browser, .width = 1, .height = 1 };
		g_ptr_array_add(panes->views, view);
	}
	for (Slot slot = SLOT_STRIP; slot < SLOT_COUNT; slot++)
		panes->shown[slot] = first_in_slot(panes, slot);
	panes->request = (LayoutRequest){ .width = 80, .height = 24, .focus = SLOT_LIST, .has_side = true };
	panes->previous_focus = SLOT_LIST;
}

void panes_clear(Panes *panes)
{
	g_ptr_array_unref(panes->views);
}

void browser_resize(Browser *browser, int width, int height)
{
	browser->panes.request.width = MAX(width, 1);
	browser->panes.request.height = MAX(height, 1);
}

static void update_view(View *view)
{
	if (view->type->update)
		view->type->update(view);
}

static void lay_out(Panes *panes)
{
	View *top = panes->shown[SLOT_TOP];
	panes->request.top_rows = 0;
	if (top)
		panes->request.top_rows =
			top->type->wanted_height ? top->type->wanted_height(top) : panes->request.height;
	panes->request.least_list_width = panes->shown[SLOT_LIST]->type->least_width;
	panes->layout = layout_compute(panes->request);
}

void panes_update(Browser *browser)
{
	Panes *panes = &browser->panes;
	/* How many rows the top view wants depends on what it shows. */
	if (panes->shown[SLOT_TOP])
		update_view(panes->shown[SLOT_TOP]);
	lay_out(panes);
	for (guint i = 0; i < panes->views->len; i++) {
		View *view = panes->views->pdata[i];
		const Rect area = panes->layout.panes[view->type->slot];
		view->focused = view == panes_focused(panes);
		if (panes->shown[view->type->slot] == view && !rect_is_empty(area)) {
			view->width = area.width;
			view->height = area.height;
		}
		update_view(view);
	}
}

View *browser_view(const Browser *browser, const ViewType *type)
{
	const Panes *panes = &browser->panes;
	for (guint i = 0; i < panes->views->len; i++) {
		View *view = panes->views->pdata[i];
		if (view->type == type)
			return view;
	}
	return NULL;
}

View *panes_focused(const Panes *panes)
{
	return panes->shown[panes->request.focus];
}

const View *browser_focused_view(const Browser *browser)
{
	return panes_focused(&browser->panes);
}

void browser_focus_slot(Browser *browser, Slot slot)
{
	Panes *panes = &browser->panes;
	if (!panes->shown[slot] || slot == SLOT_STRIP)
		return;
	if (panes->request.focus != SLOT_FULL)
		panes->previous_focus = panes->request.focus;
	if (slot != SLOT_FULL)
		panes->shown[SLOT_FULL] = NULL;
	panes->request.focus = slot;
	panes->request.has_side |= slot == SLOT_SIDE;
}

void browser_show(Browser *browser, View *view)
{
	Panes *panes = &browser->panes;
	const Slot slot = view->type->slot;
	panes->shown[slot] = view;
	panes->request.has_side |= slot == SLOT_SIDE;
	if (slot == SLOT_FULL)
		browser_focus_slot(browser, slot);
	else if (panes->request.focus == SLOT_FULL)
		browser_focus_slot(browser, panes->previous_focus);
	if (panes->request.focus != slot && slot != SLOT_FULL)
		panes->request.maximised = false;
}

bool browser_shows(const Browser *browser, const View *view)
{
	const Slot slot = view->type->slot;
	return browser->panes.shown[slot] == view && !rect_is_empty(browser->panes.layout.panes[slot]);
}

bool panes_can_close(const Panes *panes, const View *view)
{
	return view != first_in_slot(panes, view->type->slot);
}

bool panes_close(Browser *browser, View *view)
{
	Panes *panes = &browser->panes;
	const Slot slot = view->type->slot;
	if (!panes_can_close(panes, view))
		return false;
	panes->shown[slot] = first_in_slot(panes, slot);
	browser_focus_slot(browser, panes->previous_focus);
	return true;
}

void browser_toggle(Browser *browser, View *view)
{
	if (view == panes_focused(&browser->panes)) {
		panes_close(browser, view);
		return;
	}
	browser->panes.shown[view->type->slot] = view;
	browser_focus_slot(browser, view->type->slot);
}

bool browser_offer_state(Browser *browser, StateOffer *offer)
{
	View *focused = panes_focused(&browser->panes);
	if (focused->type->offer_state)
		return focused->type->offer_state(focused, offer);
	for (Slot slot = SLOT_STRIP; slot < SLOT_COUNT; slot++) {
		View *view = browser->panes.shown[slot];
		if (view && view->type->offer_state && view->type->offer_state(view, offer))
			return true;
	}
	return false;
}

bool browser_await_state(Browser *browser)
{
	View *focused = panes_focused(&browser->panes);
	if (focused->type->await_state)
		return focused->type->await_state(focused);
	for (Slot slot = SLOT_STRIP; slot < SLOT_COUNT; slot++) {
		View *view = browser->panes.shown[slot];
		if (view && view->type->await_state && view->type->await_state(view))
			return true;
	}
	return false;
}

void panes_reveal_state(Panes *panes, const char *key)
{
	for (Slot slot = SLOT_STRIP; slot < SLOT_COUNT; slot++) {
		View *view = panes->shown[slot];
		if (view && view->type->reveal_state)
			view->type->reveal_state(view, key);
	}
}
