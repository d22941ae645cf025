/* The job that feeds a traceset's events to its providers. */
#include "base/job.h"
#include "provider/gaps.h"
#include "provider/provider.h"
#include "state/states.h"
#include "traceset/batch.h"
#include "tracewalk/live.h"

#define BATCHES_PER_STEP 16
/* States are built again only after so many times as long as catching up took. */
#define PAUSE_PER_BUILD 4
#define SHORTEST_PAUSE_US G_USEC_PER_SEC
#define GAP_CHECK_INTERVAL_US G_USEC_PER_SEC

typedef struct {
	TwJob job;
	TwStates *states;
	const TwTraceset *traceset;
	TwTime until;
	TwCursor *cursor; /* NULL until the first step, so that making the job costs its caller nothing. */
	GPtrArray *providers;

	/* For a traceset that was live at the first step. */
	bool is_live;
	bool follows;
	TwTime goal; /* The horizon when the job last set out for it. */
	bool has_goal;
	TwTime floor;    /* No change may come before this. */
	GPtrArray *gaps; /* By provider: a copy of those that it found, or NULL. */
	TwDeadline started;
	TwDeadline next_gap_check;
} Build;

static void free_provider(gpointer data)
{
	TwProvider *provider = data;
	provider->free(provider);
}

static void free_gaps(gpointer gaps)
{
	if (gaps)
		g_array_unref(gaps);
}

/* What is held from before the dropped events gives no states, since none may reach across those. */
static void start(Build *build)
{
	const TwTime kept_since = tw_traceset_kept_since(build->traceset);
	build->started = g_get_monotonic_time();
	build->is_live = tw_traceset_is_live(build->traceset);
	g_autoptr(GPtrArray) types = tw_providers_for(build->traceset);
	for (guint i = 0; i < types->len; i++) {
		const TwProviderType *type = types->pdata[i];
		if (kept_since != TW_TIME_MIN && !type->start_midway)
			continue;
		TwProvider *provider = (kept_since == TW_TIME_MIN ? type->start : type->start_midway)(
			type, build->states, build->traceset);
		g_ptr_array_add(build->providers, provider);
		g_ptr_array_add(build->gaps, provider->gaps ? g_array_copy(provider->gaps) : NULL);
	}
	build->cursor = tw_cursor_new(build->traceset);
	if (kept_since != TW_TIME_MIN)
		tw_cursor_seek(build->cursor, kept_since);
}

static void report_progress(Build *build, TwTime reached)
{
	TwRange range;
	if (!tw_traceset_ready_range(build->traceset, &range))
		return;
	const double whole = (double)tw_time_between(range.begin, MIN(range.end, build->until));
	const double done = (double)tw_time_between(range.begin, reached) / MAX(whole, 1);
	build->job.progress = CLAMP(done, 0, 0.999);
}

/* The providers' tables are let go at once, since a finished job may be kept for long. */
static bool finish(Build *build, TwTime built_until)
{
	tw_states_commit(build->states, built_until);
	g_ptr_array_set_size(build->providers, 0);
	g_clear_pointer(&build->cursor, tw_cursor_free);
	return false;
}

static void check_gaps(Build *build)
{
	build->next_gap_check = g_get_monotonic_time() + GAP_CHECK_INTERVAL_US;
	for (guint i = 0; i < build->providers->len && !build->states->is_misled; i++) {
		const TwProvider *provider = build->providers->pdata[i];
		if (provider->gaps &&
		    !tw_gaps_still_hold(build->traceset, provider->recordings, build->gaps->pdata[i]))
			build->states->is_misled = true;
	}
}

