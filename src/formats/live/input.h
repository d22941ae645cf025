/* One of the paths of a lookout. */
#pragma once

#include "formats/discovery.h"
#include "formats/live/rotation.h"
#include "trace/feed.h"

typedef struct {
	const char *path; /* As it was given. */
	bool is_alone;
	TwRotation *rotation; /* For a file of the user's that is followed; else NULL. */
	TwFeed *feed;         /* Or NULL. The rest is of that. */
	uint64_t version;
	bool has_ended;
	bool is_whole; /* A pipe that had ended before it was opened. */
	bool has_trace;
} TwInput;

/* Notes how things stand, just before opening. `earlier` is the same input last time, or NULL. */
void tw_input_settle(TwInput *input, const TwOpenOptions *options, const TwInput *earlier);
/* Whether settling it now would find its files elsewhere. */
bool tw_input_has_rotated(const TwInput *input, const TwInput *earlier);
bool tw_input_is_gone(const TwInput *input);

typedef enum {
	TW_INPUT_FIRST,
	TW_INPUT_AGAIN,
	TW_INPUT_FOR_CHANGE, /* Only for what can come and go. */
} TwInputSearch;

bool tw_input_search(const TwInput *input, const TwOpenOptions *options, TwInputSearch search,
                     TwDiscovery *discovery, TwVigil *vigil, GError **error);

/* In rising order of weight. */
typedef enum {
	TW_INPUT_SILENT,
	TW_INPUT_WROTE,
	TW_INPUT_ENDED,
	/* A pipe gave too little to tell while more might come. That is now a trace, or a fault to be told of. */
	TW_INPUT_ENDED_IN_DOUBT,
} TwInputNews;

/* What its feed has done since it was last asked. */
TwInputNews tw_input_ask(TwInput *input);
