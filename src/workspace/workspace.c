/* Owning what is open, and keeping the background work in step with the alignments. */
#include "workspace/workspace.h"

#include <string.h>

#include "analysis/query/containers.h"
#include "analysis/sync/sync.h"
#include "base/cache.h"
#include "base/text.h"
#include "base/time_parse.h"
#include "traceset/traceset.h"
#include "tracewalk/error.h"
#include "workspace/alignment_text.h"
#include "workspace/saved_index.h"
#include "workspace/saved_states.h"
#include "workspace/user_snapshots.h"
#include "workspace/waiting.h"

struct TwWorkspace {
	TwTraceset *traceset;
	TwZone zone;
	GPtrArray *aligned; /* The traces whose saved alignments are not wanted. */
	TwSavedIndex *saved_index;
	/* NULL until asked for. */
	TwIndex *index;
	TwStates *states;
	TwBookmarks *bookmarks;
	TwUserSnapshots user_states;
	TwSymbolReader *symbols;

	TwListener *listener;             /* NULL until background work starts. */
	TwWorker *workers[TW_TASK_COUNT]; /* NULL for a task with nothing to do. */
	TwWorker *containers_worker;      /* So that the thread that reads keys need not look for them. */
	TwWorker *symbols_worker;         /* Likewise for the libraries that were loaded. */
};

typedef struct {
	TwTimeContext base;
	TwWorkspace *workspace;
} TimeContext;

TwWorkspace *tw_workspace_open(const char *const *paths, const TwOpenOptions *options,
                               const char *const *offsets, TwZone zone, GError **error)
{
	uint64_t cache_bytes;
	if (!tw_cache_cap(&cache_bytes, error))
		return NULL;
	g_autoptr(TwWorkspace) workspace = g_new0(TwWorkspace, 1);
	workspace->zone = zone;
	workspace->aligned = g_ptr_array_new();
	workspace->traceset = tw_traceset_open_with(paths, options, error);
	if (!workspace->traceset)
		return NULL;
	workspace->saved_index = tw_saved_index_open(workspace->traceset);
	for (; offsets && *offsets; offsets++) {
		if (!tw_offset_setting_apply(workspace->traceset, *offsets, workspace->aligned, error))
			return NULL;
	}
	return g_steal_pointer(&workspace);
}

static void stop_workers(TwWorkspace *workspace)
{
	for (size_t task = 0; task < TW_TASK_COUNT; task++)
		g_clear_pointer(&workspace->workers[task], tw_worker_free);
	g_clear_pointer(&workspace->containers_worker, tw_worker_free);
	g_clear_pointer(&workspace->symbols_worker, tw_worker_free);
}

void tw_workspace_free(TwWorkspace *workspace)
{
	if (!workspace)
		return;
	stop_workers(workspace);
	tw_symbol_reader_free(workspace->symbols);
	tw_user_snapshots_clear(&workspace->user_states);
	tw_bookmarks_free(workspace->bookmarks);
	tw_states_free(workspace->states);
	tw_saved_index_free(workspace->saved_index);
	tw_index_free(workspace->index);
	tw_traceset_free(workspace->traceset);
	g_ptr_array_unref(workspace->aligned);
	g_free(workspace);
}

void tw_workspace_replace(TwWorkspace *workspace, TwWorkspace *other)
{
	stop_workers(workspace);
	const TwWorkspace former = *workspace;
	*workspace = *other;
	*other = former;
	tw_workspace_free(other);
	if (former.listener)
		tw_workspace_start(workspace, former.listener);
}

const TwTraceset *tw_workspace_traceset(const TwWorkspace *workspace)
{
	return workspace->traceset;
}

bool tw_workspace_add_provider(TwWorkspace *workspace, const char *path, GError **error)
{
	return tw_traceset_add_provider(workspace->traceset, path, error);
}

TwZone tw_workspace_zone(const TwWorkspace *workspace)
{
	return workspace->zone;
}

static TwIndex *own_index(TwWorkspace *workspace)
{
	if (!workspace->index)
		workspace->index = tw_index_new(workspace->traceset);
	return workspace->index;
}

static TwStates *own_states(TwWorkspace *workspace)
{
	if (!workspace->states)
		workspace->states = tw_states_new();
	return workspace->states;
}

TwSymbolReader *tw_workspace_symbols(TwWorkspace *workspace)
{
	if (!workspace->symbols)
		workspace->symbols = tw_symbol_reader_new(workspace->traceset, TW_SYMBOLS_QUICK);
	return workspace->symbols;
}

const TwIndex *tw_workspace_index(TwWorkspace *workspace)
{
	return own_index(workspace);
}

const TwStates *tw_workspace_states(TwWorkspace *workspace)
{
	return own_states(workspace);
}

