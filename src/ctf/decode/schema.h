/* Metadata, compiled: a plan for each part of a packet and for each event class. Read-only once made. */
#pragma once

#include "ctf/decode/clock.h"
#include "ctf/decode/plan.h"
#include "ctf/decode/short_header.h"

/* What follows the header of an event of one class. */
typedef struct {
	const CtfEventClass *event_class;
	/* If `is_fixed`, aligning and adding `bits` does all that the plan would. */
	uint32_t alignment;
	uint32_t bits;
	bool is_fixed;
	bool is_bytewise; /* ctf_bytewise_pass() can run the plan. */
	CtfPlan plan;
} CtfEventPlan;

/* From a short header to the next header, for a class whose events all have one size. Else all zeros. */
typedef struct {
	const TwEventType *type;
	uint32_t bits;  /* Of the header and the body. */
	uint32_t bytes; /* The same, with the padding before the next header. */
} CtfStride;

typedef struct {
	const CtfStreamClass *stream_class;
	CtfTimebase timebase;
	CtfPlan packet_context;
	CtfPlan event_header;
	bool has_short_header;
	CtfShortHeader short_header;
	/* Of the narrowest timestamp that an event header can have; 0 if it has none. */
	unsigned timestamp_bits;
	/* A length or selector is in the event header, so decoding an event must start there. */
	bool body_needs_header;
	CtfEventPlan *events; /* By rising id. */
	size_t event_count;
	const CtfEventPlan **events_by_id; /* For the ids below `direct_ids`; NULL where there is no class. */
	size_t direct_ids;
	CtfStride *strides; /* For the ids below `stride_count`, which all mean the short header. */
	size_t stride_count;
} CtfStreamPlan;

typedef struct {
	CtfMetadata *metadata;
	bool mixed_byte_orders;
	CtfPlan packet_header;
	CtfStreamPlan *streams; /* By rising id. */
	size_t stream_count;
} CtfSchema;

/* Takes `metadata`, and may add to its notices, which name `path`. */
CtfSchema *ctf_schema_new(CtfMetadata *metadata, const char *path);
void ctf_schema_free(CtfSchema *schema);

/* These return NULL for an id that the metadata does not declare. */
const CtfStreamPlan *ctf_schema_stream(const CtfSchema *schema, uint64_t id);
const CtfEventPlan *ctf_stream_plan_search(const CtfStreamPlan *stream, uint64_t id);

static inline const CtfEventPlan *ctf_stream_plan_event(const CtfStreamPlan *stream, uint64_t id)
{
	return G_LIKELY(id < stream->direct_ids) ? stream->events_by_id[id] : ctf_stream_plan_search(stream, id);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtfSchema, ctf_schema_free)
