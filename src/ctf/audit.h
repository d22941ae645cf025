/* What the specification asks of packets, beyond what reading them needs. */
#pragma once

#include "trace/stream.h"

void ctf_audit(const TwStream *stream, const TwChunk *chunk, GPtrArray *notices);
