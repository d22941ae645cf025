/* What a comparison means for two values of any sorts. */
#pragma once

#include "filter/evaluator.h"
#include "filter/number.h"
#include "filter/syntax.h"

/* One side of a comparison. */
typedef struct {
	const ExprNode *node;
	TwReading reading;
	GString *scratch;
} ExprSide;

/* For ~ and !~, a match is EXPR_SAME. */
ExprOrder expr_compare(ExprRelation relation, const ExprSide *subject, const ExprSide *candidate);
/* As in options, whole components of its name pick a trace: "kernel" is demo/kernel. */
bool expr_components_fit(TwBytes name, const ExprSide *candidate);
bool expr_relation_holds(ExprRelation relation, ExprOrder order);
/* Whether a value counts as true: it is there, and neither 0 nor empty. */
bool expr_is_true(const TwReading *reading);
