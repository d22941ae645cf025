/* What stands left of a track: the line's name and id, and a graph's scale and reading. */
#pragma once

#include "views/timeline/track.h"

/* `canvas` ends where the tracks begin. `is_first` if the line above it is not of the same row. */
void margin_draw(const Track *track, const Canvas *canvas, int y, bool is_first, Role current_overlay);
/* Widens `wanted_margin` for new rows. It reads the names of only the first few in each group. */
void margin_measure(Timeline *timeline);
