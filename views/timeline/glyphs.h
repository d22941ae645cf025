/* What states look like. Every texture has its own glyph, so that they can be told apart without colour. */
#pragma once

#include "provider/row_group.h"
#include "state/query.h"
#include "ui/canvas.h"

typedef struct {
	const char *glyph;
	Role role;
} Look;

Look look_of_style(const Canvas *canvas, const TwValueStyle *style);
/* For the legend: samples of cells that hold several values. */
Look look_of_mixed_cells(const Canvas *canvas);
/* Shows the value that dominates the slice, and marks it if it hides others. */
Look look_of_slice(const Canvas *canvas, const TwRowGroup *group, const TwSlice *slice);
