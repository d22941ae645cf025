/*
 * A feed copies what comes from a relay or a pipe into ordinary files, on a thread of its own. Those files
 * are followed like any others; the feed adds what they cannot tell, such as that no more will come.
 */
#pragma once

#include "tracewalk/time.h"

typedef struct TwFeed TwFeed;

/* One stream that has not ended: all its events before `until` are in the files. */
typedef struct {
	char *trace_path; /* The folder of its trace in the spool. */
	char *stream;     /* As the user is to see it. */
	TwTime until;     /* On the trace's own clock. TW_TIME_MIN if it has promised nothing yet. */
	/* How long other streams' events wait for it. TW_TIME_MAX while it has data that is being fetched. */
	TwDuration patience;
} TwPromise;

typedef struct {
	/* Of TwPromise. NULL from a feed that makes none, whose streams are then judged as files are. */
	GArray *promises;
	char *trouble;     /* Why nothing is coming, while it tries again; or NULL. */
	uint64_t version;  /* Rises whenever the files change. */
	bool is_caught_up; /* It has fetched all that the source had when it last asked. */
	bool awaits_trim;  /* It is so far over its size limit that it takes no more until `trim` is called. */
	bool has_ended;    /* The files are complete. */
} TwFeedReport;

/* Any thread may call these. */
typedef struct {
	/* Fills in a zeroed report. All that it says is in the files by then. */
	void (*report)(TwFeed *feed, TwFeedReport *report);
	/* The oldest sentence for the user that has not been taken, or NULL. */
	char *(*take_message)(TwFeed *feed);
	/* Has it end soon, keeping what it has. */
	void (*stop)(TwFeed *feed);
	/*
	 * Deletes those packets of the trace at `trace_path` that end before `before` and touch none of the
	 * `held` TwRange, as far as whole files allow; and the trace itself, if it has ended and none is left.
	 * Times are the trace's own. NULL if the feed cannot.
	 */
	void (*trim)(TwFeed *feed, const char *trace_path, TwTime before, const GArray *held);
	/* Ends the thread, removes files that were not to be saved, and releases the struct. */
	void (*free)(TwFeed *feed);
} TwFeedOps;

/* A feed puts this first in a struct of its own. */
struct TwFeed {
	const TwFeedOps *ops;
	const char *name; /* What the user gave: a URL, or "-". */
	const char *path; /* The folder or file that it writes. It exists from the start. */
	/* Set by the traceset. */
	bool was_trimmed;
	TwTime kept_since;
};

/* An empty array for a report, which frees the strings of its promises. */
GArray *tw_promises_new(void);
void tw_feed_report_clear(TwFeedReport *report);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwFeedReport, tw_feed_report_clear)
