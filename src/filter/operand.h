/* The parser's state, and the leaves of the tree: literals, paths, built-ins and times. */
#pragma once

#include "filter/syntax.h"

typedef struct {
	const char *text;
	const TwTimeContext *times;
	ExprFault *fault;
	ExprToken token; /* The next one. */
	unsigned depth;
} ExprParser;

void expr_advance(ExprParser *parser);
/* Takes the next token if it is of that kind. */
bool expr_accept(ExprParser *parser, ExprTokenKind kind);
/* Blames the next token, which is not what was `expected`. Returns false. */
bool expr_fail_expecting(ExprParser *parser, const char *expected);

/* These return NULL on a fault. */
ExprNode *expr_parse_operand(ExprParser *parser);
/* What `time` is compared with: any form of tracewalk-times(7), quoted or not, or a field. */
ExprNode *expr_parse_time(ExprParser *parser, bool is_in_list);
