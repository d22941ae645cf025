/*
 * What was slowest: pairs of events that begin and end something, by kind. Make a TwSpans, say what is
 * wanted, run its job once, then read the kinds. tracewalk-spans(7) says what is paired and how.
 */
#pragma once

#include "tracewalk/owner.h"
#include "tracewalk/query.h"

G_BEGIN_DECLS

typedef struct TwSpans TwSpans;
typedef struct TwSpanKind TwSpanKind;

/* Quantiles are exact for a kind with at most so many spans. Beyond that they are within 1%. */
#define TW_SPANS_EXACT_COUNT 100000
/* How many of each kind's longest spans are kept when no limit is set. */
#define TW_SPANS_DEFAULT_LIMIT 250000
/* Bucket 0 counts durations of 0, and bucket i those from 2^(i-1) to 2^i - 1 nanoseconds. */
#define TW_SPAN_BUCKETS 64

/* Its strings belong to the TwSpans, and may hold any text from the trace. It may gain members. */
typedef struct {
	const char *name; /* The call ("epoll_wait"), interrupt or function; else the kind's name. */
	const char *id;   /* The value that paired its events, as text ("184"); or NULL. */
	const char *host; /* "" if the trace does not say. */
	const char *comm; /* The thread's name; "" if unknown. */
	int64_t tid;      /* Of the thread that began it; for a wake-up, of the one woken. Or TW_NO_ID. */
	TwTime begin;
	TwDuration duration;
	TwDuration on_cpu; /* How much of the duration the thread ran. It waited for the rest. */
	TwPlace begin_place;
	TwPlace end_place;
	uint32_t cpu; /* That of its end. */
	bool has_cpu;
	bool has_on_cpu;  /* False without scheduler events that tell. */
	bool across_loss; /* Lost or damaged data may have hidden its true end. */
} TwSpan;

/* With no spans, the durations are 0. It may gain members. */
typedef struct {
	uint64_t count;
	TwDuration total; /* Stops at INT64_MAX. */
	TwDuration minimum;
	TwDuration median; /* Of an even count, halfway between the middle two, rounded down. */
	TwDuration p99;    /* The least duration that 99% of the spans do not exceed. */
	TwDuration maximum;
	bool is_approximate;  /* The median and p99 are only within 1%. */
	uint64_t across_loss; /* Among over TW_SPANS_EXACT_COUNT spans, it may fall short. */
	uint64_t unmatched_begins;
	uint64_t unmatched_ends;
	uint64_t histogram[TW_SPAN_BUCKETS];
} TwSpanSummary;

/* Finds the kinds that the names of the event types suggest, without a scan. Free it before the traceset. */
TW_API TwSpans *tw_spans_new(const TwTraceset *traceset);
/* Free its job first. Its kinds and spans end with it. */
TW_API void tw_spans_free(TwSpans *spans);

/*
 * Adds the kind `name`, in place of any of that name: from an event that matches the filter `begin` to one
 * that matches `end`. They pair by the value of the expression `key` or, if that is NULL, nested in each
 * thread.
 */
TW_API bool tw_spans_add_pair(TwSpans *spans, const char *name, const char *begin, const char *end,
                              const char *key, GError **error);
/* The same with queries, whose states must be built before the job runs if they need them. */
TW_API bool tw_spans_add_query_pair(TwSpans *spans, const char *name, const TwQuery *begin,
                                    const TwQuery *end, const char *key, GError **error);
/* Drops every other kind. Fails with a message that lists the kinds, or the events to record. */
TW_API bool tw_spans_select(TwSpans *spans, const char *name, GError **error);
/* Only spans that begin and end within `range`. */
TW_API void tw_spans_set_range(TwSpans *spans, TwRange range);
/*
 * Only spans that match the filter: either event may meet each of its conditions, and `time` is the begin's.
 * The job builds any states that this or a pair needs.
 */
TW_API bool tw_spans_set_filter(TwSpans *spans, const char *filter, GError **error);
/* The same with a query, whose states must be built before the job runs if it needs them. */
TW_API void tw_spans_set_query(TwSpans *spans, const TwQuery *query);
/* How many of each kind's longest spans to keep, at about 180 bytes each. Summaries count them all. */
TW_API void tw_spans_set_limit(TwSpans *spans, size_t limit);

/* One pass for all the kinds. Ask for it once, and leave `spans` alone until it is done or freed. */
TW_API TwJob *tw_spans_job(TwSpans *spans);

/*
 * Before the job, every kind that the event types allow. After it, kinds that never occurred are gone, unless
 * selected or added. The order is then: added pairs, the application's pairs, functions, the kernel's kinds;
 * among pairs, first the one whose longest span stands out most from its median.
 */
TW_API size_t tw_spans_kind_count(const TwSpans *spans);
/* In the order above; NULL beyond the last. */
TW_API const TwSpanKind *tw_spans_kind(const TwSpans *spans, size_t index);
/* What to tell a user when there are no kinds: the events to record. */
TW_API const char *tw_spans_advice(void);

/* "syscall", "wakeup", "irq", "softirq", "function", or the stem of a pair: "shop:request". */
TW_API const char *tw_span_kind_name(const TwSpanKind *kind);
/* For people: "shop:request_begin to shop:request_end, by id". */
TW_API const char *tw_span_kind_description(const TwSpanKind *kind);
/* Never NULL, but empty until the job is done. */
TW_API const TwSpanSummary *tw_span_kind_summary(const TwSpanKind *kind);
/* How many of its spans were kept: see tw_spans_set_limit(). */
TW_API size_t tw_span_kind_span_count(const TwSpanKind *kind);
/* Longest first, and equal ones earliest first; NULL beyond the last. */
TW_API const TwSpan *tw_span_kind_span(const TwSpanKind *kind, size_t index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSpans, tw_spans_free)

G_END_DECLS
