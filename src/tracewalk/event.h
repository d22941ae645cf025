/*
 * Events and their types. A cursor also yields losses and damage, in their place among the events: such an
 * entry has a notice and no type.
 *
 * Any number of threads may read an event for as long as it is valid. A TwFields is for one at a time.
 */
#pragma once

#include "tracewalk/event_type.h"
#include "tracewalk/notice.h"

G_BEGIN_DECLS

typedef struct TwEvent TwEvent;
typedef struct TwFields TwFields;

/* NULL for a notice. */
TW_API const TwEventType *tw_event_type(const TwEvent *event);
/* NULL for an ordinary event. */
TW_API const TwNotice *tw_event_notice(const TwEvent *event);
/* The span over which a notice's loss or damage happened, if the trace tells. */
TW_API bool tw_event_notice_range(const TwEvent *event, TwRange *range);
/* The trace that it is in, which lasts as long as the traceset. */
TW_API const TwTrace *tw_event_trace(const TwEvent *event);
/* Its type's name; NULL for a notice. */
TW_API const char *tw_event_name(const TwEvent *event);
/* The machine on which it happened: its trace's tw_trace_host(). */
TW_API const char *tw_event_host(const TwEvent *event);
/* What recorded it: its trace's tw_trace_tracer(). */
TW_API const char *tw_event_tracer(const TwEvent *event);
/* The time as recorded, under the trace's alignment. False if the stream has no clock. */
TW_API bool tw_event_time(const TwEvent *event, TwTime *time);
/*
 * The time by which the event is ordered and found. It is the event's time, except where a clock steps
 * backwards (this never does) and in a stream with no clock (this then counts bytes).
 */
TW_API TwTime tw_event_sort_time(const TwEvent *event);
/* The clock's raw value. False if there is none. */
TW_API bool tw_event_cycles(const TwEvent *event, uint64_t *cycles);
/* False if the trace does not say. */
TW_API bool tw_event_cpu(const TwEvent *event, uint32_t *cpu);
/* The bytes that hold the event; empty for a notice, and in a program's own format. */
TW_API TwBytes tw_event_raw(const TwEvent *event);
/* A copy that outlives the cursor, though not the traceset. It copies no event data. */
TW_API TwEvent *tw_event_copy(const TwEvent *event);
/* For a copy, not for an event that was lent. */
TW_API void tw_event_free(TwEvent *event);

/* Room for the decoded fields of one event. Reuse it: it then allocates nothing. */
TW_API TwFields *tw_fields_new(void);
/* Ends the life of the fields that it lent. */
TW_API void tw_fields_free(TwFields *fields);
/*
 * Decodes the scopes from `first` to the payload, replacing what was there. The fields are valid until the
 * next call, and only while the event is.
 */
TW_API void tw_fields_decode(TwFields *fields, const TwEvent *event, TwScope first);
/* NULL if the event lacks the scope or it was not asked for. */
TW_API const TwField *tw_fields_scope(const TwFields *fields, TwScope scope);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwEvent, tw_event_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwFields, tw_fields_free)

G_END_DECLS
