/* Asking for a key by its name, and for all the intervals of several keys at once. */
#include <string.h>

#include "base/text.h"
#include "tracewalk/state.h"

enum {
	INTERVALS_AT_ONCE = 256
};

const TwKey *tw_states_find_key(const TwStates *states, const char *name, GError **error)
{
	g_return_val_if_fail(states && name, NULL);
	g_autoptr(GString) glob = g_string_new(NULL);
	for (const char *at = name; *at; at++) {
		if (strchr("*?[\\", *at))
			g_string_append_c(glob, '\\');
		g_string_append_c(glob, *at);
	}
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, glob->str);
	if (keys->len == 1)
		return keys->pdata[0];
	if (keys->len == 0) {
		tw_fail(error, TW_ERROR_NOT_FOUND, "no state has the key '%s'", name);
		return NULL;
	}
	g_autofree char *path = tw_key_path(keys->pdata[0]);
	tw_fail(error, TW_ERROR_USAGE, "%u keys are called '%s'; name one in full, such as '%s'", keys->len, name,
	        path);
	return NULL;
}

static void add_intervals(GArray *list, const TwStates *states, const TwKey *key, TwRange range,
                          const TwValue *value)
{
	TwInterval intervals[INTERVALS_AT_ONCE];
	size_t count = 0;
	do {
		count = tw_states_read_value(states, key, range, value, intervals, INTERVALS_AT_ONCE);
		for (size_t i = 0; i < count; i++) {
			const TwKeyInterval entry = { key, intervals[i] };
			g_array_append_val(list, entry);
			range.begin = intervals[i].end;
		}
	} while (count == INTERVALS_AT_ONCE && range.begin != TW_TIME_MAX);
}

static int compare_beginnings(gconstpointer first, gconstpointer second)
{
	const TwTime a = ((const TwKeyInterval *)first)->interval.begin;
	const TwTime b = ((const TwKeyInterval *)second)->interval.begin;
	return (a > b) - (a < b);
}

GArray *tw_states_list_intervals(const TwStates *states, const TwKey *const *keys, size_t count,
                                 TwRange range, const TwValue *value)
{
	g_return_val_if_fail(states && (keys || count == 0), NULL);
	GArray *list = g_array_new(false, false, sizeof(TwKeyInterval));
	for (size_t i = 0; i < count; i++)
		add_intervals(list, states, keys[i], range, value);
	g_array_sort(list, compare_beginnings);
	return list;
}
