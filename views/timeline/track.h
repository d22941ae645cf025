/* A line's states, summed up in the columns of the window. */
#pragma once

#include "views/timeline/glyphs.h"
#include "views/timeline/model.h"

typedef struct {
	const TwKey *key; /* The line's own, or whichever of its members shows here. */
	Blend blend;
	bool is_edge; /* A span ends in it, even if the next has the same value. */
} Column;

/* One serves all the lines of a frame in turn. The arrays are indexed by column. */
typedef struct {
	TwRange window;
	int width;
	TwTime cursor;
	int cursor_column;
	bool has_clock;
	TwTime *window_edges;

	const Line *line;
	int first; /* The line's states tell only of the columns from this, up to `end`. */
	int end;
	TwTime *edges;
	TwSlice *slices;
	TwSlice *spare_slices;
	Column *columns;
} Track;

Track track_begin(const Browser *browser, int width);
void track_end(Track *track);
/* Fills in the slices, and the columns unless it is a graph. */
void track_read(Track *track, const Line *line);
/* Draws the columns. */
void track_draw(Track *track, const Canvas *canvas, int y);
/* The times in a column. */
TwRange track_range(const Track *track, int x);
bool line_is_graph(const Line *line);
