/*
 * Kinds of events. A type, and all that it lends, lasts as long as its traceset, or until that is renewed
 * (watch.h). Any thread may read it.
 */
#pragma once

#include "tracewalk/field.h"
#include "tracewalk/trace.h"

G_BEGIN_DECLS

/* The syslog levels from 0 (emergency) to 6 (info), then LTTng's levels of debugging up to 14. */
typedef int64_t TwLogLevel;
#define TW_NO_LOG_LEVEL INT64_MIN

/* Such as "warning" or "debug:line"; NULL if the level has no name. It is never freed. */
TW_API const char *tw_log_level_name(TwLogLevel level);

/* Such as "sched_switch". Types of different traces, or even of one, may share a name. */
TW_API const char *tw_event_type_name(const TwEventType *type);
/* The trace that declares it. */
TW_API const TwTrace *tw_event_type_trace(const TwEventType *type);
/* Its id: the index for tw_traceset_event_type(). There are no gaps, so a table by type can be an array. */
TW_API size_t tw_event_type_index(const TwEventType *type);
/* TW_NO_LOG_LEVEL if it has none. */
TW_API TwLogLevel tw_event_type_log_level(const TwEventType *type);
/* The URI of a model that describes it; or NULL. */
TW_API const char *tw_event_type_model_uri(const TwEventType *type);
/* The file that holds its tracepoint; NULL if the trace does not say. */
TW_API const char *tw_event_type_source_file(const TwEventType *type);
/* The line in that file, from 1; 0 if the trace does not say. */
TW_API uint64_t tw_event_type_source_line(const TwEventType *type);
/* The function that holds its tracepoint; NULL if the trace does not say. */
TW_API const char *tw_event_type_source_function(const TwEventType *type);

/* A structure whose children are the scope's fields. NULL if events of this type lack the scope. */
TW_API const TwFieldType *tw_event_type_scope(const TwEventType *type, TwScope scope);
/* How many fields its payload has. */
TW_API size_t tw_event_type_field_count(const TwEventType *type);
/* A field of its payload, in order of declaration; NULL beyond the last. */
TW_API const TwFieldType *tw_event_type_field(const TwEventType *type, size_t index);
/*
 * The field of that name in the payload, or else in the nearest scope before it, back to the packet's
 * context; or NULL. `scope`, unless it is NULL, is set to where it was found.
 */
TW_API const TwFieldType *tw_event_type_find_field(const TwEventType *type, const char *name, TwScope *scope);

G_END_DECLS
