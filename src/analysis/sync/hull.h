/*
 * The segments that went from one machine to another. No line between the clocks may have one arrive before
 * it left, and only those on the lower convex hull can decide that.
 */
#pragma once

#include "analysis/sync/line.h"

/* Each time is on its own machine's clock. */
typedef struct {
	TwTime sent;
	TwTime received;
} TwTrip;

/* Whichever trips are set aside, fewer than this, the hull of the rest lies in this many outer layers. */
#define TW_HULL_LAYERS 7U

/* Leaves in `trips` those on the hull, on the hull of what that leaves, and so on, in order of sending. */
void tw_hull_keep(GArray *trips, guint layers);
/* The hull alone, of what that left. */
GArray *tw_hull_of(const GArray *trips);
