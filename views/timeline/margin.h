/* What stands left of a track: the line's name and id, and a graph's scale and reading. */
#pragma once

#include "views/timeline/track.h"

/* `canvas` ends where the tracks begin. `is_first` if the line above it is not of the same row. */
void margin_draw(const Track *track, const Canvas *canvas, int y, bool is_first, Role current_overlay);
