/* One recording, in any format. A trace belongs to its traceset, and any thread may read it. */
#pragma once

#include "tracewalk/time.h"
#include "tracewalk/value.h"

G_BEGIN_DECLS

typedef struct TwTrace TwTrace;
typedef struct TwEventType TwEventType;

/* Its path from the last component of the path that was opened: "demo/kernel". */
TW_API const char *tw_trace_name(const TwTrace *trace);
/* The folder, file or URL that it was read from. */
TW_API const char *tw_trace_path(const TwTrace *trace);
/* Such as "ctf-1.8". */
TW_API const char *tw_trace_format(const TwTrace *trace);
/* The machine on which it was recorded; "" if the trace does not say. */
TW_API const char *tw_trace_host(const TwTrace *trace);
/* What recorded it, such as "lttng-modules", "lttng-ust" or "ftrace"; "" if the trace does not say. */
TW_API const char *tw_trace_tracer(const TwTrace *trace);
/* False if no stream has timestamps. */
TW_API bool tw_trace_has_clock(const TwTrace *trace);
/* How far a time may be off, by the clock's own account. */
TW_API TwDuration tw_trace_uncertainty(const TwTrace *trace);
/* How many sequences of events it has, such as one for each CPU. */
TW_API size_t tw_trace_stream_count(const TwTrace *trace);
/* The bytes of event data. */
TW_API uint64_t tw_trace_size(const TwTrace *trace);

/* How many event types it declares. Some may never occur. */
TW_API size_t tw_trace_event_type_count(const TwTrace *trace);
/* NULL beyond the last. */
TW_API const TwEventType *tw_trace_event_type(const TwTrace *trace, size_t index);

/* How many things the tracer noted about the recording. Each is a string or an integer. */
TW_API size_t tw_trace_env_count(const TwTrace *trace);
/* In order of declaration; NULL beyond the last. */
TW_API const char *tw_trace_env_name(const TwTrace *trace, size_t index);
/* NULL if there is no such entry. A string's bytes are followed by a NUL. */
TW_API const TwValue *tw_trace_env(const TwTrace *trace, const char *name);

/*
 * Names the recording by its contents, in characters that are safe in a file name. A trace that has grown may
 * give another identity than before, so test a stored one with tw_trace_has_identity().
 */
TW_API char *tw_trace_identity(const TwTrace *trace);
/* True if the trace that gave `identity` is this one, a copy of it, or this one before it grew. */
TW_API bool tw_trace_has_identity(const TwTrace *trace, const char *identity);

G_END_DECLS
