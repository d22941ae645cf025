/* An expression as a tree. The parser builds it and binding finishes it; after that it is only read. */
#pragma once

#include "filter/lexer.h"
#include "filter/path.h"
#include "filter/pattern.h"

typedef enum {
	/* Conditions. */
	EXPR_ALL,
	EXPR_ANY,
	EXPR_NOT,
	EXPR_COMPARE, /* The first child with each of the others: `in` is == with several. */
	EXPR_SEARCH,
	/* Values. As a condition, one holds if it is there and is neither 0 nor empty. */
	EXPR_LITERAL,
	EXPR_FIELD,
	EXPR_BUILTIN,
	EXPR_MASK,
} ExprKind;

typedef struct {
	ExprKind kind;
	TwTextPart part;
	GPtrArray *children; /* Of ExprNode. */
	ExprRelation relation;

	TwValue value;     /* Of a literal; a search's text; a state's key. */
	GString *storage;  /* Holds the bytes of `value`. */
	GArray *stars;     /* Where a string has wildcards; NULL for anything else. */
	ExprRegex *regex;  /* Of the string after ~, or of a search that ignores case beyond ASCII. */
	bool ignores_case; /* Of a search. */
	bool may_be_number;

	GArray *steps; /* Of a field, as written. */
	ExprPath path; /* Set by binding. */

	TwBuiltin builtin;
	size_t state_key; /* Set by binding. */
} ExprNode;

struct TwExpression {
	char *text;
	ExprNode *root;
	unsigned builtins;     /* A bit for each TwBuiltin that it uses. */
	GPtrArray *state_keys; /* NULL-terminated; borrows from the nodes. */
	char *warning;
	char *highlight;
	bool highlight_ignores_case;
};

typedef struct {
	TwTextPart part;
	char *message; /* NULL until something fails. */
} ExprFault;

ExprNode *expr_node_new(ExprKind kind, TwTextPart part);
void expr_node_free(ExprNode *node);
/* Takes `child`, and widens the node's part to cover it. */
void expr_node_adopt(ExprNode *node, ExprNode *child);
/* Keeps the first fault. Returns false. */
bool expr_fail(ExprFault *fault, TwTextPart part, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline ExprNode *expr_child(const ExprNode *node, size_t index)
{
	return g_ptr_array_index(node->children, index);
}

static inline bool expr_is_condition(const ExprNode *node)
{
	return node->kind < EXPR_LITERAL;
}

static inline bool expr_is_string(const ExprNode *node)
{
	return node->kind == EXPR_LITERAL && node->value.kind == TW_VALUE_STRING;
}

static inline bool expr_is_builtin(const ExprNode *node, TwBuiltin builtin)
{
	return node->kind == EXPR_BUILTIN && node->builtin == builtin;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExprNode, expr_node_free)
