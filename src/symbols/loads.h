/* What the processes of one LTTng-UST trace had loaded where, and when. Times are the trace's own keys. */
#pragma once

#include "symbols/binary.h"
#include "tracewalk/traceset.h"

/* In a trace with no vpid context. */
#define TW_ANY_PROCESS INT64_C(-1)
/* A process that was running when tracing began is dumped after its first events, though not later than this.
 */
#define TW_DUMP_DELAY INT64_C(1000000000)

typedef struct {
	TwBinary binary;
	uint64_t base;
	TwTime begin;
	TwTime end; /* Excluded; TW_TIME_MAX as far as is known. */
	bool is_dumped;
	/* For the caller: its symbols, once they were sought. */
	bool was_sought;
	TwSymbolTable *table;
} TwMapping;

typedef struct TwLoads TwLoads;

/* NULL if the trace has no events that tell. It reads nothing yet. */
TwLoads *tw_loads_new(const TwTraceset *traceset, const TwTrace *trace);
void tw_loads_free(TwLoads *loads);

/* Reads one chunk. False if none was left, up to the traceset's horizon. */
bool tw_loads_advance(TwLoads *loads);
/* Reads the first few chunks, once, and returns the mappings (TwMapping) that they told of. */
const GPtrArray *tw_loads_read_start(TwLoads *loads);
/* All that happened before this time is known. */
TwTime tw_loads_horizon(const TwLoads *loads);

/* NULL if the address is in nothing that is known. A mapping lasts as long as `loads`. */
TwMapping *tw_loads_find(TwLoads *loads, int64_t process, TwTime time, uint64_t address);
