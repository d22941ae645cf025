/* Choosing between the history and a replay, and keeping replays in step with the window. */
#include "workspace/provisional.h"

#include "provider/replay.h"
#include "state/query.h"
#include "tracewalk/live.h"

/* The first is for a quick answer, the second always follows, and the third is for a window that needs it. */
static const TwReplaySize sizes[] = {
	{ .reach = 20000, .run_up = 24000 },
	{ .reach = 160000, .run_up = 100000 },
	{ .reach = 1000000, .run_up = 200000 },
};
#define USUAL_SIZE 1
/* More mean a trace of very many threads, whose history leaves no memory for a larger replay beside it. */
#define MOST_KEYS_TO_WIDEN 10000
/* The end of a live traceset leaves each replay behind at once, and the history needs the processor more. */
#define LIVE_PAUSE_US (G_USEC_PER_SEC / 4)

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
	Attempt latest;     /* Without states if there is none. */
	TwDeadline started; /* When the last one was. */
	TwRange needless;   /* Where the history was found to be close behind. */

	TwWindowStates given;
	bool is_latest_given; /* Now or earlier. */
	TwStates *former;     /* Replaced, but the caller may still hold their keys. */
};

TwProvisional *tw_provisional_new(const TwTraceset *traceset, const TwStates *history, TwListener *listener)
{
	TwProvisional *provisional = g_new(TwProvisional, 1);
	*provisional = (TwProvisional){
		.traceset = traceset,
		.history = history,
		.listener = listener,
		.given.states = history,
	};
	return provisional;
}

static void stop(TwProvisional *provisional)
{
	g_clear_pointer(&provisional->worker, tw_worker_free);
	g_clear_pointer(&provisional->next.replay.states, tw_states_free);
}

void tw_provisional_free(TwProvisional *provisional)
{
	if (!provisional)
		return;
	stop(provisional);
	tw_states_free(provisional->latest.replay.states);
	tw_states_free(provisional->former);
	g_free(provisional);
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

static void drop_latest(TwProvisional *provisional)
{
	TwStates *states = provisional->latest.replay.states;
	if (states && provisional->is_latest_given) {
		tw_states_free(provisional->former);
		provisional->former = states;
	} else {
		tw_states_free(states);
	}
	provisional->is_latest_given = false;
	provisional->latest = (Attempt){ 0 };
}

static void collect(TwProvisional *provisional)
{
	if (!provisional->worker || !tw_worker_is_done(provisional->worker))
		return;
	g_clear_pointer(&provisional->worker, tw_worker_free);
	if (!provisional->next.replay.states) {
		provisional->needless = provisional->next.replay.middle;
		return;
	}
	drop_latest(provisional);
	provisional->latest = provisional->next;
	provisional->next = (Attempt){ 0 };
}

static void start(TwProvisional *provisional, TwTime focus, size_t size)
{
	stop(provisional);
	provisional->next = (Attempt){ .size = size };
	provisional->started = g_get_monotonic_time();
	/* Once a replay is on the screen, a larger one is wanted however near the history has come. */
	const TwStates *rival = size == 0 ? provisional->history : NULL;
	provisional->worker = tw_worker_start(
		tw_replay_job(&provisional->next.replay, provisional->traceset, focus, sizes[size], rival),
		provisional->listener);
}

static void plan(TwProvisional *provisional, TwRange window, TwTime focus)
{
	const TwReplay *latest = &provisional->latest.replay;
	if (tw_traceset_is_live(provisional->traceset) &&
	    g_get_monotonic_time() < provisional->started + LIVE_PAUSE_US)
		return;
	if (!holds(latest->range, focus) && !holds(latest->middle, focus)) {
		/* A quick one is left to finish, or a held key would never see any. */
		if (!holds(provisional->needless, focus) && !(provisional->worker && provisional->next.size == 0))
			start(provisional, focus, 0);
		return;
	}
	if (provisional->worker)
		return;
	const bool fills_window = holds(latest->range, window.begin) && holds(latest->range, window.end);
	const size_t wanted = fills_window ? USUAL_SIZE : G_N_ELEMENTS(sizes) - 1;
	if (provisional->latest.size < wanted && tw_states_key_count(latest->states) <= MOST_KEYS_TO_WIDEN)
		start(provisional, focus, provisional->latest.size + 1);
	else if (!holds(latest->middle, focus))
		/* Before the edge comes into view, and no smaller, so that nothing on the screen goes blank. */
		start(provisional, focus, provisional->latest.size);
}

TwWindowStates tw_provisional_follow(TwProvisional *provisional, TwRange window, TwTime cursor)
{
	const TwRange built = { TW_TIME_MIN, tw_states_built_until(provisional->history) };
	const TwTime focus = CLAMP(cursor, window.begin, window.end);
	if (built.end > focus || tw_states_have_caught_up(provisional->history)) {
		stop(provisional);
	} else {
		collect(provisional);
		plan(provisional, window, focus);
	}
	if (built.end >= provisional->latest.replay.range.end || tw_states_have_caught_up(provisional->history))
		drop_latest(provisional);

	/* Where neither has anything, the replay's rows stay until the next replay's come. */
	const TwReplay *latest = &provisional->latest.replay;
	const double from_history = overlap(built, window);
	const bool is_provisional =
		latest->states && (from_history == 0 || overlap(latest->range, window) > from_history);
	const TwStates *states = is_provisional ? latest->states : provisional->history;
	provisional->is_latest_given |= is_provisional;
	provisional->given = (TwWindowStates){
		.states = states,
		.range = is_provisional ? latest->range : built,
		.is_provisional = is_provisional,
		.generation = provisional->given.generation + (states != provisional->given.states),
	};
	return provisional->given;
}

bool tw_provisional_is_busy(const TwProvisional *provisional)
{
	return provisional->worker != NULL;
}