const TwStates *tw_workspace_user_states(TwWorkspace *workspace)
{
	return tw_user_snapshots_newest(&workspace->user_states, workspace->traceset);
}

bool tw_workspace_set_state(TwWorkspace *workspace, const TwAssignment *assignment, GError **error)
{
	return tw_user_snapshots_set(&workspace->user_states, workspace->traceset, assignment, error);
}

TwBookmarks *tw_workspace_bookmarks(TwWorkspace *workspace)
{
	if (workspace->bookmarks)
		tw_bookmarks_refresh(workspace->bookmarks);
	else
		workspace->bookmarks = tw_bookmarks_open(workspace->traceset);
	return workspace->bookmarks;
}

char *tw_workspace_take_warning(TwWorkspace *workspace)
{
	TwUserStates *user = workspace->user_states.user;
	char *warning = workspace->bookmarks ? tw_bookmarks_take_warning(workspace->bookmarks) : NULL;
	return warning || !user ? warning : tw_user_states_take_warning(user);
}

static bool context_range(const TwTimeContext *context, TwRange *range)
{
	const TwWorkspace *workspace = ((const TimeContext *)context)->workspace;
	return workspace->listener ? tw_traceset_ready_range(workspace->traceset, range)
	                           : tw_traceset_range(workspace->traceset, range);
}

static bool context_known_range(const TwTimeContext *context, TwRange *range)
{
	const TwWorkspace *workspace = ((const TimeContext *)context)->workspace;
	return (!workspace->listener || tw_traceset_is_ready(workspace->traceset)) &&
	       context_range(context, range);
}

static bool context_bookmark(const TwTimeContext *context, const char *name, TwTime *time, GError **error)
{
	TwWorkspace *workspace = ((const TimeContext *)context)->workspace;
	const TwBookmark *bookmark = tw_bookmarks_find(tw_workspace_bookmarks(workspace), name, error);
	if (!bookmark) {
		/* Here it is one more way to give a bad time. */
		if (error)
			(*error)->code = TW_ERROR_USAGE;
		return false;
	}
	*time = tw_bookmark_range(bookmark).begin;
	/* A state may have held since before the trace began. */
	TwRange range;
	if (*time == TW_TIME_MIN && context_range(context, &range))
		*time = range.begin;
	return true;
}

static TimeContext time_context(TwWorkspace *workspace, const TwTime *cursor)
{
	return (TimeContext){
		.base = { workspace->zone, cursor, context_range, context_known_range, context_bookmark },
		.workspace = workspace,
	};
}

bool tw_workspace_parse_time(TwWorkspace *workspace, const char *text, const TwTime *cursor, TwTime *time,
                             GError **error)
{
	const TimeContext context = time_context(workspace, cursor);
	return tw_time_parse(text, &context.base, time, error);
}

static TwQuerySetting query_setting(TwWorkspace *workspace, const TimeContext *times, const char *text)
{
	/* An expression that cannot name a state should not pay for the user's files, nor warn of them. */
	const TwStates *user = text && strstr(text, "state") ? tw_workspace_user_states(workspace) : NULL;
	return (TwQuerySetting){ workspace->traceset, own_states(workspace), own_index(workspace), &times->base,
		                     user };
}

TwQuery *tw_workspace_query(TwWorkspace *workspace, const char *filter, const TwTime *cursor,
                            TwTextPart *fault, GError **error)
{
	const TimeContext times = time_context(workspace, cursor);
	/* In the background, the index's own job loads it. */
	if (filter && !workspace->listener)
		tw_saved_index_load(workspace->saved_index, own_index(workspace));
	const TwQuerySetting setting = query_setting(workspace, &times, filter);
	return tw_query_new_in(&setting, filter, fault, error);
}

TwValueReader *tw_workspace_reader(TwWorkspace *workspace, const char *text, TwOwnersEffort effort,
                                   TwTextPart *fault, GError **error)
{
	const TimeContext times = time_context(workspace, NULL);
	const TwQuerySetting setting = query_setting(workspace, &times, text);
	return tw_value_reader_new(&setting, text, effort, fault, error);
}

TwVocabulary tw_workspace_vocabulary(const TwWorkspace *workspace)
{
	return tw_query_vocabulary(&(TwQuerySetting){ .traceset = workspace->traceset });
}

bool tw_workspace_add_drift(TwWorkspace *workspace, const char *setting, GError **error)
{
	const TimeContext times = time_context(workspace, NULL);
	return tw_drift_setting_apply(workspace->traceset, setting, &times.base, workspace->aligned, error);
}

bool tw_workspace_check_offset(const TwWorkspace *workspace, const char *name, TwDuration offset,
                               GError **error)
{
	g_autoptr(GPtrArray) members = tw_traceset_find_members(workspace->traceset, name, error);
	return members && tw_traceset_check_member_offsets(workspace->traceset, members, offset, error);
}

