/*
 * For a given drift, the trips out put a ceiling on the offset and the trips back a floor. The room between
 * them is concave in the drift, so bisection finds where it is greatest and where it runs out. Offsets here
 * are multiplied by TW_DRIFT_SCALE, which keeps every step exact.
 */
#include "analysis/sync/fit.h"

/* No working clock is 2% out, and a line that steep says only that the traffic bounds nothing. */
#define STEEPEST (20000 * TW_PPM)

enum {
	TRUE_TRIPS_TO_A_FALSE = 8,
	MOST_TRIPS_SEARCHED = 4096,
};

typedef enum {
	CEILING,
	FLOOR,
	ROOM,
} Measure;

/* The ceiling or floor at `time`. `decisive`, if not NULL, is set to the trip that makes it. */
static TwWideTime bound(const TwFit *fit, Measure side, int64_t drift, TwTime time, TwTrip *decisive)
{
	const GArray *hull = side == CEILING ? fit->out : fit->back;
	TwWideTime tightest = 0;
	for (guint i = 0; i < hull->len; i++) {
		const TwTrip trip = g_array_index(hull, TwTrip, i);
		const TwWideTime near = side == CEILING ? trip.sent : trip.received;
		const TwWideTime far = side == CEILING ? trip.received : trip.sent;
		const TwWideTime offset = (far - near) * TW_DRIFT_SCALE + (time - near) * drift;
		if (i > 0 && (side == CEILING ? offset >= tightest : offset <= tightest))
			continue;
		tightest = offset;
		if (decisive)
			*decisive = trip;
	}
	return tightest;
}

/* Each of these is concave in the drift, the floor being negated. */
static TwWideTime measure(const TwFit *fit, Measure what, int64_t drift, TwTime time)
{
	return (what == FLOOR ? 0 : bound(fit, CEILING, drift, time, NULL)) -
	       (what == CEILING ? 0 : bound(fit, FLOOR, drift, time, NULL));
}

static TwWideTime room(const TwFit *fit, int64_t drift)
{
	return measure(fit, ROOM, drift, 0);
}

