/* The job that feeds a traceset's events to its providers. */
#include "base/job.h"
#include "provider/provider.h"
#include "state/states.h"
#include "traceset/batch.h"

#define BATCHES_PER_STEP 16

typedef struct {
	TwJob job;
	TwStates *states;
	const TwTraceset *traceset;
	TwTime until;
	TwCursor *cursor; /* NULL until the first step, so that making the job costs its caller nothing. */
	GPtrArray *providers;
} Build;

static void free_provider(gpointer data)
{
	TwProvider *provider = data;
	provider->free(provider);
}

static void start(Build *build)
{
	g_autoptr(GPtrArray) types = tw_providers_for(build->traceset);
	for (guint i = 0; i < types->len; i++) {
		const TwProviderType *type = types->pdata[i];
		g_ptr_array_add(build->providers, type->start(type, build->states, build->traceset));
	}
	build->cursor = tw_cursor_new(build->traceset);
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

static bool advance(TwJob *job)
{
	Build *build = (Build *)job;
	if (!build->cursor)
		start(build);
	TwTime time = TW_TIME_MIN;
	TwBatch batch;
	for (int count = 0; count < BATCHES_PER_STEP; count++) {
		const GPtrArray *providers = build->providers;
		if (providers->len == 0 || !tw_cursor_next_batch(build->cursor, &batch))
			return finish(build, TW_TIME_MAX);
		tw_batch_prefetch(&batch);
		for (guint i = 0; i < providers->len; i++) {
			TwProvider *provider = providers->pdata[i];
			if (provider->foresee)
				provider->foresee(provider, &batch);
		}
		for (size_t event = 0; event < batch.count; event++) {
			time = batch.times[event];
			if (time > build->until)
				return finish(build, time);
			for (guint i = 0; i < providers->len; i++) {
				TwProvider *provider = providers->pdata[i];
				provider->take(provider, &batch.events[event], time);
			}
		}
	}
	tw_states_commit_soon(build->states, time);
	report_progress(build, time);
	return true;
}

static void free_build(TwJob *job)
{
	Build *build = (Build *)job;
	g_ptr_array_unref(build->providers);
	tw_cursor_free(build->cursor);
	g_free(build);
}

TwJob *tw_states_build(TwStates *states, const TwTraceset *traceset, TwTime until)
{
	static const TwJobOps ops = { advance, free_build };
	Build *build = g_new0(Build, 1);
	build->job.ops = &ops;
	build->states = states;
	build->traceset = traceset;
	build->until = until;
	build->providers = g_ptr_array_new_with_free_func(free_provider);
	return &build->job;
}
