/* The work that needs the whole traceset, on workers or for the caller to step. */
#include "workspace/workspace_private.h"

#include "analysis/query/containers.h"
#include "base/job.h"
#include "state/states.h"

void tw_workspace_stop_workers(TwWorkspace *workspace)
{
	for (size_t task = 0; task < TW_TASK_COUNT; task++)
		g_clear_pointer(&workspace->workers[task], tw_worker_free);
	g_clear_pointer(&workspace->containers_worker, tw_worker_free);
	g_clear_pointer(&workspace->symbols_worker, tw_worker_free);
}

void tw_workspace_drop_states(TwWorkspace *workspace)
{
	g_clear_pointer(&workspace->workers[TW_TASK_STATES], tw_worker_free);
	g_clear_pointer(&workspace->states_job, tw_job_free);
	g_clear_pointer(&workspace->states, tw_states_free);
}

static TwJob **kept_job(TwWorkspace *workspace, TwTask task)
{
	return task == TW_TASK_INDEX ? &workspace->index_job : &workspace->states_job;
}

/* Of the index or the states. It follows a live traceset. */
static TwJob *take_job(TwWorkspace *workspace, TwTask task)
{
	if (*kept_job(workspace, task))
		return g_steal_pointer(kept_job(workspace, task));
	if (task == TW_TASK_INDEX)
		return tw_saved_index_job(workspace->saved_index, own_index(workspace), workspace->listener != NULL);
	if (tw_traceset_is_live(workspace->traceset))
		return tw_states_follow(own_states(workspace), workspace->traceset);
	return tw_states_load_or_build(own_states(workspace), workspace->traceset);
}

TwJob *tw_workspace_job(TwWorkspace *workspace, TwTask task)
{
	if (task == TW_TASK_PREPARE)
		return tw_traceset_prepare(workspace->traceset);
	TwJob **kept = kept_job(workspace, task);
	*kept = take_job(workspace, task);
	return tw_job_catch_up(*kept);
}

static void start_task(TwWorkspace *workspace, TwTask task)
{
	workspace->workers[task] = tw_worker_start(take_job(workspace, task), workspace->listener);
}

void tw_workspace_start(TwWorkspace *workspace, TwListener *listener)
{
	workspace->listener = listener;
	/* Indexing prepares the streams, so that they are read only once. */
	if (!tw_index_is_complete(own_index(workspace)) || !tw_traceset_is_ready(workspace->traceset))
		start_task(workspace, TW_TASK_INDEX);
	if (tw_traceset_has_states(workspace->traceset))
		start_task(workspace, TW_TASK_STATES);
	TwContainers *containers = tw_containers_of(workspace->traceset);
	if (containers)
		workspace->containers_worker = tw_worker_start(tw_containers_job(containers), listener);
	TwJob *survey = tw_symbols_survey(workspace->traceset);
	if (survey)
		workspace->symbols_worker = tw_worker_start(survey, listener);
}

bool tw_workspace_states_are_stale(const TwWorkspace *workspace)
{
	const TwStates *states = workspace->states;
	if (!states || !tw_states_are_misled(states) || !tw_states_have_caught_up(states))
		return false;
	return !tw_traceset_is_live(workspace->traceset) || g_get_monotonic_time() >= states->next_build;
}

void tw_workspace_rebuild_states(TwWorkspace *workspace)
{
	tw_workspace_drop_states(workspace);
	if (workspace->listener && tw_traceset_has_states(workspace->traceset))
		start_task(workspace, TW_TASK_STATES);
}

static bool is_running(const TwWorkspace *workspace, TwTask task)
{
	return workspace->workers[task] && !tw_worker_is_done(workspace->workers[task]);
}

double tw_workspace_progress(const TwWorkspace *workspace, TwTask task)
{
	if (task == TW_TASK_PREPARE && !tw_traceset_is_ready(workspace->traceset))
		task = TW_TASK_INDEX;
	if (!is_running(workspace, task))
		return workspace->listener ? 1 : 0;
	const double progress = tw_worker_progress(workspace->workers[task]);
	return tw_worker_keeps_up(workspace->workers[task]) ? 1 : MIN(progress, 0.99);
}

static bool is_busy(const TwWorker *worker)
{
	return worker && tw_worker_is_busy(worker);
}

bool tw_workspace_is_busy(const TwWorkspace *workspace)
{
	for (TwTask task = 0; task < TW_TASK_COUNT; task++) {
		if (is_busy(workspace->workers[task]))
			return true;
	}
	return is_busy(workspace->symbols_worker) || is_busy(workspace->containers_worker);
}
