/* The events on one screen of the list, and how they are drawn. */
#pragma once

#include "ui/browser.h"
#include "views/events/columns.h"

typedef struct {
	TwEvent *event;
	bool has_delta;
	TwDuration delta;
	TwDuration delta_uncertainty; /* 0 unless the event before is of another trace. */
	Phrase *fields;               /* NULL until the row is first drawn. */
} EventRow;

/*
 * Up to `height` rows (EventRow) around the browser's event. That is at `*current`, which changes if the
 * list ends too soon either way, or is not known that far. What `old` has worked out already is taken from
 * it.
 */
GArray *event_rows_load(const Browser *browser, int height, int *current, GArray *old);
/* The index of the row at `place`, or -1. */
int event_rows_find(const GArray *rows, TwPlace place);

/* Everything but the times is shifted left by `scroll` columns. Returns how many are still cut off at the
 * right. */
int event_rows_draw(GArray *rows, Browser *browser, ExtraColumns *extras, const Canvas *canvas, int scroll);
