/* Inside a TwSpans. */
#pragma once

#include "analysis/spans/kind.h"

struct TwSpans {
	const TwTraceset *traceset;
	GPtrArray *kinds; /* Of TwSpanKind. */
	bool has_selection;
	TwRange range;
	size_t limit;
	TwPicker *filter; /* Or NULL. */
	TwStates *states; /* For filters given as text, and for names. NULL until they are needed. */
	bool needs_states;
};

/* Once the kinds are measured: drops those that never occurred, and puts the rest in order. */
void tw_spans_arrange(TwSpans *spans);
