/*
 * Recursive descent. From the loosest: ||, &&, !, comparisons, &. So `not tid in (1, 2)` and `flags & 3 == 1`
 * mean what they say, which they would not in C.
 */
#include "filter/parser.h"

#include "filter/builtin.h"
#include "filter/operand.h"
#include "filter/search.h"

enum {
	MOST_DEPTH = 100
};

static ExprNode *parse_joined(ExprParser *parser, ExprKind kind);

static bool descend(ExprParser *parser)
{
	return ++parser->depth <= MOST_DEPTH ||
	       expr_fail(parser->fault, parser->token.part, "this is nested more than %d deep", MOST_DEPTH);
}

static ExprNode *parse_primary(ExprParser *parser)
{
	const TwTextPart open = parser->token.part;
	if (parser->token.kind != EXPR_TOKEN_OPEN)
		return expr_parse_operand(parser);
	if (!descend(parser))
		return NULL;
	expr_advance(parser);
	g_autoptr(ExprNode) inner = parse_joined(parser, EXPR_ANY);
	parser->depth--;
	if (!inner || expr_accept(parser, EXPR_TOKEN_CLOSE))
		return g_steal_pointer(&inner);
	if (parser->token.kind == EXPR_TOKEN_END)
		expr_fail(parser->fault, open, "this '(' is never closed");
	expr_fail_expecting(parser, "an operator or ')'");
	return NULL;
}

/* Takes `value`, which may be NULL after a fault. */
static bool adopt_value(ExprParser *parser, ExprNode *node, ExprNode *value)
{
	if (!value)
		return false;
	expr_node_adopt(node, value);
	return !expr_is_condition(value) ||
	       expr_fail(parser->fault, value->part, "this is a condition, not a value; join conditions with &&");
}

/* Where a condition is wanted, a string is a search. */
static bool make_condition(ExprParser *parser, ExprNode *node)
{
	if (expr_is_string(node))
		expr_search_prepare(node);
	return node->kind != EXPR_LITERAL || node->value.kind == TW_VALUE_BOOL ||
	       expr_fail(parser->fault, node->part,
	                 "a number is not a condition; compare a field with it, or quote it");
}

static bool adopt_condition(ExprParser *parser, ExprNode *node, ExprNode *condition)
{
	if (!condition)
		return false;
	expr_node_adopt(node, condition);
	return make_condition(parser, condition);
}

static ExprNode *parse_mask(ExprParser *parser)
{
	ExprNode *first = parse_primary(parser);
	if (!first || parser->token.kind != EXPR_TOKEN_MASK)
		return first;
	g_autoptr(ExprNode) mask = expr_node_new(EXPR_MASK, first->part);
	bool is_sound = adopt_value(parser, mask, first);
	while (is_sound && expr_accept(parser, EXPR_TOKEN_MASK))
		is_sound = adopt_value(parser, mask, parse_primary(parser));
	return is_sound ? g_steal_pointer(&mask) : NULL;
}

static bool take_candidate(ExprParser *parser, ExprNode *comparison, bool is_in_list)
{
	const bool is_time = expr_is_builtin(expr_child(comparison, 0), TW_BUILTIN_TIME);
	return adopt_value(parser, comparison,
	                   is_time ? expr_parse_time(parser, is_in_list) : parse_mask(parser));
}

static bool take_regex(ExprParser *parser, ExprNode *comparison)
{
	if (parser->token.kind != EXPR_TOKEN_STRING)
		return expr_fail_expecting(parser, "a regular expression in quotes");
	ExprNode *string = expr_parse_operand(parser);
	expr_node_adopt(comparison, string);
	g_autoptr(GError) error = NULL;
	string->regex =
		expr_regex_from_quoted((TwBytes){ parser->text + string->part.offset, string->part.length }, &error);
	return string->regex || expr_fail(parser->fault, string->part, "%s", error->message);
}

