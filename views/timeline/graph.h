/* Numbers over time, as a filled graph some lines high. */
#pragma once

#include "views/timeline/track.h"

typedef struct {
	bool has_values; /* In the window. */
	double bottom;
	double top;
} GraphScale;

/* After track_read(). It fits the window. */
GraphScale graph_scale(const Track *track);
void graph_draw(const Track *track, GraphScale scale, const Canvas *canvas, int y);
/* The value at the cursor in words; NULL if there is none, or it is not known. */
char *graph_reading(const Track *track);
/* For the legend. */
Look graph_range_look(const Canvas *canvas);
