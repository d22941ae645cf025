/* Reading times, filters and value expressions against what is open. */
#include "workspace/workspace_private.h"

#include <string.h>

#include "base/text.h"

static bool context_range(const TwTimeContext *context, TwRange *range)
{
	const TwWorkspace *workspace = ((const TwWorkspaceTimes *)context)->workspace;
	return workspace->listener ? tw_traceset_ready_range(workspace->traceset, range)
	                           : tw_traceset_range(workspace->traceset, range);
}

static bool context_known_range(const TwTimeContext *context, TwRange *range)
{
	const TwWorkspace *workspace = ((const TwWorkspaceTimes *)context)->workspace;
	return (!workspace->listener || tw_traceset_is_ready(workspace->traceset)) &&
	       context_range(context, range);
}

static bool context_bookmark(const TwTimeContext *context, const char *name, TwTime *time, GError **error)
{
	TwWorkspace *workspace = ((const TwWorkspaceTimes *)context)->workspace;
	const TwBookmark *bookmark = tw_bookmarks_find(tw_workspace_bookmarks(workspace), name, error);
	if (!bookmark)
		return tw_blame_usage(error);
	*time = tw_bookmark_range(bookmark).begin;
	/* A state may have held since before the trace began. */
	TwRange range;
	if (*time == TW_TIME_MIN && context_range(context, &range))
		*time = range.begin;
	return true;
}

TwWorkspaceTimes tw_workspace_times(TwWorkspace *workspace, const TwTime *cursor)
{
	return (TwWorkspaceTimes){
		.base = { workspace->zone, cursor, context_range, context_known_range, context_bookmark },
		.workspace = workspace,
	};
}

bool tw_workspace_parse_time(TwWorkspace *workspace, const char *text, const TwTime *cursor, TwTime *time,
                             GError **error)
{
	const TwWorkspaceTimes context = tw_workspace_times(workspace, cursor);
	return tw_time_parse(text, &context.base, time, error);
}

const TwStates *tw_workspace_user_states_for(TwWorkspace *workspace, const char *expression)
{
	const char *word = expression ? strstr(expression, "state") : NULL;
	return word && strchr(word, '(') ? tw_workspace_user_states(workspace) : NULL;
}

static TwQuerySetting query_setting(TwWorkspace *workspace, const TwWorkspaceTimes *times, const char *text)
{
	return (TwQuerySetting){ workspace->traceset, own_states(workspace), own_index(workspace), &times->base,
		                     tw_workspace_user_states_for(workspace, text) };
}

TwQuery *tw_workspace_query(TwWorkspace *workspace, const char *filter, const TwTime *cursor,
                            TwTextPart *fault, GError **error)
{
	const TwWorkspaceTimes times = tw_workspace_times(workspace, cursor);
	/* In the background, the index's own job loads it. */
	if (filter && !workspace->listener)
		tw_saved_index_load(workspace->saved_index, own_index(workspace));
	const TwQuerySetting setting = query_setting(workspace, &times, filter);
	return tw_query_new_in(&setting, filter, fault, error);
}

TwValueReader *tw_workspace_reader(TwWorkspace *workspace, const char *text, TwOwnersEffort effort,
                                   TwTextPart *fault, GError **error)
{
	const TwWorkspaceTimes times = tw_workspace_times(workspace, NULL);
	const TwQuerySetting setting = query_setting(workspace, &times, text);
	return tw_value_reader_new(&setting, text, effort, fault, error);
}

TwVocabulary tw_workspace_vocabulary(const TwWorkspace *workspace)
{
	return tw_query_vocabulary(&(TwQuerySetting){ .traceset = workspace->traceset });
}
