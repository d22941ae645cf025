/* What one exported trace declares: its clock, and a class for each kind of stream and event that it holds.
 */
#pragma once

#include "export/ctf/shape.h"
#include "trace/trace.h"
#include "tracewalk/alignment.h"

/* Event headers hold this much of the time. A longer pause starts a new packet. */
#define CTF_HEADER_TIME_BITS 32

typedef struct {
	uint32_t id;
	const TwEventType *type;
	CtfScopeShape scopes[TW_SCOPE_COUNT]; /* The first four are borrowed from its stream's kind. */
} CtfEventKind;

/* The streams whose events have the same packet context and common context. */
typedef struct {
	uint32_t id;
	const TwFieldType *packet_context;
	const TwFieldType *common_context;
	bool has_clock;
	bool adds_cpu; /* The source tells the CPU, but not in a packet context. */
	CtfScopeShape scopes[TW_SCOPE_COUNT];
	GPtrArray *events; /* Of CtfEventKind, by id. */
	GHashTable *events_by_type;
} CtfStreamKind;

typedef struct {
	const TwTrace *trace;
	bool is_ctf;
	char *uuid;
	char *clock_name;
	const char *clock_uuid; /* Or NULL. */
	TwTime origin;          /* Of its clock, which counts nanoseconds. */
	TwDuration precision;   /* Of that clock: the source's, and its alignment's. */
	uint32_t event_id_bits;
	GPtrArray *streams; /* Of CtfStreamKind, by id. */
} CtfLayoutPlan;

CtfLayoutPlan *ctf_layout_new(const TwTraceset *traceset, const TwTrace *trace);
void ctf_layout_free(CtfLayoutPlan *layout);

/* These two add what they do not find. `event` may be a notice, which has no contexts. */
CtfStreamKind *ctf_layout_stream(CtfLayoutPlan *layout, const TwEvent *event);
const CtfEventKind *ctf_layout_event(const CtfLayoutPlan *layout, CtfStreamKind *stream,
                                     const TwEventType *type);

/* The text of the file `metadata`. */
char *ctf_layout_metadata(const CtfLayoutPlan *layout);