static void begin_aligning(TwWorkspace *workspace)
{
	stop_workers(workspace);
	/* States depend on the order between traces; the index does not. */
	g_clear_pointer(&workspace->states, tw_states_free);
}

static void end_aligning(TwWorkspace *workspace)
{
	if (workspace->bookmarks)
		tw_bookmarks_refresh(workspace->bookmarks);
	if (workspace->listener)
		tw_workspace_start(workspace, workspace->listener);
}

bool tw_workspace_set_offset(TwWorkspace *workspace, const char *name, TwDuration offset, GError **error)
{
	g_autoptr(GPtrArray) members = tw_traceset_find_members(workspace->traceset, name, error);
	if (!members || !tw_traceset_check_member_offsets(workspace->traceset, members, offset, error))
		return false;
	begin_aligning(workspace);
	const bool is_set = tw_traceset_set_member_offsets(workspace->traceset, members, offset, error);
	end_aligning(workspace);
	return is_set;
}

bool tw_workspace_align(TwWorkspace *workspace, const TwAlignment *by_trace, GError **error)
{
	if (!tw_traceset_check_alignments(workspace->traceset, by_trace, error))
		return false;
	begin_aligning(workspace);
	const bool is_set = tw_traceset_set_alignments(workspace->traceset, by_trace, error);
	g_ptr_array_set_size(workspace->aligned, 0);
	g_ptr_array_extend(workspace->aligned, workspace->traceset->traces, NULL, NULL);
	end_aligning(workspace);
	return is_set;
}

TwPosition *tw_workspace_restore(TwWorkspace *workspace)
{
	return tw_position_restore(workspace->traceset, workspace->aligned);
}

TwSync *tw_workspace_sync(TwWorkspace *workspace)
{
	if (!workspace->listener)
		tw_saved_index_load(workspace->saved_index, own_index(workspace));
	TwSync *sync = tw_sync_new(workspace->traceset);
	tw_sync_use_index(sync, own_index(workspace));
	return sync;
}

TwJob *tw_workspace_job(TwWorkspace *workspace, TwTask task)
{
	if (task == TW_TASK_PREPARE)
		return tw_traceset_prepare(workspace->traceset);
	if (task == TW_TASK_INDEX)
		return tw_saved_index_job(workspace->saved_index, own_index(workspace), workspace->listener != NULL);
	return tw_states_load_or_build(own_states(workspace), workspace->traceset);
}

void tw_workspace_start(TwWorkspace *workspace, TwListener *listener)
{
	/* Indexing prepares the streams, so that they are read only once. */
	const bool is_needed[TW_TASK_COUNT] = {
		[TW_TASK_INDEX] =
			!tw_index_is_complete(own_index(workspace)) || !tw_traceset_is_ready(workspace->traceset),
		[TW_TASK_STATES] = tw_states_available(workspace->traceset),
	};
	workspace->listener = listener;
	for (TwTask task = 0; task < TW_TASK_COUNT; task++) {
		if (is_needed[task])
			workspace->workers[task] = tw_worker_start(tw_workspace_job(workspace, task), listener);
	}
	TwContainers *containers = tw_containers_of(workspace->traceset);
	if (containers)
		workspace->containers_worker = tw_worker_start(tw_containers_job(containers), listener);
	TwJob *survey = tw_symbols_survey(workspace->traceset);
	if (survey)
		workspace->symbols_worker = tw_worker_start(survey, listener);
}

static bool is_running(const TwWorkspace *workspace, TwTask task)
{
	return workspace->workers[task] && !tw_worker_is_done(workspace->workers[task]);
}

TwWorker *tw_workspace_start_job(TwWorkspace *workspace, TwJob *job, bool needs_states, TwListener *listener)
{
	if (needs_states && is_running(workspace, TW_TASK_STATES))
		job = tw_job_after(workspace->workers[TW_TASK_STATES], job);
	return tw_worker_start(job, listener);
}

double tw_workspace_progress(const TwWorkspace *workspace, TwTask task)
{
	if (task == TW_TASK_PREPARE && !tw_traceset_is_ready(workspace->traceset))
		task = TW_TASK_INDEX;
	if (!is_running(workspace, task))
		return workspace->listener ? 1 : 0;
	const double progress = tw_worker_progress(workspace->workers[task]);
	return MIN(progress, 0.99);
}

bool tw_workspace_is_busy(const TwWorkspace *workspace)
{
	for (TwTask task = 0; task < TW_TASK_COUNT; task++) {
		if (is_running(workspace, task))
			return true;
	}
	if (workspace->symbols_worker && !tw_worker_is_done(workspace->symbols_worker))
		return true;
	return workspace->containers_worker && !tw_worker_is_done(workspace->containers_worker);
}
