/* As the screen shrinks, the panes without the focus go first, then the strip, the header and the titles. */
#include "ui/layout.h"

enum {
	ROWS_FOR_STATUS = 2,
	ROWS_FOR_HEADER = 6,
	ROWS_FOR_STRIP = 9,
	ROWS_FOR_TITLE = 3,
	ROWS_FOR_TWO_PANES = 11,
	LEAST_PANE_ROWS = 4,
	COLUMNS_FOR_SIDE = 76,
	LEAST_SIDE_COLUMNS = 27,
	MOST_SIDE_COLUMNS = 72,
	FOCUSED_SIDE_COLUMNS = 44,
};

static Rect take_rows(Rect *area, int rows)
{
	const Rect taken = { area->x, area->y, area->width, rows };
	area->y += rows;
	area->height -= rows;
	return taken;
}

static void place(Layout *layout, Slot slot, Rect area)
{
	if (area.height >= ROWS_FOR_TITLE)
		layout->titles[slot] = take_rows(&area, 1);
	layout->panes[slot] = area;
}

static void place_list_and_side(Layout *layout, LayoutRequest request, Rect area)
{
	if (!request.has_side || area.width < COLUMNS_FOR_SIDE) {
		place(layout, request.focus == SLOT_SIDE ? SLOT_SIDE : SLOT_LIST, area);
		return;
	}
	int side = CLAMP(area.width * 28 / 100, LEAST_SIDE_COLUMNS, MOST_SIDE_COLUMNS);
	if (request.focus == SLOT_SIDE)
		side = MAX(side, FOCUSED_SIDE_COLUMNS);
	const int list = area.width - side - 1;
	if (list < request.least_list_width && request.focus != SLOT_SIDE) {
		place(layout, SLOT_LIST, area);
		return;
	}
	place(layout, SLOT_LIST, (Rect){ area.x, area.y, list, area.height });
	layout->divider = (Rect){ list, area.y, 1, area.height };
	place(layout, SLOT_SIDE, (Rect){ list + 1, area.y, side, area.height });
}

static int top_pane_rows(LayoutRequest request, int available)
{
	const int rows = MIN(request.top_rows, (available + 1) / 2 - 1) + 1 + request.top_extra_rows;
	return CLAMP(rows, LEAST_PANE_ROWS, available - LEAST_PANE_ROWS);
}

Layout layout_compute(LayoutRequest request)
{
	Layout layout = { 0 };
	Rect area = { 0, 0, request.width, request.height };
	if (request.height >= ROWS_FOR_STATUS)
		layout.status = (Rect){ 0, --area.height, area.width, 1 };
	if (request.height >= ROWS_FOR_HEADER)
		layout.header = take_rows(&area, 1);
	if (request.height >= ROWS_FOR_STRIP)
		layout.panes[SLOT_STRIP] = take_rows(&area, 1);

	const bool stacks = area.height >= ROWS_FOR_TWO_PANES && request.top_rows > 0;
	if (request.maximised || request.focus == SLOT_FULL || (request.focus == SLOT_TOP && !stacks)) {
		place(&layout, request.focus, area);
		return layout;
	}
	if (stacks)
		place(&layout, SLOT_TOP, take_rows(&area, top_pane_rows(request, area.height)));
	place_list_and_side(&layout, request, area);
	return layout;
}