/* Every event before `reached` has been taken, and that is beyond the goal. */
static bool arrive(Build *build, TwTime reached)
{
	TwStates *states = build->states;
	if (!build->is_live)
		return finish(build, reached);
	const TwDeadline now = g_get_monotonic_time();
	if (build->follows && (reached == TW_TIME_MAX || now >= build->next_gap_check))
		check_gaps(build);
	if (reached == TW_TIME_MAX)
		return finish(build, reached);
	if (!build->follows) {
		finish(build, reached);
		states->pace = TW_STATES_HALTED;
		return false;
	}
	build->floor = MAX(build->floor, reached);
	build->has_goal = false;
	tw_states_commit(states, build->floor);
	if (states->pace == TW_STATES_BEHIND)
		states->next_build = now + MAX(PAUSE_PER_BUILD * (now - build->started), SHORTEST_PAUSE_US);
	states->pace = TW_STATES_FOLLOWING;
	return tw_job_rest(&build->job);
}

static bool is_heeded(const Build *build, const TwEventType *type)
{
	for (guint i = 0; i < build->providers->len; i++) {
		const TwProvider *provider = build->providers->pdata[i];
		if (!type || provider->heeds(provider, type))
			return true;
	}
	return false;
}

/* A history cannot be changed in its middle, so a late event is taken as if it had only just happened. */
static void postpone_late_events(Build *build, TwBatch *batch)
{
	for (size_t i = 0; i < batch->count; i++) {
		if (batch->times[i] < build->floor && is_heeded(build, batch->events[i].record->type))
			build->states->is_misled = true;
		build->floor = batch->times[i] = MAX(batch->times[i], build->floor);
	}
}

static void foresee(const GPtrArray *providers, const TwBatch *batch)
{
	tw_batch_prefetch(batch);
	for (guint i = 0; i < providers->len; i++) {
		TwProvider *provider = providers->pdata[i];
		if (provider->foresee)
			provider->foresee(provider, batch);
	}
}

static bool advance(TwJob *job)
{
	Build *build = (Build *)job;
	if (!build->cursor)
		start(build);
	if (!build->has_goal)
		build->goal = tw_traceset_horizon(build->traceset);
	build->has_goal = true;
	const GPtrArray *providers = build->providers;
	if (providers->len == 0)
		return finish(build, TW_TIME_MAX);
	TwTime time = TW_TIME_MIN;
	TwBatch batch;
	for (int count = 0; count < BATCHES_PER_STEP; count++) {
		if (!tw_cursor_next_batch(build->cursor, &batch))
			return arrive(build, build->goal == TW_TIME_MAX ? TW_TIME_MAX : build->goal + 1);
		if (build->is_live)
			postpone_late_events(build, &batch);
		foresee(providers, &batch);
		for (size_t event = 0; event < batch.count; event++) {
			time = batch.times[event];
			if (time > build->until)
				return finish(build, time);
			for (guint i = 0; i < providers->len; i++) {
				TwProvider *provider = providers->pdata[i];
				provider->take(provider, &batch.events[event], time);
			}
		}
		if (time > build->goal)
			return arrive(build, time);
	}
	tw_states_commit_soon(build->states, time);
	report_progress(build, time);
	return true;
}

static void free_build(TwJob *job)
{
	Build *build = (Build *)job;
	g_ptr_array_unref(build->providers);
	g_ptr_array_unref(build->gaps);
	tw_cursor_free(build->cursor);
	g_free(build);
}

static TwJob *build_new(TwStates *states, const TwTraceset *traceset, TwTime until, bool follows)
{
	static const TwJobOps ops = { advance, free_build };
	g_return_val_if_fail(states && traceset && states->promised_until == TW_TIME_MIN, NULL);
	Build *build = g_new0(Build, 1);
	build->job.ops = &ops;
	build->states = states;
	build->traceset = traceset;
	build->until = until;
	build->follows = follows;
	build->providers = g_ptr_array_new_with_free_func(free_provider);
	build->floor = TW_TIME_MIN;
	build->gaps = g_ptr_array_new_with_free_func(free_gaps);
	return &build->job;
}

TwJob *tw_states_build(TwStates *states, const TwTraceset *traceset, TwTime until)
{
	return build_new(states, traceset, until, false);
}

TwJob *tw_states_follow(TwStates *states, const TwTraceset *traceset)
{
	return build_new(states, traceset, TW_TIME_MAX, true);
}
