/* Reading the fields of an event in a chunk: all of them, or one. */
#pragma once

#include "ctf/decode/schema.h"

void ctf_decode_event(const TwChunk *chunk, const TwRecord *record, TwScope first, TwFields *fields);
/* NULL if the member has no shortcut. */
TwAccessor *ctf_accessor_new(const CtfSchema *schema, const CtfEventClass *event_class, TwScope scope,
                             size_t member);
