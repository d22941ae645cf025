/* From text to a tree, without looking at any event type. */
#pragma once

#include "filter/syntax.h"

/* `times` may be NULL. Both return NULL, having set `fault`, if the text is malformed. */
ExprNode *expr_parse_condition(const char *text, const TwTimeContext *times, ExprFault *fault);
ExprNode *expr_parse_value(const char *text, const TwTimeContext *times, ExprFault *fault);

/* Whether the text is no expression but something to search for as it stands. */
bool expr_is_plain_text(const char *text);
