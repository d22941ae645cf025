/* Walking back to where a replay must begin, then feeding the providers from there. */
#include "provider/replay.h"

#include "base/job.h"
#include "provider/provider.h"
#include "state/states.h"
#include "traceset/lane.h"
#include "traceset/traceset.h"
#include "tracewalk/live.h"

#define EVENTS_PER_STEP 1024

typedef struct {
	TwJob job;
	TwReplay *replay;
	const TwTraceset *traceset;
	const TwStates *history;
	TwTime moment;
	TwReplaySize size;

	TwCursor *cursor;     /* NULL until the first step, since seeking reads from the disk. */
	size_t behind;        /* Events passed on the way back. */
	size_t ahead;         /* Events taken after the moment. */
	TwTime latest;        /* Of the last event taken. */
	GPtrArray *providers; /* NULL on the way back. */
} Replayer;

static void free_provider(gpointer data)
{
	TwProvider *provider = data;
	provider->free(provider);
}

static void start_providers(Replayer *self, bool is_midway)
{
	g_autoptr(GPtrArray) types = tw_providers_for(self->traceset);
	TwStates *states = self->replay->states = tw_states_new();
	self->providers = g_ptr_array_new_with_free_func(free_provider);
	for (guint i = 0; i < types->len; i++) {
		const TwProviderType *type = types->pdata[i];
		if (!is_midway)
			g_ptr_array_add(self->providers, type->start(type, states, self->traceset));
		else if (type->start_midway)
			g_ptr_array_add(self->providers, type->start_midway(type, states, self->traceset));
	}
}

static void feed(const Replayer *self, const TwEvent *event, TwTime time)
{
	for (guint i = 0; i < self->providers->len; i++) {
		TwProvider *provider = self->providers->pdata[i];
		provider->take(provider, event, time);
	}
}

/* A loss that began before the first event may still go on. Its notice is then the last thing in its stream.
 */
static void feed_open_losses(const Replayer *self)
{
	const TwPlace first = tw_event_place(tw_cursor_event(self->cursor));
	for (guint i = 0; i < self->traceset->streams->len; i++) {
		TwStream *stream = tw_traceset_stream(self->traceset, i);
		const TwClockMap *clock = tw_traceset_clock(self->traceset, stream->trace);
		g_auto(TwLane) lane = tw_lane_outside(stream, TW_BACKWARD);
		tw_lane_seek_place(&lane, (TwPlace){ first.time, first.stream, first.position + 1 }, clock);
		tw_lane_step(&lane, TW_BACKWARD);
		for (; lane.chunk && !tw_lane_record(&lane)->type; tw_lane_step(&lane, TW_BACKWARD))
			feed(self, &(TwEvent){ lane.chunk, tw_lane_record(&lane), clock }, first.time);
	}
}

static bool give_up(Replayer *self, TwTime reached)
{
	self->replay->middle = (TwRange){ reached, tw_time_add(self->moment, 1) };
	return false;
}

static bool walk_back(Replayer *self)
{
	TwReplay *replay = self->replay;
	const TwTime built_until = self->history ? tw_states_built_until(self->history) : TW_TIME_MIN;
	const TwTime kept_since = tw_traceset_kept_since(self->traceset);
	for (int count = 0; count < EVENTS_PER_STEP; count++) {
		if (tw_cursor_previous(self->cursor) != TW_STEP_OK ||
		    tw_event_sort_time(tw_cursor_event(self->cursor)) < kept_since) {
			if (self->history)
				return give_up(self, TW_TIME_MIN);
			replay->range.begin = MAX(replay->range.begin, kept_since);
			if (kept_since != TW_TIME_MIN)
				tw_cursor_seek(self->cursor, kept_since);
			start_providers(self, kept_since != TW_TIME_MIN);
			return true;
		}
		const TwTime time = tw_event_sort_time(tw_cursor_event(self->cursor));
		if (time < built_until)
			return give_up(self, time);
		self->behind++;
		if (self->behind == self->size.reach / 2)
			replay->middle.begin = time;
		if (self->behind == self->size.reach)
			replay->range.begin = time;
		if (self->behind > self->size.reach + self->size.run_up) {
			/* Some of this moment's events are left out. */
			replay->range.begin = MAX(replay->range.begin, tw_time_add(time, 1));
			start_providers(self, true);
			feed_open_losses(self);
			return true;
		}
	}
	return true;
}

static bool finish(Replayer *self, TwTime end)
{
	self->replay->range.end = end;
	/* It serves the moment that it was made for, even if too many events share that. */
	self->replay->middle.end = MAX(MIN(self->replay->middle.end, end), tw_time_add(self->moment, 1));
	tw_states_commit(self->replay->states, end);
	return false;
}

static bool walk_on(Replayer *self)
{
	const TwTime horizon = tw_traceset_horizon(self->traceset);
	for (int count = 0; count < EVENTS_PER_STEP; count++) {
		if (tw_cursor_next(self->cursor) != TW_STEP_OK)
			return finish(self, horizon == TW_TIME_MAX ? TW_TIME_MAX : MAX(horizon + 1, self->latest));
		const TwEvent *event = tw_cursor_event(self->cursor);
		const TwTime time = tw_event_sort_time(event);
		/* It has come late, and a history cannot be changed in its middle. */
		if (time < self->latest && horizon != TW_TIME_MAX)
			continue;
		self->latest = time;
		if (time >= self->moment && ++self->ahead == self->size.reach / 2)
			self->replay->middle.end = time;
		if (self->ahead > self->size.reach)
			return finish(self, time);
		feed(self, event, time);
	}
	return true;
}

static bool advance(TwJob *job)
{
	Replayer *self = (Replayer *)job;
	if (!self->cursor) {
		self->cursor = tw_cursor_new(self->traceset);
		tw_cursor_seek(self->cursor, self->moment);
	}
	return self->providers ? walk_on(self) : walk_back(self);
}

static void free_replayer(TwJob *job)
{
	Replayer *self = (Replayer *)job;
	g_clear_pointer(&self->providers, g_ptr_array_unref);
	tw_cursor_free(self->cursor);
	g_free(self);
}

TwJob *tw_replay_job(TwReplay *replay, const TwTraceset *traceset, TwTime moment, TwReplaySize size,
                     const TwStates *history)
{
	static const TwJobOps ops = { advance, free_replayer };
	Replayer *self = g_new(Replayer, 1);
	*self = (Replayer){
		.job.ops = &ops,
		.replay = replay,
		.traceset = traceset,
		.history = history,
		.moment = moment,
		.size = size,
		.latest = TW_TIME_MIN,
	};
	replay->range = replay->middle = (TwRange){ TW_TIME_MIN, TW_TIME_MAX };
	return &self->job;
}
