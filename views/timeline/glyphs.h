/* What states look like. Every texture has its own glyph, so that they can be told apart without colour. */
#pragma once

#include "provider/row_group.h"
#include "state/query.h"
#include "ui/canvas.h"

#define EIGHTHS 8

/* The parts of a Cell that a track sets. */
typedef struct {
	const char *glyph;
	Role role;
	bool is_inverse;
	Role paper;
	const char *without_paper;
} Look;

/* How the time of a slice divides among styles. */
typedef struct {
	const TwValueStyle *active; /* Each is the longest of its sort, or NULL. */
	const TwValueStyle *resting;
	const TwValueStyle *other; /* The longest activity after `active`. */
	const TwValueStyle *other_resting;
	const TwValue *active_value;
	double active_share; /* Of the slice, from 0 to 1: all activity, and the longest alone. */
	double longest_share;
	uint64_t events; /* 0 unless the group counts them. */
	bool is_pure;    /* It holds one value. */
} Blend;

/* Points into the slice. */
Blend blend_of_slice(const TwRowGroup *group, const TwKey *key, const TwSlice *slice);

Role role_of_style(const TwValueStyle *style);
/* Blank for NULL. */
Look look_of_style(const Canvas *canvas, const TwValueStyle *style);
/* As high as the cell is active, in the colour of what dominates. Never that of a pure cell unless it is one.
 */
Look look_of_blend(const Canvas *canvas, const Blend *blend);
/*
 * A cell in which one span gives way to the next, `fraction` of the way across. Either style may be NULL.
 * False if there is no better way to show that than as a blend.
 */
bool look_of_edge(const Canvas *canvas, const TwValueStyle *before, const TwValueStyle *after,
                  double fraction, Look *look);
/* From 1 to EIGHTHS high. */
const char *glyph_of_height(const Canvas *canvas, int eighths);
void look_draw(const Look *look, const Canvas *canvas, int x, int y);
