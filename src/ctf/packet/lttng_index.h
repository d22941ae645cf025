/* LTTng's index/NAME.idx, read in place. It is often stale, so an entry is only a hint. */
#pragma once

#include "base/file.h"

typedef struct CtfLttngIndex CtfLttngIndex;

typedef struct {
	uint64_t offset;
	uint64_t size;
	uint64_t content_bits;
	uint64_t begin_cycles;
} CtfIndexEntry;

/*
 * The index for the stream file `data`, or NULL if there is none that can be used. If something is wrong with
 * it, a remark is added to `notices`.
 */
CtfLttngIndex *ctf_lttng_index_open(const TwFile *data, GPtrArray *notices);
/* Adds a remark to `notices` for each stream that the trace at `folder` has an index of, but lacks. */
void ctf_lttng_index_miss_streams(const char *folder, GPtrArray *notices);
void ctf_lttng_index_free(CtfLttngIndex *index);

uint64_t ctf_lttng_index_count(const CtfLttngIndex *index);
bool ctf_lttng_index_entry(const CtfLttngIndex *index, uint64_t rank, CtfIndexEntry *entry);
