#include "analysis/query/occupant.h"

enum {
	QUICK_CHUNKS = 4
};

/* The tracers of a session start and stop a moment apart. Further off, the nearest switch says nothing. */
#define TRACERS_SLACK (TW_SECOND / 10)

static TwRange traced_times(const TwTraceset *traceset, const GArray *streams, const TwTrace *asking)
{
	TwRange traced = { TW_TIME_MAX, TW_TIME_MIN };
	for (guint i = 0; i < streams->len; i++) {
		const TwTrace *trace = g_array_index(streams, TwSwitchStream, i).stream->trace;
		TwRange own = { 0, 0 };
		if (trace == asking)
			return (TwRange){ TW_TIME_MIN, TW_TIME_MAX };
		if (!tw_traceset_own_ready_range(traceset, trace, &own))
			continue;
		const TwClockMap *clock = tw_traceset_clock(traceset, trace);
		traced.begin = MIN(traced.begin, tw_time_add(tw_clock_from_own(clock, own.begin), -TRACERS_SLACK));
		traced.end = MAX(traced.end, tw_time_add(tw_clock_from_own(clock, own.end), TRACERS_SLACK));
	}
	return traced;
}

TwOccupant *tw_occupant_new(TwSwitches *switches, const TwChunk *chunk)
{
	const TwTrace *trace = chunk->stream->trace;
	const TwTime horizon = switches->traceset->horizon;
	GArray *streams = tw_switches_streams(switches, switches->hosts[trace->index], chunk->cpu);
	TwOccupant *occupant = g_new(TwOccupant, 1);
	*occupant = (TwOccupant){
		.cpu = chunk->cpu,
		.horizon = horizon,
		.has_own_switches = tw_switches_are_in(switches, chunk->stream),
		.window = { TW_TIME_MAX, TW_TIME_MIN },
	};
	if (!occupant->has_own_switches)
		occupant->traced = traced_times(switches->traceset, streams, trace);
	tw_stint_init(&occupant->stint, switches, streams);
	return occupant;
}

void tw_occupant_free(TwOccupant *occupant)
{
	if (!occupant)
		return;
	tw_stint_clear(&occupant->stint);
	tw_lane_clear(&occupant->lane);
	g_free(occupant);
}

/* Keeps the window on the side of `boundary` that `time` is on. */
static void narrow(TwRange *window, TwTime time, TwTime boundary)
{
	if (boundary <= time)
		window->begin = MAX(window->begin, boundary);
	else
		window->end = MIN(window->end, boundary - 1);
}

/* The last stream that spans `time`; else the last that began by then; else the first. */
static void choose_stream(TwOccupant *occupant, TwTime time)
{
	const GArray *streams = occupant->stint.streams;
	const TwSwitchStream *chosen = &g_array_index(streams, TwSwitchStream, 0);
	occupant->window = (TwRange){ TW_TIME_MIN, TW_TIME_MAX };
	for (guint i = 0; i < streams->len; i++) {
		const TwSwitchStream *rival = &g_array_index(streams, TwSwitchStream, i);
		narrow(&occupant->window, time, rival->times.begin);
		narrow(&occupant->window, time, rival->times.end + 1);
		if (rival->times.begin <= time && (rival->times.end >= time || chosen->times.end < time))
			chosen = rival;
	}
	if (occupant->lane.stream == chosen->stream)
		return;
	tw_lane_clear(&occupant->lane);
	occupant->lane = tw_lane_outside(chosen->stream, TW_BACKWARD);
}

/* The streams that record the CPU are longer now, and may be more. */
static void look_again(TwOccupant *occupant, const TwTrace *trace)
{
	TwSwitches *switches = occupant->stint.switches;
	occupant->horizon = switches->traceset->horizon;
	g_array_unref(occupant->stint.streams);
	occupant->stint.streams = tw_switches_streams(switches, switches->hosts[trace->index], occupant->cpu);
	occupant->traced = traced_times(switches->traceset, occupant->stint.streams, trace);
	occupant->window = (TwRange){ TW_TIME_MAX, TW_TIME_MIN };
}

/* False if no stream tells of that time. */
static bool aim_at_other_stream(TwOccupant *occupant, const TwEvent *event)
{
	const TwTime time = tw_event_sort_time(event);
	if (G_UNLIKELY(occupant->horizon != occupant->stint.switches->traceset->horizon))
		look_again(occupant, event->chunk->stream->trace);
	if (time < occupant->traced.begin || time > occupant->traced.end)
		return false;
	if (time < occupant->window.begin || time > occupant->window.end)
		choose_stream(occupant, time);
	TwLane *lane = &occupant->lane;
	const TwClockMap *clock = tw_traceset_clock(occupant->stint.switches->traceset, lane->stream->trace);
	/* Among equal times, the streams' order decides, as in a cursor. */
	const TwTime key = tw_clock_to_own(clock, time + (lane->stream->index < event->chunk->stream->index));
	if (tw_stint_covers(&occupant->stint, lane->stream, key))
		return true;
	tw_lane_seek(lane, key);
	tw_stint_aim(&occupant->stint, lane);
	return true;
}

TwOwner tw_occupant_at(TwOccupant *occupant, const TwEvent *event, TwOwnersEffort effort)
{
	TwStint *stint = &occupant->stint;
	TwChunk *chunk = event->chunk;
	if (occupant->has_own_switches)
		tw_stint_aim(stint, &(TwLane){ .stream = chunk->stream,
		                               .chunk = chunk,
		                               .index = (uint32_t)(event->record - chunk->records),
		                               .side = TW_FORWARD });
	else if (!aim_at_other_stream(occupant, event))
		return (TwOwner){ .tid = TW_NO_ID, .comm = { "", 0 } };
	const bool is_settled = tw_stint_settle(stint, effort == TW_OWNERS_QUICK ? QUICK_CHUNKS : SIZE_MAX);
	return (TwOwner){
		.tid = stint->tid,
		.comm = tw_bytes_of_string(stint->comm),
		.is_cut_short = !is_settled,
	};
}
