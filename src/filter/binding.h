/* Checking a parsed expression against the event types there are, and settling what its names mean. */
#pragma once

#include "filter/syntax.h"

/* Fails on a field that no type has, and on a comparison that could hold for none. */
bool expr_bind(TwExpression *expression, const TwVocabulary *vocabulary, ExprFault *fault);
/* The distinct labels of a bound field or of `loglevel`, borrowed and NULL-terminated. */
GPtrArray *expr_node_labels(const ExprNode *node, const TwVocabulary *vocabulary);
