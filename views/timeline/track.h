/* Drawing the states of rows across the window. */
#pragma once

#include "state/query.h"
#include "views/timeline/model.h"

/* What all rows of one frame share. */
typedef struct {
	const Timeline *timeline;
	TwRange window;
	int built_columns; /* The states do not reach the others yet. */
	int cursor_column;
	TwTime *edges;
	TwSlice *slices;
} Tracks;

Tracks tracks_begin(const Timeline *timeline, int width);
void tracks_end(Tracks *tracks);
void tracks_draw(const Tracks *tracks, const Canvas *canvas, int y, const TwKey *row);
