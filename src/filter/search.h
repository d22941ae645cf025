/* Searching for text in an event's name, and in the names and values of its contexts and payload. */
#pragma once

#include "filter/evaluator.h"
#include "filter/syntax.h"

#define EXPR_FIRST_SEARCHED_SCOPE TW_SCOPE_COMMON_CONTEXT

/* Makes `node` a search for the text in its storage. Case is ignored unless that has a capital. */
void expr_search_prepare(ExprNode *node);
TwVerdict expr_search_verdict(const ExprNode *search, const TwEventType *type);
/* For an event whose type's verdict is that it depends. */
bool expr_search_fields(const ExprNode *search, const TwFields *fields, GString *scratch);
