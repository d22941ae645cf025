/*
 * One stream file being written, whose times never step back. The file is open only while a packet goes into
 * it, so a trace may have more streams than the process may have descriptors.
 */
#pragma once

#include "export/ctf/encode.h"
#include "export/ctf/layout.h"
#include "export/destination.h"

typedef struct {
	TwNoticeKind kind;
	uint64_t count; /* 0 if there is no loss. */
	TwRange range;
	TwTime noticed;
} CtfLoss;

typedef struct {
	const CtfLayoutPlan *layout;
	const CtfStreamKind *kind;
	TwDestination *destination;
	char *file;
	uint32_t number;
	TwTime latest; /* Nothing earlier can be added. */

	/* The packet being filled. */
	bool is_open;
	TwTime begin;
	CtfEncoded context; /* Its members from the source. */
	CtfEncoded events;

	uint64_t file_size;
	uint64_t sequence_number;
	uint64_t discarded;
	CtfLoss held; /* It waits for the time of what follows, which it must not overlap. */
} CtfLane;

/* `file` is within the destination, and `number` is unique in the trace. */
CtfLane *ctf_lane_new(const CtfLayoutPlan *layout, const CtfStreamKind *kind, TwDestination *destination,
                      const char *file, uint32_t number);
void ctf_lane_free(CtfLane *lane);

/* `context` is the packet's, and `body` what follows the event's header. `time` is not before `latest`. */
void ctf_lane_add_event(CtfLane *lane, const CtfEncoded *context, uint32_t id, TwTime time,
                        const CtfEncoded *body);
void ctf_lane_add_loss(CtfLane *lane, const CtfEncoded *context, CtfLoss loss);
/* Writes what it still holds. */
void ctf_lane_finish(CtfLane *lane);
