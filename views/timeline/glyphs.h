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
/* Activity that fills only `fraction`, under a half, of a cell. */
const char *glyph_of_brief_activity(const Canvas *canvas, double fraction);
/* Shows the value that dominates the slice, and marks it if it hides others. */
Look look_of_slice(const Canvas *canvas, const TwRowGroup *group, const TwSlice *slice);
