/* Marks from waker to woken, for the wake-ups that the current row has a part in. */
#pragma once

#include "views/timeline/track.h"

typedef struct {
	const Line *current;
	GArray *found;
} Wakeups;

Wakeups wakeups_begin(const Line *current);
void wakeups_end(Wakeups *wakeups);
/* Looks at the ends of the track's waits, where those are wide enough to see. */
void wakeups_find(Wakeups *wakeups, const Track *track, int y);
/* Over the tracks, once they are all drawn. Returns whether there were any. */
bool wakeups_draw(const Wakeups *wakeups, const Timeline *timeline, const Canvas *canvas);
