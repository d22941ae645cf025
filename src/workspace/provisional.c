/* Choosing between the history and a replay, and keeping replays in step with the window. */
#include "workspace/provisional.h"

#include "provider/replay.h"

/* The first is for a quick answer, the second always follows, and the third is for a window that needs it. */
static const TwReplaySize sizes[] = {
	{ .reach = 32000, .run_up = 32000 },
	{ .reach = 160000, .run_up = 100000 },
	{ .reach = 1000000, .run_up = 200000 },
};
#define USUAL_SIZE 1

typedef struct {
	TwReplay replay;
	size_t size; /* An index into `sizes`. */
} Attempt;

struct TwProvisional {
	const TwTraceset *traceset;
	const TwStates *history;
	TwListener *listener;

	TwWorker *worker; /* NULL unless `next` is being made. */
	Attempt next;
	Attempt latest;   /* Without states if there is none. */
	TwRange needless; /* Where the history was found to be close behind. */

	TwWindowStates given;
	bool is_latest_given; /* Now or earlier. */
	TwStates *former; /* Replaced, but the caller may still hold their keys. */
};

TwProvisional *tw_provisional_new(const TwTraceset *traceset, const TwStates *history, TwListener *listener)
{
	TwProvisional *self = g_new(TwProvisional, 1);
	*self = (TwProvisional){
		.traceset = traceset,
		.history = history,
		.listener = listener,
		.given.states = history,
	};
	return self;
}

static void stop(TwProvisional *self)
{
	g_clear_pointer(&self->worker, tw_worker_free);
	g_clear_pointer(&self->next.replay.states, tw_states_free);
}

void tw_provisional_free(TwProvisional *self)
{
	if (!self)
		return;
	stop(self);
	tw_states_free(self->latest.replay.states);
	tw_states_free(self->former);
	g_free(self);
}

static bool holds(TwRange range, TwTime time)
{
	return time >= range.begin && time < range.end;
}

/* How much of `window`, which includes its end, is in `range`, which does not. */
static double overlap(TwRange range, TwRange window)
{
	const TwTime begin = MAX(range.begin, window.begin);
	const TwTime end = MIN(range.end, tw_time_add(window.end, 1));
	return end > begin ? (double)tw_time_between(begin, end) : 0;
}

static void drop_latest(TwProvisional *self)
{
	TwStates *states = self->latest.replay.states;
	if (states && self->is_latest_given) {
		tw_states_free(self->former);
		self->former = states;
	} else {
		tw_states_free(states);
	}
	self->is_latest_given = false;
	self->latest = (Attempt){ 0 };
}

static void collect(TwProvisional *self)
{
	if (!self->worker || !tw_worker_is_done(self->worker))
		return;
	g_clear_pointer(&self->worker, tw_worker_free);
	if (!self->next.replay.states) {
		self->needless = self->next.replay.middle;
		return;
	}
	drop_latest(self);
	self->latest = self->next;
	self->next = (Attempt){ 0 };
}

static void start(TwProvisional *self, TwTime focus, size_t size)
{
	stop(self);
	self->next = (Attempt){ .size = size };
	/* Once a replay is on the screen, a larger one is wanted however near the history has come. */
	const TwStates *rival = size == 0 ? self->history : NULL;
	self->worker = tw_worker_start(tw_replay_job(&self->next.replay, self->traceset, focus, sizes[size], rival),
	                               self->listener);
}

static void plan(TwProvisional *self, TwRange window, TwTime focus)
{
	const TwReplay *latest = &self->latest.replay;
	if (!holds(latest->range, focus) && !holds(latest->middle, focus)) {
		/* A quick one is left to finish, or a held key would never see any. */
		if (!holds(self->needless, focus) && !(self->worker && self->next.size == 0))
			start(self, focus, 0);
		return;
	}
	if (self->worker)
		return;
	const bool fills_window = holds(latest->range, window.begin) && holds(latest->range, window.end);
	const size_t wanted = fills_window ? USUAL_SIZE : G_N_ELEMENTS(sizes) - 1;
	if (self->latest.size < wanted)
		start(self, focus, self->latest.size + 1);
	else if (!holds(latest->middle, focus))
		/* Before the edge comes into view, and no smaller, so that nothing on the screen goes blank. */
		start(self, focus, self->latest.size);
}

TwWindowStates tw_provisional_follow(TwProvisional *self, TwRange window, TwTime cursor)
{
	const TwRange built = { TW_TIME_MIN, tw_states_built_until(self->history) };
	const TwTime focus = CLAMP(cursor, window.begin, window.end);
	if (built.end > focus || built.end == TW_TIME_MAX) {
		stop(self);
	} else {
		collect(self);
		plan(self, window, focus);
	}
	if (built.end >= self->latest.replay.range.end)
		drop_latest(self);

	/* Where neither has anything, the replay's rows stay until the next replay's come. */
	const TwReplay *latest = &self->latest.replay;
	const double from_history = overlap(built, window);
	const bool is_provisional =
		latest->states && (from_history == 0 || overlap(latest->range, window) > from_history);
	const TwStates *states = is_provisional ? latest->states : self->history;
	self->is_latest_given |= is_provisional;
	self->given = (TwWindowStates){
		.states = states,
		.range = is_provisional ? latest->range : built,
		.is_provisional = is_provisional,
		.generation = self->given.generation + (states != self->given.states),
	};
	return self->given;
}
