/* From stored assignments, which may overlap, to histories. */
#include "workspace/user_state_entry.h"

#include "state/states.h"
#include "state/value_text.h"

static const char *owner_name(const TwBookmark *entry)
{
	if (!entry->is_of_home_alone)
		return NULL;
	return tw_trace_name(entry->source ? entry->source : entry->home);
}

int tw_user_entry_compare_keys(const TwBookmark *a, const TwBookmark *b)
{
	const int order = g_strcmp0(owner_name(a), owner_name(b));
	return order ? order : strcmp(a->state_key, b->state_key);
}

static int compare_starts(gconstpointer first, gconstpointer second)
{
	const TwBookmark *a = *(const TwBookmark *const *)first;
	const TwBookmark *b = *(const TwBookmark *const *)second;
	const int order = tw_user_entry_compare_keys(a, b);
	return order ? order : (a->range.begin > b->range.begin) - (a->range.begin < b->range.begin);
}

static int compare_newest_first(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data)
{
	const TwBookmark *a = first;
	const TwBookmark *b = second;
	if (a->revision != b->revision)
		return a->revision > b->revision ? -1 : 1;
	return strcmp(a->id, b->id);
}

static TwKey *add_key(TwStates *states, const TwBookmark *entry)
{
	TwKey *key = NULL;
	if (owner_name(entry)) {
		key = tw_states_add_key(states, NULL, TW_TRACES_FOLDER, TW_KEY_PLAIN);
		key = tw_states_add_key(states, key, owner_name(entry), TW_KEY_PLAIN);
	}
	g_auto(GStrv) words = g_strsplit(entry->state_key, "/", -1);
	for (char **word = words; *word; word++)
		key = tw_states_add_key(states, key, *word, TW_KEY_SUMMARISED);
	return key;
}

static TwAtom atom_of(TwStates *states, const TwBookmark *entry)
{
	g_autoptr(GString) bytes = g_string_new(NULL);
	TwValue value;
	if (!entry || !tw_value_parse(entry->state_value, entry->state_kind, bytes, &value, NULL))
		return TW_NO_ATOM;
	return tw_states_atom(states, &value);
}

/* The newest of the entries that have begun and still hold at `time`; or NULL. */
static const TwBookmark *newest_at(GSequence *begun, TwTime time)
{
	while (!g_sequence_is_empty(begun)) {
		GSequenceIter *first = g_sequence_get_begin_iter(begun);
		const TwBookmark *entry = g_sequence_get(first);
		if (entry->range.end > time)
			return entry;
		g_sequence_remove(first);
	}
	return NULL;
}

/* The entries are of one key, in order of their beginnings. */
static void paint_key(TwStates *states, TwBookmark *const *entries, size_t count)
{
	g_autoptr(GSequence) begun = g_sequence_new(NULL);
	TwKey *key = NULL;
	size_t next = 0;
	for (TwTime time = entries[0]->range.begin; time != TW_TIME_MAX;) {
		for (; next < count && entries[next]->range.begin <= time; next++)
			g_sequence_insert_sorted(begun, entries[next], compare_newest_first, NULL);
		const TwBookmark *newest = newest_at(begun, time);
		const TwAtom value = atom_of(states, newest);
		if (!key && value.kind != TW_VALUE_NONE)
			key = add_key(states, entries[0]);
		if (key)
			tw_states_set(states, key, time, value);
		time = MIN(newest ? newest->range.end : TW_TIME_MAX,
		           next < count ? entries[next]->range.begin : TW_TIME_MAX);
	}
}

TwStates *tw_user_entries_paint(const GPtrArray *entries)
{
	TwStates *states = tw_states_new();
	g_autoptr(GPtrArray) sorted = g_ptr_array_new();
	g_ptr_array_extend(sorted, (GPtrArray *)entries, NULL, NULL);
	g_ptr_array_sort(sorted, compare_starts);
	TwBookmark *const *list = (TwBookmark *const *)sorted->pdata;
	for (guint first = 0, last = 0; first < sorted->len; first = last) {
		while (last < sorted->len && tw_user_entry_compare_keys(list[first], list[last]) == 0)
			last++;
		paint_key(states, list + first, last - first);
	}
	tw_states_commit(states, TW_TIME_MAX);
	return states;
}
