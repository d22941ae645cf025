/* The inside of a follower, shared by the files that poll, renew and trim a live traceset. */
#pragma once

#include "traceset/follow.h"
#include "traceset/horizon.h"
#include "traceset/traceset.h"

/* What a live traceset and all its successors have in common. It is a GRcBox. */
typedef struct {
	TwHorizon *horizon;
	GQueue messages;
	bool is_stopped;
	TwDeadline next_renewal; /* So that renewing takes only a share of the time. */

	GMutex holds_lock;
	GPtrArray *holds;      /* Of TwHold. */
	TwTime last_cut;       /* What would be kept since, but for the holds. */
	TwTime kept_since;     /* Under the same lock. */
	uint64_t trimmed_size; /* What the last trimming left. */
} TwLineage;

void tw_lineage_release(TwLineage *lineage);

/* How far a stream is known to go. */
typedef struct {
	char *label;
	uint32_t growths;
	bool is_known; /* False until the stream has been prepared to its end. */
	TwStreamPosition end;
	TwTime last_key; /* TW_TIME_MIN if it has no event. */
} TwTail;

struct TwFollower {
	TwLookout *lookout;
	TwLineage *lineage;
	GArray *reports;        /* Of TwFeedReport, by feed. */
	GHashTable *fed_traces; /* From the path in a spool to the trace. */
	bool *is_promised;      /* By trace: a feed speaks for its streams. */
	TwTail *tails;          /* By stream. */
	size_t tail_count;
	bool is_outgrown;
	bool is_complete; /* Its sources had ended by the last poll. */
	bool has_backlog;
	bool has_filled_in;
	TwNews untold;
	char *laggard;
	char *trouble;
};

/* keep.c */
bool tw_keep_is_due(const TwTraceset *traceset);
/* Has the feeds delete what is too old. */
void tw_keep_trim(TwTraceset *traceset);
/* Tells the traces how far they have been trimmed. Call it before their events are read. */
void tw_keep_mark_traces(TwTraceset *traceset);
/* The bytes that count against the limit. */
uint64_t tw_keep_size(const TwTraceset *traceset);

/* successor.c */
/* Notes what the trace is, for when its files have been renamed or emptied. Call it as the trace grows. */
void tw_trace_remember_identity(const TwTrace *trace);
