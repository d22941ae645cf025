/*
 * How each trace's clock is brought to the traceset's, and how far the result may be off. Changing an
 * alignment needs the traceset alone: free its cursors and jobs first. Any thread may ask the rest.
 */
#pragma once

#include "tracewalk/event.h"
#include "tracewalk/traceset.h"

G_BEGIN_DECLS

typedef enum {
	TW_ALIGNED_NOT,
	TW_ALIGNED_BY_HAND,
	TW_ALIGNED_BY_EVENTS,  /* Two that are the same moment. */
	TW_ALIGNED_BY_BOOT,    /* With another trace from the same boot of its machine. */
	TW_ALIGNED_BY_TRAFFIC, /* From the packets that two hosts saw. */
	TW_ALIGNED_BY_STARTS,  /* Its first event was put at another trace's. */
} TwAlignedBy;

/* Drift is counted in parts of this, so a million of them are 1 ppm. */
#define TW_DRIFT_SCALE INT64_C(1000000000000)
/* Either way. */
#define TW_DRIFT_MAX (TW_DRIFT_SCALE / 10)

/* traceset time = own + offset + (own - pivot) * drift / TW_DRIFT_SCALE, rounded down. */
typedef struct {
	TwDuration offset;
	TwTime pivot; /* On the trace's own clock. */
	int64_t drift;
	TwDuration uncertainty; /* Either way; it leaves out the clock's precision. */
	TwAlignedBy by;
} TwAlignment;

/* The traceset's time for one of the trace's own. A later time never gives an earlier one. */
TW_API TwTime tw_alignment_apply(TwAlignment alignment, TwTime own);
/* The earliest own time that gives `time` or later. */
TW_API TwTime tw_alignment_invert(TwAlignment alignment, TwTime time);
/* True if they give the same times, with the same uncertainty and source. */
TW_API bool tw_alignment_equal(TwAlignment a, TwAlignment b);
/* One word: "none", "hand", "events", "boot", "traffic" or "starts". */
TW_API const char *tw_aligned_by_name(TwAlignedBy by);

/* All that applies to the trace, with the offsets of the tracesets that enclose it. */
TW_API TwAlignment tw_traceset_alignment(const TwTraceset *traceset, const TwTrace *trace);
/* Makes that the whole of it. Fails if the drift is too great, or the trace's times would be out of range. */
TW_API bool tw_traceset_set_alignment(TwTraceset *traceset, const TwTrace *trace, TwAlignment alignment,
                                      GError **error);
/* The same for every trace, in their order: all or none. */
TW_API bool tw_traceset_set_alignments(TwTraceset *traceset, const TwAlignment *by_trace, GError **error);
/* Whether that would succeed. It disturbs nothing. */
TW_API bool tw_traceset_check_alignments(const TwTraceset *traceset, const TwAlignment *by_trace,
                                         GError **error);
/* Each trace's, in their order. g_free() it. */
TW_API TwAlignment *tw_traceset_list_alignments(const TwTraceset *traceset);

/* How far one of the trace's times may be off, either way: its clock's precision plus its alignment's. */
TW_API TwDuration tw_traceset_uncertainty(const TwTraceset *traceset, const TwTrace *trace);
/* The same for the trace of an event. */
TW_API TwDuration tw_event_uncertainty(const TwEvent *event, const TwTraceset *traceset);
/* Its tw_event_time() together with that uncertainty. False if it has no time. */
TW_API bool tw_event_moment(const TwEvent *event, const TwTraceset *traceset, TwMoment *moment);
/*
 * The uncertainty of a duration from an event of `a` to one of `b`: both precisions, and both alignments'
 * unless they are one, whose error then cancels.
 */
TW_API TwDuration tw_traceset_uncertainty_between(const TwTraceset *traceset, const TwTrace *a,
                                                  const TwTrace *b);

G_END_DECLS
