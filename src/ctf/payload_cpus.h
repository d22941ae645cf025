/* Early converters of perf wrote all CPUs to one stream, and gave each event's CPU in its payload. */
#pragma once

#include "ctf/chunk.h"

bool ctf_payloads_name_cpus(const CtfStreamPlan *plan);
/* Gives the chunk its `cpus`. */
void ctf_chunk_read_cpus(TwChunk *chunk);
