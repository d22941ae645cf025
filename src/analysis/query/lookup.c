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
