#include "analysis/sync/hull.h"

static int compare_trips(const TwTrip *a, const TwTrip *b)
{
	if (a->sent != b->sent)
		return a->sent < b->sent ? -1 : 1;
	return (a->received > b->received) - (a->received < b->received);
}

/* Whether `middle` lies below the line between the other two. */
static bool sags(TwTrip left, TwTrip middle, TwTrip right)
{
	return (TwWideTime)(middle.received - left.received) * (right.sent - left.sent) <
	       (TwWideTime)(right.received - left.received) * (middle.sent - left.sent);
}

/* Writes the indexes of the hull of the sorted trips that are not `taken`, and returns their number. */
static guint trace_hull(const GArray *sorted, const bool *taken, guint *hull)
{
	const TwTrip *trips = (const TwTrip *)sorted->data;
	guint count = 0;
	for (guint i = 0; i < sorted->len; i++) {
		if ((taken && taken[i]) || (count > 0 && trips[hull[count - 1]].sent == trips[i].sent))
			continue;
		while (count >= 2 && !sags(trips[hull[count - 2]], trips[hull[count - 1]], trips[i]))
			count--;
		hull[count++] = i;
	}
	return count;
}

void tw_hull_keep(GArray *trips, guint layers)
{
	g_array_sort(trips, (GCompareFunc)compare_trips);
	g_autofree bool *taken = g_new0(bool, trips->len + 1);
	g_autofree guint *hull = g_new(guint, trips->len + 1);
	for (guint layer = 0; layer < layers; layer++)
		for (guint i = trace_hull(trips, taken, hull); i > 0; i--)
			taken[hull[i - 1]] = true;
	guint kept = 0;
	for (guint i = 0; i < trips->len; i++)
		if (taken[i])
			g_array_index(trips, TwTrip, kept++) = g_array_index(trips, TwTrip, i);
	g_array_set_size(trips, kept);
}

GArray *tw_hull_of(const GArray *trips)
{
	g_autofree guint *indexes = g_new(guint, trips->len + 1);
	const guint count = trace_hull(trips, NULL, indexes);
	GArray *hull = g_array_sized_new(FALSE, FALSE, sizeof(TwTrip), count);
	for (guint i = 0; i < count; i++)
		g_array_append_val(hull, g_array_index(trips, TwTrip, indexes[i]));
	return hull;
}
