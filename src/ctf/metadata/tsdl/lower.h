/* From TSDL as it was declared to the model. */
#pragma once

#include "ctf/metadata/tsdl/syntax.h"

/* What is known while the scopes of a trace, stream or event are expanded, in the order of decoding. */
typedef struct {
	const TsdlDocument *document;
	CtfBuilder *builder;
	CtfNode *roots[TW_SCOPE_COUNT]; /* Up to the one being expanded. */
	TwScope scope;
	/* The type is one that nothing uses, expanded only to find its faults. */
	bool is_trial;
	const CtfClock *clock;      /* The one that the stream's timestamps are mapped to, so far. */
	CtfLine unmapped_timestamp; /* Where the stream has a timestamp that names no clock, or 0. */
} TsdlLowering;

/* lower.c */
void tsdl_lower(const TsdlDocument *document);

/* expand.c: makes the fields of `type`, if that is not NULL, as the root of `scope`. */
CtfField *tsdl_expand_scope(TsdlLowering *lowering, TwScope scope, TsdlType *type);

/* roles.c: gives a closed field the role that its name or its clock implies. */
void tsdl_assign_role(TsdlLowering *lowering, CtfNode *node, const TsdlType *type);
/* The clock of the stream whose scopes have just been expanded, or NULL. */
const CtfClock *tsdl_stream_clock(const TsdlLowering *lowering);
