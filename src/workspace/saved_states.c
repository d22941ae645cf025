/* An entry holds one file: the spill, which the build writes in place, sealed with a catalogue. */
#include "tracewalk/state.h"

#include <malloc.h>

#include "base/cache.h"
#include "base/checksum.h"
#include "base/file.h"
#include "base/job.h"
#include "base/paths.h"
#include "base/stamp.h"
#include "provider/provider.h"
#include "state/catalogue.h"
#include "state/commit.h"
#include "state/query.h"
#include "traceset/stamp.h"
#include "traceset/traceset.h"
#include "tracewalk/live.h"

#define FILE_NAME "histories"
#define STEPS_WORTH_A_THREAD 64

typedef struct {
	TwStatesKeeper base;
	TwStates *states;
	const TwTraceset *traceset;
	TwCacheEntry *entry;    /* NULL if the states are not in the cache. */
	atomic_bool is_writing; /* Until the job is done, the histories cannot be replaced. */
	bool was_repaired;
} Keeper;

typedef enum {
	PHASE_START,
	PHASE_LOAD,
	PHASE_BUILD,
	PHASE_SAVE,
} Phase;

typedef struct {
	TwJob job;
	Keeper *keeper; /* It belongs to the states. */
	bool may_load;
	char *providers; /* Their fingerprint. */
	char *contents;  /* NULL if the states cannot be kept. */
	Phase phase;
	uint64_t steps;
	TwJob *part; /* The phase's work. */
} Keeping;

static TwJob *start_keeping(TwStates *states, const TwTraceset *traceset, bool may_load);

/* All that the states depend on. NULL if that is not known, or a trace has changed since it was opened. */
static char *contents_of(const TwTraceset *traceset, const char *providers)
{
	g_autofree char *traces = providers ? tw_traceset_stamp(traceset) : NULL;
	if (!traces)
		return NULL;
	g_autofree char *program = tw_program_stamp();
	return g_strdup_printf("%d %d %s %s %s", TW_STATES_FORMAT, G_BYTE_ORDER, program, traces, providers);
}

static uint64_t seed_of(const TwCacheKey *key)
{
	return tw_checksum(0, (const uint8_t *)key->contents, strlen(key->contents));
}

static TwJob *start_loading(Keeper *keeper, const TwCacheKey *key)
{
	g_autoptr(TwCacheEntry) entry = tw_cache_find(key);
	if (!entry)
		return NULL;
	g_autofree char *path = g_build_filename(tw_cache_entry_folder(entry), FILE_NAME, NULL);
	g_autoptr(GBytes) catalogue = tw_spill_open(keeper->states->pool.spill, path, seed_of(key));
	if (!catalogue) {
		tw_cache_entry_withdraw(entry);
		return NULL;
	}
	keeper->entry = g_steal_pointer(&entry);
	return tw_states_load(keeper->states, catalogue);
}

static void spill_into_cache(Keeper *keeper, const TwCacheKey *key)
{
	g_autoptr(TwCacheEntry) entry = tw_cache_add(key);
	if (!entry)
		return;
	g_autofree char *path = g_build_filename(tw_cache_entry_folder(entry), FILE_NAME, NULL);
	if (tw_spill_create(keeper->states->pool.spill, path, seed_of(key)))
		keeper->entry = g_steal_pointer(&entry);
}

static void start(Keeping *keeping)
{
	Keeper *keeper = keeping->keeper;
	keeping->providers = tw_providers_fingerprint(keeper->traceset);
	keeping->contents = contents_of(keeper->traceset, keeping->providers);
	if (keeping->contents) {
		/* States by other providers or programs are worth keeping beside these. Those of an older trace are
		 * not. */
		g_autofree char *traces = tw_traceset_subject(keeper->traceset);
		g_autofree char *subject =
			g_strconcat(traces, keeping->providers, tw_code_is_shared() ? "shared" : "", NULL);
		g_autofree char *source = tw_traces_source(keeper->traceset->traces);
		const TwCacheKey key = { "states", keeping->contents, subject, source };
		keeping->part = keeping->may_load ? start_loading(keeper, &key) : NULL;
		if (!keeping->part && tw_traceset_has_states(keeper->traceset))
			spill_into_cache(keeper, &key);
	}
	keeping->phase = keeping->part ? PHASE_LOAD : PHASE_BUILD;
	if (!keeping->part)
		keeping->part = tw_states_build(keeper->states, keeper->traceset, TW_TIME_MAX);
}

static void publish(const Keeping *keeping)
{
	Keeper *keeper = keeping->keeper;
	const TwSpill *spill = keeper->states->pool.spill;
	g_autofree char *contents = contents_of(keeper->traceset, keeping->providers);
	/* What a failed read left out may be there next time. */
	const bool is_of_trace = g_strcmp0(contents, keeping->contents) == 0 && !tw_file_any_read_failed();
	if (is_of_trace && spill->is_sealed && tw_spill_is_written(spill))
		tw_cache_entry_publish(keeper->entry, NULL);
}

