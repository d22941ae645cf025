/* The names and ids of spans, as text. Only spans that are kept are spelled. */
#pragma once

#include "analysis/spans/kind.h"

/* Both return `text`, or a string that outlives the span. */
const char *tw_span_spell_name(const TwOpenSpan *span, char text[static TW_SPAN_TEXT_SIZE]);
/* NULL if there is no id. */
const char *tw_span_spell_id(const TwReading *id, char text[static TW_SPAN_TEXT_SIZE]);
