/* A column is solid up to its least value and shaded from there to its greatest, so no spike or dip is lost.
 */
#include "views/timeline/graph.h"

#include <float.h>

/* In eighths of a line. It parts a graph from whatever is above. */
#define HEADROOM 2

/* False if it is no number. An infinity stays one, and so goes to the end of any scale. */
static bool as_number(const TwValue *value, double *number)
{
	if (value->kind == TW_VALUE_SIGNED)
		*number = (double)value->signed_int;
	else if (value->kind == TW_VALUE_UNSIGNED || value->kind == TW_VALUE_BOOL)
		*number = (double)value->unsigned_int;
	else if (value->kind == TW_VALUE_FLOAT)
		*number = value->real;
	else
		return false;
	return true;
}

static void widen(GraphScale *scale, const TwValue *value)
{
	double number;
	if (!as_number(value, &number) || !(ABS(number) <= DBL_MAX))
		return;
	scale->bottom = scale->has_values ? MIN(scale->bottom, number) : number;
	scale->top = scale->has_values ? MAX(scale->top, number) : number;
	scale->has_values = true;
}

GraphScale graph_scale(const Track *track)
{
	GraphScale scale = { .has_values = false };
	for (int x = track->first; x < track->end; x++) {
		widen(&scale, &track->slices[x].min);
		widen(&scale, &track->slices[x].max);
	}
	/* It starts from zero, unless that would flatten what changes. */
	if (scale.bottom > 0 && (scale.bottom == scale.top || scale.bottom <= scale.top / 2))
		scale.bottom = 0;
	return scale;
}

/* From 1, so that the bottom of the scale still differs from no value; and only the ends reach the ends. */
static int level_of(GraphScale scale, double number, int levels)
{
	if (number <= scale.bottom)
		return 1;
	if (number >= scale.top)
		return levels;
	const double fraction = (number / 2 - scale.bottom / 2) / (scale.top / 2 - scale.bottom / 2);
	const int level = 1 + (int)(fraction * (levels - 1) + 0.5);
	return CLAMP(level, 2, levels - 1);
}

Look graph_range_look(const Canvas *canvas)
{
	return (Look){ .glyph = canvas_glyph(canvas, "█", ":"), .role = ROLE_GRAPH_RANGE };
}

/* The levels are counted from the foot of the cell, and may lie outside it. */
static Look look_of_levels(const Canvas *canvas, int least, int greatest)
{
	if (greatest <= 0)
		return (Look){ .glyph = " " };
	if (least >= EIGHTHS || least == greatest)
		return (Look){ .glyph = glyph_of_height(canvas, MIN(least, EIGHTHS)), .role = ROLE_GRAPH };
	if (greatest < EIGHTHS)
		return (Look){ .glyph = glyph_of_height(canvas, greatest), .role = ROLE_GRAPH_RANGE };
	if (least <= 0 || !canvas->unicode)
		return graph_range_look(canvas);
	return (Look){ .glyph = glyph_of_height(canvas, least),
		           .role = ROLE_GRAPH,
		           .paper = ROLE_GRAPH_RANGE,
		           .without_paper = "▒" };
}

void graph_draw(const Track *track, GraphScale scale, const Canvas *canvas, int y)
{
	const int parts = MAX(1, track->line->parts);
	const int levels = parts * EIGHTHS - HEADROOM;
	const int foot = (parts - 1 - track->line->part) * EIGHTHS;
	for (int x = track->first; x < track->end; x++) {
		double least;
		double greatest;
		if (!as_number(&track->slices[x].min, &least) || !as_number(&track->slices[x].max, &greatest)) {
			/* Such as "unknown". */
			const TwSlice *slice = &track->slices[x];
			if (foot == 0 && slice->count > 0 && slice->shares[0].value.kind != TW_VALUE_NONE)
				canvas_text(canvas, x, y, ROLE_UNKNOWN, "?");
			continue;
		}
		const Look look = look_of_levels(canvas, level_of(scale, least, levels) - foot,
		                                 level_of(scale, greatest, levels) - foot);
		look_draw(&look, canvas, x, y);
	}
}

char *graph_reading(const Track *track)
{
	const Line *line = track->line;
	if (track->cursor < line->known.begin || track->cursor >= line->known.end)
		return NULL;
	const TwInterval interval = tw_states_at(line->states, line->key, track->cursor);
	return tw_row_group_word(line->group, line->states, line->key, &interval);
}
