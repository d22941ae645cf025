/*
 * What one user has open: a traceset, and the index, states and bookmarks that go with it. Each is made when
 * it is first asked for, so a command pays only for what it uses.
 */
#pragma once

#include "analysis/query/query.h"
#include "base/time_format.h"
#include "base/worker.h"
#include "symbols/symbols.h"
#include "traceset/index.h"
#include "tracewalk/alignment.h"
#include "tracewalk/bookmark.h"
#include "tracewalk/live.h"
#include "tracewalk/sync.h"
#include "tracewalk/user_state.h"
#include "workspace/position.h"

typedef struct TwWorkspace TwWorkspace;

/* The work that needs the whole traceset. */
typedef enum {
	TW_TASK_PREPARE,
	TW_TASK_INDEX,
	TW_TASK_STATES,
} TwTask;
#define TW_TASK_COUNT 3

/* Both arrays end in NULL. `options` and `offsets` may be NULL; `offsets` holds "NAME=DURATION" as --offset
 * takes it. */
TwWorkspace *tw_workspace_open(const char *const *paths, const TwOpenOptions *options,
                               const char *const *offsets, TwZone zone, GError **error);
/* Takes "NAME=PPM@TIME" as --drift does, straight after opening. */
bool tw_workspace_add_drift(TwWorkspace *workspace, const char *setting, GError **error);
/* As tw_traceset_add_provider(), straight after opening. */
bool tw_workspace_add_provider(TwWorkspace *workspace, const char *path, GError **error);
/*
 * Other inputs, with the zone, symbols files, providers and alignments of `model`, for
 * tw_workspace_exchange(). A trace that `model` lacks has the alignment that was last saved for it.
 */
TwWorkspace *tw_workspace_open_like(const TwWorkspace *model, const char *const *paths,
                                    const TwOpenOptions *options, GError **error);
/* Stops the background work. Free your cursors first. */
void tw_workspace_free(TwWorkspace *workspace);
/*
 * Swaps what the two have open. Background work, if it had started, goes on in `workspace`; what is now in
 * `other` can still be read, but goes no further.
 */
void tw_workspace_exchange(TwWorkspace *workspace, TwWorkspace *other);

const TwTraceset *tw_workspace_traceset(const TwWorkspace *workspace);
TwZone tw_workspace_zone(const TwWorkspace *workspace);
/* Empty until TW_TASK_INDEX runs, but for what a query with a filter has loaded from the cache. */
const TwIndex *tw_workspace_index(TwWorkspace *workspace);
/* Empty until TW_TASK_STATES runs. Borrowed until an offset changes. */
const TwStates *tw_workspace_states(TwWorkspace *workspace);
/* Borrowed, and quick: for the thread that reads keys. */
TwSymbolReader *tw_workspace_symbols(TwWorkspace *workspace);
/* Those that the user has set, up to date with other programs. They never change, and last as the workspace
 * does. */
const TwStates *tw_workspace_user_states(TwWorkspace *workspace);
/* The same, or NULL if `expression` cannot name a state: it should not pay for the files, nor warn of them.
 */
const TwStates *tw_workspace_user_states_for(TwWorkspace *workspace, const char *expression);
/* As tw_user_states_set(), but it is TW_ERROR_NOT_FOUND to unset a key that has no value anywhere. */
bool tw_workspace_set_state(TwWorkspace *workspace, const TwAssignment *assignment, GError **error);
/* Borrowed, and up to date with other programs. Show the user what tw_bookmarks_take_warning() gives. */
TwBookmarks *tw_workspace_bookmarks(TwWorkspace *workspace);
/* As tw_bookmarks_take_warning(), and for user states and live tracesets too, but it loads nothing. */
char *tw_workspace_take_warning(TwWorkspace *workspace);

/*
 * `cursor` is NULL on the command line. Once background work has started, the range is the part that is
 * ready, so this never scans.
 */
bool tw_workspace_parse_time(TwWorkspace *workspace, const char *text, const TwTime *cursor, TwTime *time,
                             GError **error);

