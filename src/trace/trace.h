/* What a format fills in to make a trace. It puts TwTrace first in a struct of its own. */
#pragma once

#include "trace/accessor.h"
#include "trace/growth.h"

typedef struct {
	const char *name;
	TwValue value;
} TwEnvEntry;

typedef struct {
	/*
	 * A fast accessor for the member of `scope` at index `member`, or NULL to have the event decoded. NULL in
	 * a format that has no shortcuts.
	 */
	TwAccessor *(*bind)(const TwEventType *type, TwScope scope, size_t member);
	char *(*identity)(const TwTrace *trace);
	bool (*has_identity)(const TwTrace *trace, const char *identity);
	/*
	 * The symbol that holds `address` and where it starts, or NULL. The name lasts as long as the trace. Any
	 * thread may call it. NULL for a format whose files carry no symbols.
	 */
	const char *(*find_symbol)(const TwTrace *trace, uint64_t address, uint64_t *start);
	/*
	 * For a trace that was let grow: takes in the whole events that its files have gained. No thread is in a
	 * stream's operations meanwhile. Chunks, types and the positions of records all stay valid. `is_final` if
	 * the files will gain no more: what is half-written is then damage, which opening again will report.
	 */
	TwGrowth (*grow)(TwTrace *trace, bool is_final);
	/* Releases the struct and what the format added to it. The streams are gone by then. */
	void (*free)(TwTrace *trace);
} TwTraceOps;

struct TwTrace {
	const TwTraceOps *ops;
	char *name;
	char *path;
	/* These belong to the format. */
	const char *format;
	const char *host;       /* "" if unknown. */
	const char *uuid;       /* Or NULL. */
	const char *clock_uuid; /* Equal in traces from one boot of one machine; or NULL. */
	const TwEnvEntry *env;
	size_t env_count;
	TwEventType *const *event_types;
	size_t event_type_count;

	bool declares_unrecorded; /* Its types are all that the tracer has, not only those switched on. */
	bool counts_from_epoch;
	bool has_clock_zero;
	TwTime clock_zero; /* If it has one: the time at which the clock's raw value was 0. */
	TwDuration uncertainty;
	/*
	 * The part of its times that comes from what the format assumed, such as a log's zone. Stored times leave
	 * it out, so that they hold under other assumptions.
	 */
	TwDuration assumed;
	GPtrArray *streams;        /* Of TwStream; owned. */
	GArray *dependencies;      /* See trace/stamp.h. NULL if it has none. */
	TwGrowthLock *growth_lock; /* NULL unless it was let grow. */
	TwDuration patience;       /* See tw_trace_let_grow(). */
	/* Set by the traceset. */
	uint32_t index;
	TwTime dropped_before; /* Gaps that begin earlier were made by keeping only the newest events. */
};

void tw_trace_init(TwTrace *trace, const TwTraceOps *ops, const char *name, const char *path);
void tw_trace_free(TwTrace *trace);
/* NULL if the entry is missing or no string. */
const char *tw_trace_env_string(const TwTrace *trace, const char *name);

static inline TwStream *tw_trace_stream(const TwTrace *trace, size_t index)
{
	return g_ptr_array_index(trace->streams, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwTrace, tw_trace_free)
