#include "workspace/user_snapshots.h"

#include "base/text.h"
#include "state/query.h"
#include "state/states.h"

static void free_states(gpointer states)
{
	tw_states_free(states);
}

void tw_user_snapshots_clear(TwUserSnapshots *snapshots)
{
	g_clear_pointer(&snapshots->loaded, g_ptr_array_unref);
	g_clear_pointer(&snapshots->user, tw_user_states_free);
}

const TwStates *tw_user_snapshots_newest(TwUserSnapshots *snapshots, const TwTraceset *traceset)
{
	if (snapshots->user) {
		tw_user_states_refresh(snapshots->user);
	} else {
		snapshots->user = tw_user_states_open(traceset);
		snapshots->loaded = g_ptr_array_new_with_free_func(free_states);
	}
	if (snapshots->loaded->len == 0 || snapshots->version != tw_user_states_version(snapshots->user))
		g_ptr_array_add(snapshots->loaded, tw_user_states_load(snapshots->user));
	snapshots->version = tw_user_states_version(snapshots->user);
	return snapshots->loaded->pdata[snapshots->loaded->len - 1];
}

static bool check_is_set(const TwStates *states, const TwAssignment *assignment, GError **error)
{
	g_autofree char *path =
		assignment->trace
			? g_strjoin("/", TW_TRACES_FOLDER, tw_trace_name(assignment->trace), assignment->key, NULL)
			: g_strdup(assignment->key);
	const TwKey *key = tw_states_descendant(states, NULL, path);
	if (key && tw_states_change_count(states, key) > 0)
		return true;
	g_autoptr(GPtrArray) alike = tw_states_find_keys(states, assignment->key);
	g_autofree char *other = alike->len > 0 ? tw_key_path(alike->pdata[0]) : NULL;
	if (other)
		return tw_fail(error, TW_ERROR_NOT_FOUND, "you have set no state '%s'; did you mean '%s'?", path,
		               other);
	return tw_fail(error, TW_ERROR_NOT_FOUND, "you have set no state '%s'", path);
}

bool tw_user_snapshots_set(TwUserSnapshots *snapshots, const TwTraceset *traceset,
                           const TwAssignment *assignment, GError **error)
{
	const TwStates *states = tw_user_snapshots_newest(snapshots, traceset);
	return (assignment->interval.value.kind != TW_VALUE_NONE || check_is_set(states, assignment, error)) &&
	       tw_user_states_set(snapshots->user, assignment, 1, error);
}
