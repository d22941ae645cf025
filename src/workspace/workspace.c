/* Owning what is open. */
#include "workspace/workspace_private.h"

#include "analysis/sync/sync.h"
#include "base/cache.h"

TwWorkspace *tw_workspace_around(TwTraceset *traceset, TwZone zone)
{
	TwWorkspace *workspace = g_new0(TwWorkspace, 1);
	workspace->traceset = traceset;
	workspace->zone = zone;
	workspace->aligned = g_ptr_array_new();
	workspace->settings = tw_clock_settings_new();
	workspace->warnings = g_ptr_array_new_with_free_func(g_free);
	workspace->saved_index = tw_saved_index_open(traceset);
	return workspace;
}

TwWorkspace *tw_workspace_open(const char *const *paths, const TwOpenOptions *options,
                               const char *const *offsets, TwZone zone, GError **error)
{
	uint64_t cache_bytes;
	if (!tw_cache_cap(&cache_bytes, error))
		return NULL;
	TwTraceset *traceset = tw_traceset_open_with(paths, options, error);
	if (!traceset)
		return NULL;
	g_autoptr(TwWorkspace) workspace = tw_workspace_around(traceset, zone);
	for (; offsets && *offsets; offsets++) {
		if (!tw_workspace_add_offset(workspace, *offsets, error))
			return NULL;
	}
	return g_steal_pointer(&workspace);
}

void tw_workspace_release(TwWorkspace *workspace)
{
	tw_workspace_stop_workers(workspace);
	g_clear_pointer(&workspace->symbols, tw_symbol_reader_free);
	tw_user_snapshots_clear(&workspace->user_states);
	g_clear_pointer(&workspace->bookmarks, tw_bookmarks_free);
	g_clear_pointer(&workspace->holds, tw_bookmark_holds_free);
	tw_workspace_drop_states(workspace);
	g_clear_pointer(&workspace->saved_index, tw_saved_index_free);
	g_clear_pointer(&workspace->index_job, tw_job_free);
	g_clear_pointer(&workspace->index, tw_index_free);
	g_ptr_array_set_size(workspace->aligned, 0);
}

void tw_workspace_free(TwWorkspace *workspace)
{
	if (!workspace)
		return;
	tw_workspace_release(workspace);
	tw_traceset_free(workspace->traceset);
	g_ptr_array_unref(workspace->aligned);
	g_array_unref(workspace->settings);
	g_ptr_array_unref(workspace->warnings);
	g_free(workspace);
}

void tw_workspace_exchange(TwWorkspace *workspace, TwWorkspace *other)
{
	tw_workspace_stop_workers(workspace);
	const TwWorkspace former = *workspace;
	*workspace = *other;
	*other = former;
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
	if (workspace->warnings->len > 0)
		return g_ptr_array_steal_index(workspace->warnings, 0);
	TwUserStates *user = workspace->user_states.user;
	char *warning = workspace->bookmarks ? tw_bookmarks_take_warning(workspace->bookmarks) : NULL;
	if (!warning && workspace->holds)
		warning = tw_bookmark_holds_take_warning(workspace->holds);
	return warning || !user ? warning : tw_user_states_take_warning(user);
}

TwSync *tw_workspace_sync(TwWorkspace *workspace)
{
	if (!workspace->listener)
		tw_saved_index_load(workspace->saved_index, own_index(workspace));
	TwSync *sync = tw_sync_new(workspace->traceset);
	tw_sync_use_index(sync, own_index(workspace));
	return sync;
}
