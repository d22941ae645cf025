/* Inside the index. */
#pragma once

#include "traceset/stream_index.h"
#include "traceset/traceset.h"

struct TwIndex {
	const TwTraceset *traceset;

	GMutex *lock; /* Guards the rest. */
	StreamIndex **streams;
	uint64_t *type_counts; /* By event type. */
	TwTotals totals;
	guint finished_streams;
};

/* Counts a piece that is being added to its stream's index. The lock is held. */
void tw_index_count_piece(TwIndex *index, const StreamIndex *piece);
/* Doubles the cells if growing streams have left too many blocks. For the job, while it has no piece open. */
void tw_index_keep_small(TwIndex *index);
