/* The words inside spans that are wide enough. */
#pragma once

#include "views/timeline/track.h"

/* After track_draw(). Sets `covered[x]` for each column that a label's text takes. */
void labels_draw(const Track *track, const Canvas *canvas, int y, bool *covered);
