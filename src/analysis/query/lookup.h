/* Reading one state key again and again, at times that are mostly close together. */
#pragma once

#include "tracewalk/state.h"

/* Zeroed, it knows nothing. */
typedef struct {
	const TwKey *key;
	TwInterval known;
} TwLookup;

typedef enum {
	TW_LOOKUP_AS_RECORDED,
	TW_LOOKUP_BACKDATED, /* Before the key's first value, gives that. */
} TwLookupDating;

static inline bool tw_lookup_knows(const TwLookup *lookup, TwTime time)
{
	return lookup->known.begin <= time && time < lookup->known.end;
}

/* The value at `time` of the key at `path`, which is of `host` unless it names its own. */
TwValue tw_lookup_read(TwLookup *lookup, const TwStates *states, const char *host, const char *path,
                       TwTime time, TwLookupDating dating);

/* A key that the user has set, for the events of one trace. Either lookup's key may be NULL. */
typedef struct {
	TwLookup of_trace;
	TwLookup of_traceset;
} TwUserLookup;

TwUserLookup tw_user_lookup_find(const TwStates *user_states, const TwTrace *trace, const char *path);
/* The trace's own value, or else the traceset's. */
TwValue tw_user_lookup_read(TwUserLookup *lookup, const TwStates *user_states, TwTime time);
