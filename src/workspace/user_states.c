/*
 * Each assignment is stored as a state bookmark on a type of its own. Its revision orders it among the
 * others, and a later one hides what it overlaps. Cutting the earlier one instead would lose its remains for
 * the traces that are not open.
 */
#include "tracewalk/user_state.h"

#include "base/text.h"
#include "state/states.h"
#include "state/value_text.h"
#include "workspace/bookmark_store.h"
#include "workspace/user_state_entry.h"

struct TwUserStates {
	const TwTraceset *traceset;
	TwStore *store;
	GPtrArray *entries; /* Of TwBookmark. */
	uint64_t version;
};

TwUserStates *tw_user_states_open(const TwTraceset *traceset)
{
	TwUserStates *user = g_new0(TwUserStates, 1);
	user->traceset = traceset;
	user->store = tw_store_new(traceset, &tw_user_state_entry_type);
	tw_user_states_refresh(user);
	return user;
}

void tw_user_states_free(TwUserStates *user)
{
	if (!user)
		return;
	g_ptr_array_unref(user->entries);
	tw_store_free(user->store);
	g_free(user);
}

void tw_user_states_refresh(TwUserStates *user)
{
	if (!tw_store_refresh(user->store))
		return;
	g_clear_pointer(&user->entries, g_ptr_array_unref);
	user->entries = tw_store_merge(user->store);
	user->version++;
}

uint64_t tw_user_states_version(const TwUserStates *user)
{
	return user->version;
}

char *tw_user_states_take_warning(TwUserStates *user)
{
	return tw_store_take_warning(user->store);
}

TwStates *tw_user_states_load(const TwUserStates *user)
{
	return tw_user_entries_paint(user->entries);
}

/* Takes "traces/NAME/" off the key. One trace's name may begin with another's, so the longest wins. */
static bool find_owner(const TwTraceset *traceset, TwAssignment *assignment, GError **error)
{
	if (assignment->trace || !g_str_has_prefix(assignment->key, TW_TRACES_FOLDER "/"))
		return true;
	const char *path = assignment->key + strlen(TW_TRACES_FOLDER "/");
	size_t longest = 0;
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		const size_t length = strlen(tw_trace_name(trace));
		if (length > longest && g_str_has_prefix(path, tw_trace_name(trace)) && path[length] == '/') {
			assignment->trace = trace;
			longest = length;
		}
	}
	if (tw_traceset_trace_count(traceset) == 0)
		return tw_fail(error, TW_ERROR_USAGE, "the key '%s' names a trace, and none has come yet",
		               assignment->key);
	if (!assignment->trace)
		return tw_fail(error, TW_ERROR_USAGE, "the key '%s' names no open trace; write %s/%s/KEY, say",
		               assignment->key, TW_TRACES_FOLDER, tw_trace_name(tw_traceset_trace(traceset, 0)));
	assignment->key = path + longest + 1;
	return true;
}

static TwBookmark *new_entry(const TwTraceset *traceset, TwAssignment assignment, GError **error)
{
	const TwInterval *interval = &assignment.interval;
	const TwValue *value = &interval->value;
	if (!find_owner(traceset, &assignment, error) || !tw_user_key_check(assignment.key, error))
		return NULL;
	if (interval->end <= interval->begin) {
		tw_fail(error, TW_ERROR_USAGE, "state '%s' must end after it begins", assignment.key);
		return NULL;
	}
	g_autofree char *text = tw_value_spell(value);
	if (value->kind == TW_VALUE_STRING && strlen(text) != value->bytes.length) {
		tw_fail(error, TW_ERROR_USAGE, "the string for '%s' holds a NUL; make it a blob", assignment.key);
		return NULL;
	}
	TwBookmark *entry =
		tw_bookmark_new_state("", assignment.key, text, (TwRange){ interval->begin, interval->end });
	entry->state_kind = value->kind;
	entry->home = assignment.trace;
	entry->is_of_home_alone = assignment.trace != NULL;
	return entry;
}

/* Removes the stored entries that `entry` hides altogether, and says whether it overlaps any other value. */
static bool remove_hidden(TwStore *store, GPtrArray *stored, const TwBookmark *entry)
{
	bool overlaps = false;
	for (guint i = stored->len; i-- > 0;) {
		const TwBookmark *earlier = g_ptr_array_index(stored, i);
		if (earlier->range.begin >= entry->range.end || earlier->range.end <= entry->range.begin ||
		    tw_user_entry_compare_keys(earlier, entry) != 0)
			continue;
		if (earlier->range.begin < entry->range.begin || earlier->range.end > entry->range.end) {
			overlaps |= earlier->state_kind != TW_VALUE_NONE;
			continue;
		}
		/* A trace that is not open gets no copy of `entry`, so it keeps what it has unless that is unset. */
		if (entry->state_kind == TW_VALUE_NONE && earlier->state_kind != TW_VALUE_NONE)
			tw_store_remove(store, earlier);
		else
			tw_store_remove_from_open(store, earlier);
		g_ptr_array_remove_index_fast(stored, i);
	}
	return overlaps;
}

static void stage(TwStore *store, const GPtrArray *entries)
{
	g_autoptr(GPtrArray) stored = tw_store_merge(store);
	/* The clock orders it after what was set in traces that are not open. */
	int64_t revision = g_get_real_time();
	for (guint i = 0; i < stored->len; i++)
		revision = MAX(revision, ((const TwBookmark *)stored->pdata[i])->revision);
	for (guint i = 0; i < entries->len; i++) {
		TwBookmark *entry = entries->pdata[i];
		entry->revision = revision += revision < INT64_MAX;
		/* After the first, an entry may overlap one that is not among those stored. */
		if (remove_hidden(store, stored, entry) || entry->state_kind != TW_VALUE_NONE || i > 0)
			tw_store_add(store, entry);
	}
}

bool tw_user_states_set(TwUserStates *user, const TwAssignment *assignments, size_t count, GError **error)
{
	g_autoptr(GPtrArray) entries = tw_bookmark_array_new();
	for (size_t i = 0; i < count; i++) {
		TwBookmark *entry = new_entry(user->traceset, assignments[i], error);
		if (!entry)
			return false;
		g_ptr_array_add(entries, entry);
	}
	TwLock *lock = tw_store_begin(user->store, error);
	if (lock)
		stage(user->store, entries);
	const bool is_stored = lock && tw_store_commit(user->store, error);
	tw_lock_free(lock);
	tw_user_states_refresh(user);
	return is_stored;
}
