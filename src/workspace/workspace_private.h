/* Inside a workspace. */
#pragma once

#include "base/time_parse.h"
#include "traceset/traceset.h"
#include "workspace/bookmark_holds.h"
#include "workspace/saved_index.h"
#include "workspace/user_snapshots.h"
#include "workspace/workspace.h"

/* An offset or drift that a live traceset was given, which is also for the traces that come later. */
typedef struct {
	char *text;
	bool is_drift;
	bool is_waiting; /* It has found no trace, or no event, to apply to. */
} TwClockSetting;

struct TwWorkspace {
	TwTraceset *traceset;
	TwZone zone;
	GPtrArray *aligned;  /* The traces whose saved alignments are not wanted. */
	GArray *settings;    /* Of TwClockSetting. */
	GPtrArray *warnings; /* Yet to be taken. */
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

	/* Those that callers step in place of workers; NULL until needed. */
	TwJob *index_job;
	TwJob *states_job;
	TwBookmarkHolds *holds; /* For a live traceset; likewise. */
	/* The horizon, and how far the states were built, at the last poll. */
	TwTime announced_horizon;
	TwTime announced_states;
};

typedef struct {
	TwTimeContext base;
	TwWorkspace *workspace;
} TwWorkspaceTimes;

/* Takes `traceset`. */
TwWorkspace *tw_workspace_around(TwTraceset *traceset, TwZone zone);
/* Frees all that was made from the traceset. */
void tw_workspace_release(TwWorkspace *workspace);
void tw_workspace_stop_workers(TwWorkspace *workspace);
/* Stops what builds them, too. */
void tw_workspace_drop_states(TwWorkspace *workspace);
TwWorkspaceTimes tw_workspace_times(TwWorkspace *workspace, const TwTime *cursor);

GArray *tw_clock_settings_new(void);
bool tw_workspace_add_offset(TwWorkspace *workspace, const char *setting, GError **error);
/* By the index of the trace: whether `model` has it too. */
bool *tw_traceset_list_known(const TwTraceset *traceset, const TwTraceset *model);
/* Applies the settings to the traces that are not `known`, and those that were waiting to all. */
void tw_workspace_apply_settings(TwWorkspace *workspace, const bool *known);
/* Whether a setting that is waiting could now be applied. */
bool tw_workspace_has_ripe_setting(const TwWorkspace *workspace);

static inline TwIndex *own_index(TwWorkspace *workspace)
{
	if (!workspace->index)
		workspace->index = tw_index_new(workspace->traceset);
	return workspace->index;
}

static inline TwStates *own_states(TwWorkspace *workspace)
{
	if (!workspace->states)
		workspace->states = tw_states_new();
	return workspace->states;
}
