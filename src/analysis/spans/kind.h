/* Kinds of span, and the parts that event types play in them. */
#pragma once

#include "analysis/query/query.h"
#include "analysis/spans/fields.h"
#include "analysis/spans/pending.h"
#include "analysis/spans/tally.h"
#include "provider/row_group.h"
#include "symbols/symbols.h"

/* Which open span an end belongs to. */
typedef enum {
	TW_PAIR_CALL,   /* The thread's only one. The thread must be known. */
	TW_PAIR_WAKEUP, /* The only one of the thread that the event is about. */
	TW_PAIR_CPU,    /* The CPU's innermost. */
	TW_PAIR_THREAD, /* The thread's innermost. */
	TW_PAIR_ID,     /* The latest on the host with that id, and of the same thread if there is one. */
	TW_PAIR_KEY,    /* The same, on any host. */
} TwPairing;

/* In the order in which kinds are listed. */
typedef enum {
	TW_RANK_ADDED,
	TW_RANK_APPLICATION,
	TW_RANK_FUNCTION,
	TW_RANK_SYSCALL,
	TW_RANK_WAKEUP,
	TW_RANK_IRQ,
	TW_RANK_SOFTIRQ,
	TW_RANK_KERNEL,
	TW_RANK_TRACER,
} TwKindRank;

/* In the order in which they apply, so that one event can end a span and begin the next. */
typedef enum {
	TW_EDGE_ABANDON, /* Shows that the subject's open span has missed its end. */
	TW_EDGE_END,
	TW_EDGE_BEGIN,
} TwEdgeRole;

/* How a number names a span. */
typedef enum {
	TW_NAMING_DECIMAL,
	TW_NAMING_ADDRESS,
	TW_NAMING_SOFTIRQ,
} TwNaming;

/* An end with this label ends the innermost span, whatever its label. */
#define TW_ANY_LABEL UINT64_MAX

/* What events of one type do to one kind. It owns its accessors, any of which may be NULL. */
struct TwEdge {
	TwSpanKind *kind;
	const TwEventType *type;
	TwEdgeRole role;
	uint64_t label; /* What a begin and its end have in common, unless `label_field` tells. */
	TwAccessor *label_field;
	char *name; /* Of the spans that it begins, unless `name_field` tells. NULL for the kind's. */
	TwAccessor *name_field;
	TwNaming naming;
	TwSymbolReader *symbols;       /* With TW_NAMING_ADDRESS. */
	const TwRowGroup *naming_rows; /* Whose details name its spans where they can; or NULL. */
	TwAccessor *id;
	TwAccessor *subject; /* The thread that the event is about, where its owner is not meant. */
	TwAccessor *subject_name;
	TwMatcher *matcher; /* The kind's, which events must also match; or NULL. */
};

struct TwSpanKind {
	char *name;
	char *description;
	TwPairing pairing;
	TwKindRank rank;
	GPtrArray *edges; /* Of TwEdge. */
	/* Of an added pair. */
	TwMatcher *begins;
	TwMatcher *ends;
	TwValueReader *key;

	bool *traces; /* By index: those that have its events. */
	TwPending pending;
	TwSpanTally tally;
};

TwSpanKind *tw_span_kind_new(const TwTraceset *traceset, const char *name, TwPairing pairing,
                             TwKindRank rank);
void tw_span_kind_free(TwSpanKind *kind);
/* An empty array that owns its kinds. */
GPtrArray *tw_span_kind_array_new(void);
/* The edge is the kind's, for the caller to fill in. */
TwEdge *tw_span_kind_add_edge(TwSpanKind *kind, const TwEventType *type, TwEdgeRole role);
bool tw_span_kind_has_role(const TwSpanKind *kind, TwEdgeRole role);
/* NULL if there is none of that name. */
TwSpanKind *tw_span_kind_find(const GPtrArray *kinds, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSpanKind, tw_span_kind_free)
