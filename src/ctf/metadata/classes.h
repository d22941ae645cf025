/* Adding clocks, stream classes and event classes to a model, and completing it. */
#pragma once

#include "ctf/metadata/builder.h"

/* Adds or subtracts cycles, moving whole seconds into `offset_seconds`. False if that overflows. */
bool ctf_clock_shift(CtfClock *clock, bool backwards, uint64_t cycles);

CtfStreamClass *ctf_find_stream_class(const CtfBuilder *builder, uint64_t id);
/* These return NULL, with a violation, if the id is taken. */
CtfStreamClass *ctf_add_stream_class(CtfBuilder *builder, uint64_t id, CtfLine line);
/* The stream class must have its scopes by now; the event class gets them too. */
CtfEventClass *ctf_add_event_class(CtfBuilder *builder, CtfStreamClass *stream_class, uint64_t id,
                                   CtfLine line);

/* Sorts the classes, checks that data can tell them apart, and numbers the slots. */
void ctf_complete_classes(CtfBuilder *builder);