/* The drift from `low` to `high` at which the measure is greatest. */
static int64_t find_peak(const TwFit *fit, Measure what, TwTime time, int64_t low, int64_t high)
{
	while (low < high) {
		const int64_t middle = low + (high - low) / 2;
		if (measure(fit, what, middle, time) < measure(fit, what, middle + 1, time))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* The last drift on the way from `inside` to `limit` that leaves any room. */
static int64_t find_edge(const TwFit *fit, int64_t inside, int64_t limit)
{
	if (room(fit, limit) >= 0)
		return limit;
	while (ABS(limit - inside) > 1) {
		const int64_t middle = inside + (limit - inside) / 2;
		*(room(fit, middle) >= 0 ? &inside : &limit) = middle;
	}
	return inside;
}

static TwFit start_fit(const TwLink *link, size_t near)
{
	TwFit fit = {
		.out = tw_hull_of(link->trips[near]),
		.back = tw_hull_of(link->trips[!near]),
		.traffic = { TW_TIME_MAX, TW_TIME_MIN },
	};
	for (guint i = 0; i < fit.out->len + fit.back->len; i++) {
		const TwTime time = i < fit.out->len ? g_array_index(fit.out, TwTrip, i).sent
		                                     : g_array_index(fit.back, TwTrip, i - fit.out->len).received;
		fit.traffic = (TwRange){ MIN(fit.traffic.begin, time), MAX(fit.traffic.end, time) };
	}
	fit.line.pivot = fit.traffic.begin / 2 + fit.traffic.end / 2;
	return fit;
}

void tw_fit_clear(TwFit *fit)
{
	g_clear_pointer(&fit->out, g_array_unref);
	g_clear_pointer(&fit->back, g_array_unref);
}

static guint index_of(const GArray *trips, TwTrip trip)
{
	guint i = 0;
	while (g_array_index(trips, TwTrip, i).sent != trip.sent ||
	       g_array_index(trips, TwTrip, i).received != trip.received)
		i++;
	return i;
}

/*
 * Whether a line fits once `count` trips are removed; if so, they are. One of them must be among those that
 * decide the room on either side of its peak, so only those are tried.
 */
static bool fits_without(TwLink *link, guint count)
{
	TwFit fit = start_fit(link, 0);
	const int64_t peak = find_peak(&fit, ROOM, 0, -STEEPEST, STEEPEST);
	const bool is_two_way = fit.out->len > 0 && fit.back->len > 0;
	bool fits = is_two_way && room(&fit, peak) >= 0;
	for (size_t sender = 0; is_two_way && count > 0 && sender < 2; sender++) {
		GArray *trips = link->trips[sender];
		guint tried = G_MAXUINT;
		for (int64_t drift = peak - 1; !fits && drift <= peak + 1; drift++) {
			TwTrip suspect = { 0, 0 };
			bound(&fit, sender == 0 ? CEILING : FLOOR, drift, 0, &suspect);
			if (index_of(trips, suspect) == tried)
				continue;
			tried = index_of(trips, suspect);
			g_array_remove_index(trips, tried);
			fits = fits_without(link, count - 1);
			if (!fits)
				g_array_insert_val(trips, tried, suspect);
		}
	}
	tw_fit_clear(&fit);
	return fits;
}

void tw_link_settle(TwLink *link)
{
	tw_hull_keep(link->trips[0], TW_HULL_LAYERS);
	tw_hull_keep(link->trips[1], TW_HULL_LAYERS);
	if (link->trips[0]->len + link->trips[1]->len > MOST_TRIPS_SEARCHED)
		return;
	for (guint count = 0; count < TW_HULL_LAYERS && count <= link->count / TRUE_TRIPS_TO_A_FALSE; count++) {
		if (fits_without(link, count)) {
			link->set_aside = count;
			return;
		}
	}
}

static TwDuration in_nanoseconds(TwWideTime scaled)
{
	return tw_narrow((scaled + (scaled < 0 ? -TW_DRIFT_SCALE : TW_DRIFT_SCALE) / 2) / TW_DRIFT_SCALE);
}

/* Clocks that could be right as they are stay so. Otherwise the quickest segment takes no time. */
static void fit_one_way(TwFit *fit)
{
	const Measure side = fit->out->len > 0 ? CEILING : FLOOR;
	const TwDuration quickest = in_nanoseconds(measure(fit, side, 0, 0));
	fit->kind = TW_FIT_ONE_WAY;
	if (quickest < 0 || quickest > TW_ASSUMED_LATENCY)
		fit->line.offset = side == CEILING ? quickest : -quickest;
}

static void choose_drift(TwFit *fit, int64_t peak)
{
	int64_t least = find_edge(fit, peak, -STEEPEST);
	int64_t most = find_edge(fit, peak, STEEPEST);
	const int64_t gentlest = CLAMP(0, least, most);
	const bool is_loose =
		least == -STEEPEST || most == STEEPEST || (gentlest == 0 && most - least > 2 * TW_ASSUMED_DRIFT);
	if (is_loose) {
		least = MAX(least, gentlest - TW_ASSUMED_DRIFT);
		most = MIN(most, gentlest + TW_ASSUMED_DRIFT);
	}
	fit->kind = is_loose ? TW_FIT_OFFSET : TW_FIT_DRIFT;
	fit->line.drift = is_loose && gentlest == 0 ? 0 : least + (most - least) / 2;
	fit->least_drift = least;
	fit->most_drift = most;
}

static void fit_two_ways(TwFit *fit)
{
	const int64_t peak = find_peak(fit, ROOM, 0, -STEEPEST, STEEPEST);
	if (room(fit, peak) >= 0) {
		choose_drift(fit, peak);
	} else {
		fit->kind = TW_FIT_NONE;
		fit->line.drift = ABS(peak) < STEEPEST ? peak : 0;
		fit->overlap = in_nanoseconds(-room(fit, fit->line.drift) / 2) + 1;
	}
	fit->line.offset = in_nanoseconds((bound(fit, CEILING, fit->line.drift, fit->line.pivot, NULL) +
	                                   bound(fit, FLOOR, fit->line.drift, fit->line.pivot, NULL)) /
	                                  2);
}

TwFit tw_fit(const TwLink *link, size_t near)
{
	TwFit fit = start_fit(link, near);
	if (fit.out->len > 0 && fit.back->len > 0)
		fit_two_ways(&fit);
	else
		fit_one_way(&fit);
	fit.line.uncertainty = MAX(tw_fit_error(&fit, fit.traffic.begin), tw_fit_error(&fit, fit.traffic.end));
	return fit;
}

TwDuration tw_fit_error(const TwFit *fit, TwTime time)
{
	const TwDuration early = tw_time_between(time, fit->traffic.begin);
	const TwDuration late = tw_time_between(fit->traffic.end, time);
	if (fit->kind == TW_FIT_ONE_WAY) {
		/* The quickest segment may be at the far end of the traffic. */
		return TW_ASSUMED_LATENCY + tw_drifted(MAX(ABS(early), ABS(late)), TW_ASSUMED_DRIFT);
	}
	if (fit->kind == TW_FIT_NONE) {
		const TwDuration beyond = MAX(MAX(early, late), 0);
		return tw_narrow(2 * (TwWideTime)fit->overlap +
		                 tw_drifted(beyond, ABS(fit->line.drift) + TW_ASSUMED_DRIFT));
	}
	const TwWideTime chosen = (TwWideTime)tw_line_shift(fit->line, time) * TW_DRIFT_SCALE;
	TwWideTime worst = 0;
	for (Measure side = CEILING; side <= FLOOR; side++) {
		const int64_t drift = find_peak(fit, side, time, fit->least_drift, fit->most_drift);
		const TwWideTime distance = bound(fit, side, drift, time, NULL) - chosen;
		worst = MAX(worst, ABS(distance));
	}
	return tw_narrow(worst / TW_DRIFT_SCALE + 1);
}
