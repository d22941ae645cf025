/* The line under the tracks that says what the current row's glyphs and colours mean. */
#pragma once

#include "views/timeline/track.h"

typedef struct Legend Legend;

Legend *legend_new(void);
void legend_free(Legend *legend);
/* Explains the line that `track` has just read. */
void legend_explain(Legend *legend, const Track *track, const Canvas *canvas, const char *symbols_advice);
/* Adds what shows in a line of another group, under that group's title. */
void legend_explain_other(Legend *legend, const Track *track, const Canvas *canvas);
void legend_explain_wakeups(Legend *legend, const Canvas *canvas);
void legend_explain_provisional(Legend *legend);
/* From column `x`, or as near as it fits. The entries that matter least give way. */
void legend_draw(Legend *legend, const Canvas *canvas, int x, int y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Legend, legend_free)
