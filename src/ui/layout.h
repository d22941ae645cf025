/* Dividing the screen among the panes. */
#pragma once

#include "ui/view.h"

typedef struct {
	int width;
	int height;
	Slot focus;
	bool maximised; /* The slot with the focus takes the room of the others. */
	bool has_side;
	int least_list_width; /* The side pane gives way to that, unless it has the focus. */
	int top_rows;         /* What the top view has a use for; 0 if there is no such view. */
	int top_extra_rows;   /* What the user added to the top pane, or took from it. */
} LayoutRequest;

/* What is not on the screen has an empty area. */
typedef struct {
	Rect header;
	Rect titles[SLOT_COUNT];
	Rect panes[SLOT_COUNT];
	Rect divider; /* Left of the side pane and its title. */
	Rect status;
} Layout;

Layout layout_compute(LayoutRequest request);

static inline bool rect_is_empty(Rect area)
{
	return area.width <= 0 || area.height <= 0;
}

static inline bool rect_holds(Rect area, int x, int y)
{
	return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}
