/* The current row and the scrolling of a plain list. */
#pragma once

#include "ui/view.h"

typedef struct {
	int current;
	int top;
} Scroller;

/* Brings the current row within `count` rows and onto a pane of `height`. */
void scroller_fit(Scroller *scroller, int count, int height);
void scroller_move(Scroller *scroller, Move move, int count, int height);
/* For text with no current row: it scrolls at once. */
void scroller_slide(Scroller *scroller, Move move, int count, int height);
/* A press picks a row, and the wheel moves. True if the pointer is on the current row. */
bool scroller_mouse(Scroller *scroller, const Mouse *mouse, int count, int height);
/* Where a list that does not fit is scrolled to: "12-40 of 96". */
void scroller_describe(const Scroller *scroller, int count, int height, GString *aside);