static bool take_list(ExprParser *parser, ExprNode *comparison)
{
	comparison->relation = expr_accept(parser, EXPR_TOKEN_NOT) ? EXPR_UNEQUAL : EXPR_EQUAL;
	expr_advance(parser);
	if (!expr_accept(parser, EXPR_TOKEN_OPEN))
		return expr_fail_expecting(parser, "a list in parentheses, such as (1, 2)");
	do {
		if (!take_candidate(parser, comparison, true))
			return false;
	} while (expr_accept(parser, EXPR_TOKEN_COMMA) && parser->token.kind != EXPR_TOKEN_CLOSE);
	return expr_accept(parser, EXPR_TOKEN_CLOSE) || expr_fail_expecting(parser, "',' or ')'");
}

/* Turns `3 < x` into `x > 3`, so that the rest need only look for literals on the right. */
static void put_literal_last(ExprNode *comparison)
{
	static const ExprRelation mirrored[] = {
		[EXPR_EQUAL] = EXPR_EQUAL,      [EXPR_UNEQUAL] = EXPR_UNEQUAL, [EXPR_LESS] = EXPR_GREATER,
		[EXPR_AT_MOST] = EXPR_AT_LEAST, [EXPR_GREATER] = EXPR_LESS,    [EXPR_AT_LEAST] = EXPR_AT_MOST,
	};
	if (expr_child(comparison, 0)->kind != EXPR_LITERAL || expr_child(comparison, 1)->kind == EXPR_LITERAL)
		return;
	g_ptr_array_add(comparison->children, g_ptr_array_steal_index(comparison->children, 0));
	comparison->relation = mirrored[comparison->relation];
}

static bool take_relation(ExprParser *parser, ExprNode *comparison)
{
	comparison->relation = parser->token.relation;
	expr_advance(parser);
	if (expr_relation_is_regex(comparison->relation))
		return take_regex(parser, comparison);
	if (!take_candidate(parser, comparison, false))
		return false;
	put_literal_last(comparison);
	return parser->token.kind != EXPR_TOKEN_RELATION ||
	       expr_fail(parser->fault, parser->token.part, "comparisons do not chain; join two with &&");
}

static bool is_compared_with_time(const ExprParser *parser)
{
	const ExprToken relation = expr_token_after(parser->text, parser->token);
	return parser->token.kind != EXPR_TOKEN_OPEN && relation.kind == EXPR_TOKEN_RELATION &&
	       expr_part_is(parser->text, expr_token_after(parser->text, relation).part, "time");
}

static ExprNode *parse_comparison(ExprParser *parser)
{
	ExprNode *subject = is_compared_with_time(parser) ? expr_parse_time(parser, false) : parse_mask(parser);
	const ExprTokenKind next = parser->token.kind;
	const bool is_list =
		next == EXPR_TOKEN_IN ||
		(next == EXPR_TOKEN_NOT && expr_token_after(parser->text, parser->token).kind == EXPR_TOKEN_IN);
	if (!subject || (next != EXPR_TOKEN_RELATION && !is_list))
		return subject;
	g_autoptr(ExprNode) comparison = expr_node_new(EXPR_COMPARE, subject->part);
	if (!adopt_value(parser, comparison, subject))
		return NULL;
	const bool is_sound = is_list ? take_list(parser, comparison) : take_relation(parser, comparison);
	return is_sound ? g_steal_pointer(&comparison) : NULL;
}

static ExprNode *parse_negation(ExprParser *parser)
{
	if (parser->token.kind != EXPR_TOKEN_NOT)
		return parse_comparison(parser);
	if (!descend(parser))
		return NULL;
	g_autoptr(ExprNode) negation = expr_node_new(EXPR_NOT, parser->token.part);
	expr_advance(parser);
	const bool is_sound = adopt_condition(parser, negation, parse_negation(parser));
	parser->depth--;
	return is_sound ? g_steal_pointer(&negation) : NULL;
}

