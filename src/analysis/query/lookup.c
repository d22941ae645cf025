#include "analysis/query/lookup.h"

#include "state/query.h"
#include "state/states.h"

static const TwKey *find_key(const TwStates *states, const char *host, const char *path)
{
	g_autofree char *whole = g_str_has_prefix(path, TW_HOSTS_FOLDER "/")
	                             ? g_strdup(path)
	                             : g_strjoin("/", TW_HOSTS_FOLDER, host, path, NULL);
	const TwKey *key = NULL;
	for (char *rest = whole; rest;) {
		key = tw_states_child(states, key, strsep(&rest, "/"));
		if (!key)
			break;
	}
	return key;
}

TwValue tw_lookup_read(TwLookup *lookup, const TwStates *states, const char *host, const char *path,
                       TwTime time, TwLookupDating dating)
{
	if (tw_lookup_knows(lookup, time))
		return lookup->known.value;
	const TwTime built_until = tw_states_built_until(states);
	if (!lookup->key)
		lookup->key = find_key(states, host, path);
	TwInterval *known = &lookup->known;
	*known = lookup->key ? tw_states_at(states, lookup->key, time)
	                     : (TwInterval){ .begin = TW_TIME_MIN, .end = TW_TIME_MAX };
	if (dating == TW_LOOKUP_BACKDATED && known->begin == TW_TIME_MIN && known->value.kind == TW_VALUE_NONE) {
		if (known->end != TW_TIME_MAX)
			known->value = tw_states_at(states, lookup->key, known->end).value;
		else if (built_until != TW_TIME_MAX)
			known->end = TW_TIME_MIN;
	}
	known->end = MIN(known->end, built_until);
	return known->value;
}

static TwLookup find_with_values(const TwStates *states, const char *path)
{
	const TwKey *key = tw_states_descendant(states, NULL, path);
	return (TwLookup){ .key = key && tw_states_change_count(states, key) > 0 ? key : NULL };
}

TwUserLookup tw_user_lookup_find(const TwStates *user_states, const TwTrace *trace, const char *path)
{
	g_autofree char *own = g_strjoin("/", TW_TRACES_FOLDER, tw_trace_name(trace), path, NULL);
	return (TwUserLookup){ find_with_values(user_states, own), find_with_values(user_states, path) };
}

static TwValue read_found(TwLookup *lookup, const TwStates *states, TwTime time)
{
	if (lookup->key && !tw_lookup_knows(lookup, time))
		lookup->known = tw_states_at(states, lookup->key, time);
	return lookup->known.value;
}

TwValue tw_user_lookup_read(TwUserLookup *lookup, const TwStates *user_states, TwTime time)
{
	const TwValue own = read_found(&lookup->of_trace, user_states, time);
	return own.kind != TW_VALUE_NONE ? own : read_found(&lookup->of_traceset, user_states, time);
}