/* The providers' tables and the open leaves were small blocks, which the allocator would hold on to. */
static void return_memory(void)
{
#ifdef __GLIBC__
	malloc_trim(0);
#endif
}

static bool advance(TwJob *job)
{
	Keeping *keeping = (Keeping *)job;
	Keeper *keeper = keeping->keeper;
	if (keeping->phase == PHASE_START)
		start(keeping);
	const bool is_running = tw_job_step(keeping->part, 0) == TW_JOB_RUNNING;
	if (keeping->phase != PHASE_SAVE)
		job->progress = MIN(tw_job_progress(keeping->part), 0.999);
	if (keeping->phase == PHASE_BUILD && ++keeping->steps == STEPS_WORTH_A_THREAD &&
	    keeper->traceset->jobs > 1)
		tw_states_start_committer(keeper->states);
	if (is_running)
		return true;
	tw_states_stop_committer(keeper->states);
	g_clear_pointer(&keeping->part, tw_job_free);
	return_memory();
	if (keeping->phase == PHASE_BUILD && keeper->entry) {
		keeping->phase = PHASE_SAVE;
		keeping->part = tw_states_save(keeper->states);
		return true;
	}
	if (keeping->phase == PHASE_SAVE)
		publish(keeping);
	g_mutex_lock(keeper->states->lock);
	keeper->is_writing = false;
	keeper->states->built_until = TW_TIME_MAX;
	g_mutex_unlock(keeper->states->lock);
	return false;
}

static void free_keeping(TwJob *job)
{
	Keeping *keeping = (Keeping *)job;
	if (keeping->phase == PHASE_BUILD && keeping->part)
		tw_states_stop_committer(keeping->keeper->states);
	tw_job_free(keeping->part);
	g_free(keeping->contents);
	g_free(keeping->providers);
	g_free(keeping);
}

/* Keys and the bytes of values must last as long as the states, so only the histories are replaced. */
static bool repair(TwStatesKeeper *base)
{
	Keeper *keeper = (Keeper *)base;
	if (keeper->is_writing)
		return false;
	if (keeper->entry)
		tw_cache_entry_withdraw(keeper->entry);
	g_clear_pointer(&keeper->entry, tw_cache_entry_free);

	/* A disk that has failed twice is not trusted again. */
	g_autoptr(TwStates) fresh =
		keeper->was_repaired ? tw_states_new_in((const char *const[]){ NULL }, SIZE_MAX) : tw_states_new();
	TwAtomTable *unused = fresh->atoms;
	fresh->atoms = keeper->states->atoms;
	g_autoptr(TwJob) job = keeper->was_repaired ? tw_states_build(fresh, keeper->traceset, TW_TIME_MAX)
	                                            : start_keeping(fresh, keeper->traceset, false);
	tw_job_run(job);
	fresh->atoms = unused;
	tw_states_take_histories(keeper->states, fresh);
	if (fresh->keeper)
		keeper->entry = g_steal_pointer(&((Keeper *)fresh->keeper)->entry);
	keeper->was_repaired = true;
	return true;
}

static void free_keeper(TwStatesKeeper *base)
{
	tw_cache_entry_free(((Keeper *)base)->entry);
	g_free(base);
}

static TwJob *start_keeping(TwStates *states, const TwTraceset *traceset, bool may_load)
{
	static const TwJobOps ops = { advance, free_keeping };
	Keeper *keeper = g_new(Keeper, 1);
	*keeper = (Keeper){
		.base = { repair, free_keeper }, .states = states, .traceset = traceset, .is_writing = true
	};
	states->keeper = &keeper->base;
	Keeping *keeping = g_new0(Keeping, 1);
	keeping->job.ops = &ops;
	keeping->keeper = keeper;
	keeping->may_load = may_load;
	return &keeping->job;
}

static bool do_nothing(G_GNUC_UNUSED TwJob *job)
{
	return false;
}

TwJob *tw_states_load_or_build(TwStates *states, const TwTraceset *traceset)
{
	static const TwJobOps idle = { do_nothing, tw_job_free_plain };
	g_return_val_if_fail(states && traceset, NULL);
	if (tw_traceset_is_live(traceset))
		return tw_states_build(states, traceset, TW_TIME_MAX);
	g_return_val_if_fail(states->keeper || states->promised_until == TW_TIME_MIN, NULL);
	if (!states->keeper)
		return start_keeping(states, traceset, true);
	/* They have been given a job already, which must not have been cut short. */
	tw_states_expect_built(states, TW_TIME_MAX);
	TwJob *job = g_new0(TwJob, 1);
	job->ops = &idle;
	return job;
}