static ExprNode *parse_term(ExprParser *parser, ExprKind of)
{
	return of == EXPR_ANY ? parse_joined(parser, EXPR_ALL) : parse_negation(parser);
}

/* `kind` is EXPR_ANY or EXPR_ALL. A lone term is returned as it is. */
static ExprNode *parse_joined(ExprParser *parser, ExprKind kind)
{
	const ExprTokenKind joiner = kind == EXPR_ANY ? EXPR_TOKEN_OR : EXPR_TOKEN_AND;
	ExprNode *first = parse_term(parser, kind);
	if (!first || parser->token.kind != joiner)
		return first;
	g_autoptr(ExprNode) joined = expr_node_new(kind, first->part);
	bool is_sound = adopt_condition(parser, joined, first);
	while (is_sound && expr_accept(parser, joiner))
		is_sound = adopt_condition(parser, joined, parse_term(parser, kind));
	return is_sound ? g_steal_pointer(&joined) : NULL;
}

static ExprNode *parse_all(const char *text, const TwTimeContext *times, ExprFault *fault, bool is_condition)
{
	ExprParser parser = { .text = text, .times = times, .fault = fault, .token = expr_token_at(text, 0) };
	g_autoptr(ExprNode) root = parse_joined(&parser, EXPR_ANY);
	if (!root)
		return NULL;
	if (parser.token.kind == EXPR_TOKEN_CLOSE)
		expr_fail(fault, parser.token.part, "this ')' closes nothing");
	else if (parser.token.kind != EXPR_TOKEN_END)
		expr_fail_expecting(&parser, "an operator");
	else if (!is_condition || make_condition(&parser, root))
		return g_steal_pointer(&root);
	return NULL;
}

ExprNode *expr_parse_value(const char *text, const TwTimeContext *times, ExprFault *fault)
{
	return parse_all(text, times, fault, false);
}

/* Whether it has something that prose has not: a symbol, `in (`, `("`, or an opening such as `tid and`. */
static bool is_surely_expression(const char *text)
{
	const ExprToken first = expr_token_at(text, 0);
	if (strpbrk(text, "=<>!~&|") || first.kind == EXPR_TOKEN_STRING ||
	    first.kind == EXPR_TOKEN_UNCLOSED_STRING)
		return true;
	for (ExprToken token = first; token.kind != EXPR_TOKEN_END; token = expr_token_after(text, token)) {
		const ExprTokenKind next = expr_token_after(text, token).kind;
		if ((token.kind == EXPR_TOKEN_IN && next == EXPR_TOKEN_OPEN) ||
		    (token.kind == EXPR_TOKEN_OPEN && next == EXPR_TOKEN_STRING))
			return true;
	}
	const ExprTokenKind second = expr_token_after(text, first).kind;
	g_autofree char *word = expr_part_copy(text, first.part);
	TwBuiltin builtin = 0;
	return (second == EXPR_TOKEN_AND || second == EXPR_TOKEN_OR || second == EXPR_TOKEN_IN) &&
	       (strchr(word, '_') || expr_builtin_named(word, &builtin));
}

bool expr_is_plain_text(const char *text)
{
	if (is_surely_expression(text))
		return false;
	/* The words of `file not found` are no operators, as they make no sense as such. */
	ExprFault fault = { 0 };
	g_autoptr(ExprNode) root = parse_all(text, NULL, &fault, true);
	g_free(fault.message);
	return !root || root->children->len == 0;
}

ExprNode *expr_parse_condition(const char *text, const TwTimeContext *times, ExprFault *fault)
{
	if (!expr_is_plain_text(text))
		return parse_all(text, times, fault, true);
	g_autofree char *trimmed = g_strstrip(g_strdup(text));
	ExprNode *search = expr_node_new(EXPR_SEARCH, (TwTextPart){ 0, strlen(text) });
	g_string_append(search->storage, trimmed);
	expr_search_prepare(search);
	return search;
}
