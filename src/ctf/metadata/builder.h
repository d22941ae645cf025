/*
 * A model under construction, and what is wrong with its source. A front end for one version of CTF fills it
 * through node.h, location.h and classes.h. A `line` counts from 1; 0 is none.
 */
#pragma once

#include "ctf/metadata/arena.h"
#include "ctf/metadata/model.h"
#include "ctf/metadata/names.h"
#include "tracewalk/error.h"

typedef uint32_t CtfLine;

/* What stops the reading. Only the first is kept, so callers may carry on until it suits them to check. */
typedef struct {
	char *cause; /* NULL while all is well. */
	TwErrorCode code;
	CtfLine line;
} CtfMetadataFault;

typedef struct {
	CtfMetadata *metadata;
	const char *path;
	CtfMetadataFault fault;
	CtfNames names;
	GHashTable *streams_by_id;
	GHashTable *events_by_id;
	/* Spent so far, of the limits in model.h. */
	size_t fields;
	size_t search_steps;
	size_t violations;
	size_t remarks;
} CtfBuilder;

void ctf_builder_init(CtfBuilder *builder, const char *path);
/* Releases the builder. Returns the model, or NULL and the fault. */
CtfMetadata *ctf_builder_end(CtfBuilder *builder, GError **error);

static inline bool ctf_failed(const CtfBuilder *builder)
{
	return builder->fault.cause != NULL;
}

/* The metadata has no evident meaning. */
void ctf_fail(CtfBuilder *builder, CtfLine line, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The metadata needs a feature that we lack, or exceeds a limit. */
void ctf_refuse(CtfBuilder *builder, CtfLine line, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The metadata breaks the specification, but its meaning is evident. */
void ctf_violation(CtfBuilder *builder, CtfLine line, const char *format, ...) G_GNUC_PRINTF(3, 4);
void ctf_remark(CtfBuilder *builder, CtfLine line, const char *format, ...) G_GNUC_PRINTF(3, 4);

void ctf_forget_fault(CtfBuilder *builder);
/* Turns the fault into a violation, which ends by telling its `consequence`. */
void ctf_tolerate_fault(CtfBuilder *builder, const char *consequence);
