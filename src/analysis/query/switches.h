/* Where a traceset says which thread is on a CPU: its hosts, its types of switch, and their streams. */
#pragma once

#include "base/value.h"
#include "trace/recorded.h"
#include "traceset/traceset.h"
#include "tracewalk/owner.h"

typedef struct {
	TwAccessor *tid;  /* NULL for the thread that leaves, if switches do not name it. */
	TwAccessor *comm; /* May be NULL. */
} TwThreadFields;

typedef struct {
	TwThreadFields out;
	TwThreadFields in;
	const TwThreadFields *owner; /* Of the switch itself: one of those two. */
} TwSwitchFields;

typedef enum {
	TW_CARRIES_UNTOLD,
	TW_CARRIES_SWITCHES,
	TW_CARRIES_NONE,
} TwCarries;

/* For one thread. */
typedef struct {
	const TwTraceset *traceset;
	const char **hosts;      /* By trace; interned. */
	TwSwitchFields **fields; /* By event type; NULL for all but switches. */
	GPtrArray *types;        /* Those that are switches. */
	TwCarries *carries;      /* By stream. */
} TwSwitches;

/* A stream that may hold switches, and the traceset's times of its first and last events. */
typedef struct {
	TwStream *stream;
	TwRange times;
} TwSwitchStream;

TwSwitches *tw_switches_new(const TwTraceset *traceset);
void tw_switches_free(TwSwitches *switches);

bool tw_switches_are_in(TwSwitches *switches, TwStream *stream);
/* The streams (TwSwitchStream) that record a CPU, earliest first. There are several after a rotation. */
GArray *tw_switches_streams(TwSwitches *switches, const char *host, uint32_t cpu);

/* The interned name of the trace's host. */
const char *tw_host_of(const TwTrace *trace);

/* Whether it is a switch, or a notice of missing events that could be switches. */
static inline bool tw_switches_end_stint(const TwSwitches *switches, const TwEvent *event)
{
	if (G_LIKELY(event->record->type))
		return switches->fields[event->record->type->index] != NULL;
	return tw_notice_hides_events(tw_event_notice(event));
}

/* TW_NO_ID if there is no accessor, or the field is no number that an id can be. */
static inline int64_t tw_read_id(TwAccessor *accessor, const TwEvent *event)
{
	if (!accessor)
		return TW_NO_ID;
	const TwValue value = tw_accessor_read(accessor, event);
	/* perf writes -1 without a sign. */
	const bool is_id = tw_value_is_integer(&value) && value.unsigned_int < UINT32_MAX;
	return is_id ? (int64_t)value.unsigned_int : TW_NO_ID;
}

/* Empty if there is no accessor, or the field is no string. */
static inline TwBytes tw_read_name(TwAccessor *accessor, const TwEvent *event)
{
	const TwValue value = accessor ? tw_accessor_read(accessor, event) : (TwValue){ .kind = TW_VALUE_NONE };
	return value.kind == TW_VALUE_STRING ? value.bytes : (TwBytes){ "", 0 };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSwitches, tw_switches_free)
