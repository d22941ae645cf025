/* What the commands of the slowest view share with its two sheets. */
#pragma once

#include "tracewalk/spans.h"
#include "views/tables/table.h"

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
