/* A built-in such as tid hides the payload field of its name, even in traces where it never has a value. */
#pragma once

#include "filter/expression.h"
#include "traceset/traceset.h"

/* If the expression falls into that trap, says how to reach the field. Else NULL. */
char *tw_shadowed_field_advice(const TwExpression *expression, const TwTraceset *traceset);