/*
 * A query with the workspace's states and index, whose times are read as by tw_workspace_parse_time().
 * Release it before an offset changes. `filter`, `cursor` and `fault` may be NULL.
 */
TwQuery *tw_workspace_query(TwWorkspace *workspace, const char *filter, const TwTime *cursor,
                            TwTextPart *fault, GError **error);
/* The same for a value expression. */
TwValueReader *tw_workspace_reader(TwWorkspace *workspace, const char *text, TwOwnersEffort effort,
                                   TwTextPart *fault, GError **error);
/* For tw_expression_complete(). It reads no times. */
TwVocabulary tw_workspace_vocabulary(const TwWorkspace *workspace);

/* Whether tw_workspace_set_offset() would take these. It disturbs nothing. */
bool tw_workspace_check_offset(const TwWorkspace *workspace, const char *name, TwDuration offset,
                               GError **error);
/*
 * Sets the offset of the members that `name` picks, all or none. Free your cursors first: places and states
 * are void afterwards, unless that check refuses it. Background work starts again by itself.
 */
bool tw_workspace_set_offset(TwWorkspace *workspace, const char *name, TwDuration offset, GError **error);

/*
 * The same for every trace's whole alignment, with tw_traceset_check_alignments() as the check. What is set
 * before tw_workspace_restore() wins over what was saved.
 */
bool tw_workspace_align(TwWorkspace *workspace, const TwAlignment *by_trace, GError **error);

/*
 * Brings back the saved alignments, but for traces that were given one on opening, and returns the saved
 * position, which may be empty. Call it before making any cursor. tw_position_save() is its counterpart.
 */
TwPosition *tw_workspace_restore(TwWorkspace *workspace);

/* As tw_sync_new(), with the workspace's index. Free it before the workspace. */
TwSync *tw_workspace_sync(TwWorkspace *workspace);

/*
 * The task as a job for the caller to run and free, in place of background work. On a live traceset it ends
 * at the horizon. The next carries on from wherever this one stopped.
 */
TwJob *tw_workspace_job(TwWorkspace *workspace, TwTask task);

/* Runs every task in the background. The listener hears of progress as from tw_worker_start(). */
void tw_workspace_start(TwWorkspace *workspace, TwListener *listener);
/* Of background work, from 0 to 1. It is 1 only when the task is done, or keeps up with a live traceset. */
double tw_workspace_progress(const TwWorkspace *workspace, TwTask task);
/* True while any task runs in the background, and has not caught up with the last poll. */
bool tw_workspace_is_busy(const TwWorkspace *workspace);

/*
 * Live tracesets. An offset, drift or provider that fits no trace yet is kept until one comes; if none has by
 * the end, tw_workspace_take_warning() says so.
 */

/* As tw_traceset_poll(). It also wakes every worker that has caught up, and holds what is near bookmarks. */
TwNews tw_workspace_poll(TwWorkspace *workspace);
/* As tw_traceset_stop(). */
void tw_workspace_stop(TwWorkspace *workspace);
/* For what changes it, such as tw_traceset_take_message() and tw_traceset_hold(). */
TwTraceset *tw_workspace_own_traceset(TwWorkspace *workspace);
/*
 * After TW_NEWS_OUTGROWN: the same inputs as they are now, with the same zone, symbols files, providers and
 * alignments, for tw_workspace_exchange().
 */
TwWorkspace *tw_workspace_open_successor(TwWorkspace *workspace, GError **error);
/*
 * The same in place: the traceset keeps its address, and its cursors carry on. Free all else that was made
 * from the workspace or borrowed from it first. If this fails, the workspace is as it was.
 */
bool tw_workspace_renew(TwWorkspace *workspace, GError **error);
/*
 * True when the states lack events that came late, and it is time to build them again. Ask after each poll,
 * and when the listener is called; then release all that uses the states (queries, readers, rows, workers),
 * and call the next function.
 */
bool tw_workspace_states_are_stale(const TwWorkspace *workspace);
/* Replaces the states with empty ones, which background work fills. Cursors and the index are untouched. */
void tw_workspace_rebuild_states(TwWorkspace *workspace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwWorkspace, tw_workspace_free)
