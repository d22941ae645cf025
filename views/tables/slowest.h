/* What the slowest view shares with its rows and its two sheets. */
#pragma once

#include "tracewalk/spans.h"
#include "views/tables/table.h"

#define PAIR_KIND "pair"

typedef struct {
	Table table;
	GStrv pair;        /* The user's own: two filters and perhaps a key. Or NULL. */
	char *wanted_kind; /* To list as soon as the work is done; or NULL. */
	char *filter;      /* The one that the spans were found under. */
	TwSpans *spans;
	const TwSpanKind *kind; /* Whose spans are listed; NULL while the kinds are. */
	char *next_filter;      /* These two while their job runs. */
	TwSpans *next_spans;
	TwSpan *visited; /* A copy, as it outlasts refreshes; or NULL. */
	GStringChunk *visited_texts;
	bool must_reveal; /* Its thread, in the timeline. */
} Slowest;

extern const Sheet kinds_sheet, spans_sheet;
extern const TableType slowest_type;

/* The kinds that the event types allow, and `pair` unless it is NULL. Their job has yet to run. */
TwSpans *slowest_new_spans(const Browser *browser, char *const *pair, GError **error);
void slowest_list_kinds(Slowest *slowest);
/* The spans of `wanted_kind`, or else the kinds. */
void slowest_list_wanted(Slowest *slowest);
ThreadOffer slowest_thread_of(const TwSpan *span);
/* The thread may have no row until the states are complete, so this is repeated until then. */
void slowest_reveal_visited(Slowest *slowest);
