/* Splitting an expression into tokens. It never fails, so completion can use it on unfinished text. */
#pragma once

#include "filter/expression.h"

typedef enum {
	EXPR_TOKEN_END,
	EXPR_TOKEN_WORD,
	EXPR_TOKEN_NUMBER, /* Whatever begins like one: 0x1f, -1.5e3, 2ms, 14:02:07. */
	EXPR_TOKEN_STRING, /* With its quotes. */
	EXPR_TOKEN_UNCLOSED_STRING,
	EXPR_TOKEN_AND,
	EXPR_TOKEN_OR,
	EXPR_TOKEN_NOT,
	EXPR_TOKEN_IN,
	EXPR_TOKEN_RELATION,
	EXPR_TOKEN_MASK,
	EXPR_TOKEN_OPEN,
	EXPR_TOKEN_CLOSE,
	EXPR_TOKEN_OPEN_INDEX,
	EXPR_TOKEN_CLOSE_INDEX,
	EXPR_TOKEN_DOT,
	EXPR_TOKEN_COMMA,
	EXPR_TOKEN_SLIP, /* An operator of some other language, such as a lone =. */
	EXPR_TOKEN_STRAY,
} ExprTokenKind;

typedef enum {
	EXPR_EQUAL,
	EXPR_UNEQUAL,
	EXPR_LESS,
	EXPR_AT_MOST,
	EXPR_GREATER,
	EXPR_AT_LEAST,
	EXPR_MATCHES,
	EXPR_MISMATCHES,
} ExprRelation;

typedef struct {
	ExprTokenKind kind;
	TwTextPart part;
	ExprRelation relation; /* Of an EXPR_TOKEN_RELATION. */
	const char *meant;     /* The operator that an EXPR_TOKEN_SLIP stands for. */
} ExprToken;

/* The first token at or after `offset`. */
ExprToken expr_token_at(const char *text, size_t offset);
ExprToken expr_token_after(const char *text, ExprToken token);
/* True for a word, even one that is an operator: after a dot, `in` is a name. */
bool expr_token_is_name(const char *text, ExprToken token);
/* The unquoted time at `offset`, which may hold spaces. In a list, a comma ends it. */
TwTextPart expr_time_at(const char *text, size_t offset, bool is_in_list);

bool expr_part_is(const char *text, TwTextPart part, const char *word);
char *expr_part_copy(const char *text, TwTextPart part);

static inline size_t expr_part_end(TwTextPart part)
{
	return part.offset + part.length;
}

static inline TwTextPart expr_parts_join(TwTextPart first, TwTextPart last)
{
	return (TwTextPart){ first.offset, expr_part_end(last) - first.offset };
}

static inline bool expr_relation_is_regex(ExprRelation relation)
{
	return relation == EXPR_MATCHES || relation == EXPR_MISMATCHES;
}

static inline bool expr_relation_is_equality(ExprRelation relation)
{
	return relation == EXPR_EQUAL || relation == EXPR_UNEQUAL;
}
