/* Parsing what operators work on. */
#include "filter/operand.h"

#include "base/text.h"
#include "filter/builtin.h"
#include "filter/number.h"

void expr_advance(ExprParser *parser)
{
	parser->token = expr_token_after(parser->text, parser->token);
}

bool expr_accept(ExprParser *parser, ExprTokenKind kind)
{
	if (parser->token.kind != kind)
		return false;
	expr_advance(parser);
	return true;
}

bool expr_fail_expecting(ExprParser *parser, const char *expected)
{
	const ExprToken token = parser->token;
	g_autofree char *found = expr_part_copy(parser->text, token.part);
	if (token.kind == EXPR_TOKEN_END)
		return expr_fail(parser->fault, token.part, "expected %s at the end", expected);
	if (token.kind == EXPR_TOKEN_UNCLOSED_STRING)
		return expr_fail(parser->fault, token.part, "this string lacks its closing %c", found[0]);
	if (token.kind == EXPR_TOKEN_SLIP)
		return expr_fail(parser->fault, token.part, "'%s' is not an operator; did you mean '%s'?", found,
		                 token.meant);
	const bool may_be_text = token.kind == EXPR_TOKEN_STRAY || token.kind == EXPR_TOKEN_WORD;
	return expr_fail(parser->fault, token.part, "expected %s, not '%s'%s", expected, found,
	                 may_be_text ? "; text needs quotes" : "");
}

static TwBytes next_bytes(const ExprParser *parser)
{
	return (TwBytes){ parser->text + parser->token.part.offset, parser->token.part.length };
}

static void take_string(ExprParser *parser, ExprNode *node)
{
	node->stars = g_array_new(FALSE, FALSE, sizeof(size_t));
	expr_unquote(next_bytes(parser), node->storage, node->stars);
	node->value = tw_value_text(tw_bytes_of_string(node->storage));
	expr_advance(parser);
}

/* Takes a unit that follows a space: 250 µs. */
static bool take_spaced_duration(ExprParser *parser, ExprNode *node)
{
	if (parser->token.kind != EXPR_TOKEN_WORD)
		return false;
	const TwTextPart part = expr_parts_join(node->part, parser->token.part);
	g_autofree char *text = expr_part_copy(parser->text, part);
	node->value = tw_value_signed(0);
	if (!tw_duration_from_string(text, &node->value.signed_int, NULL))
		return false;
	node->part = part;
	expr_advance(parser);
	return true;
}

static bool take_number(ExprParser *parser, ExprNode *node)
{
	g_autofree char *text = expr_part_copy(parser->text, node->part);
	g_autoptr(GError) error = NULL;
	expr_advance(parser);
	return take_spaced_duration(parser, node) ||
	       expr_number_parse(text, node->storage, &node->value, &error) ||
	       expr_fail(parser->fault, node->part, "%s", error->message);
}

/* Takes the token that closes `node`. */
static bool take_closing(ExprParser *parser, ExprNode *node, ExprTokenKind kind, const char *expected)
{
	node->part = expr_parts_join(node->part, parser->token.part);
	return expr_accept(parser, kind) || expr_fail_expecting(parser, expected);
}

static bool take_call(ExprParser *parser, ExprNode *node, const char *function)
{
	if (!g_str_equal(function, "state")) {
		const bool is_near = tw_nearest_name(function, (const char *const[]){ "state", NULL });
		return expr_fail(parser->fault, node->part, "there is no function '%s'; %s", function,
		                 is_near ? "did you mean 'state'?" : "the only one is state(\"KEY\")");
	}
	node->kind = EXPR_BUILTIN;
	node->builtin = TW_BUILTIN_STATE;
	if (parser->token.kind != EXPR_TOKEN_STRING)
		return expr_fail_expecting(parser, "a key in quotes, such as \"cpus/0/status\"");
	take_string(parser, node);
	return take_closing(parser, node, EXPR_TOKEN_CLOSE, "')'");
}

static bool take_name_step(ExprParser *parser, ExprNode *node)
{
	if (!expr_token_is_name(parser->text, parser->token))
		return expr_fail_expecting(parser, "a field's name");
	const ExprStep step = { .name = expr_part_copy(parser->text, parser->token.part),
		                    .part = parser->token.part };
	g_array_append_val(node->steps, step);
	node->part = expr_parts_join(node->part, step.part);
	expr_advance(parser);
	return true;
}

static bool take_bracketed_step(ExprParser *parser, ExprNode *node)
{
	ExprStep step = { .part = parser->token.part };
	g_autofree char *text = expr_part_copy(parser->text, step.part);
	if (parser->token.kind == EXPR_TOKEN_STRING) {
		GString *name = g_string_new(NULL);
		expr_unquote(next_bytes(parser), name, NULL);
		step.name = g_string_free(name, FALSE);
	} else if (!g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX, &step.index, NULL)) {
		return expr_fail_expecting(parser, "an index from 0, or a name in quotes");
	}
	g_array_append_val(node->steps, step);
	expr_advance(parser);
	return take_closing(parser, node, EXPR_TOKEN_CLOSE_INDEX, "']'");
}

static bool take_path(ExprParser *parser, ExprNode *node)
{
	node->kind = EXPR_FIELD;
	node->steps = expr_steps_new();
	bool is_sound = take_name_step(parser, node);
	while (is_sound) {
		if (expr_accept(parser, EXPR_TOKEN_DOT))
			is_sound = take_name_step(parser, node);
		else if (expr_accept(parser, EXPR_TOKEN_OPEN_INDEX))
			is_sound = take_bracketed_step(parser, node);
		else
			break;
	}
	return is_sound;
}

static bool take_word(ExprParser *parser, ExprNode *node)
{
	g_autofree char *word = expr_part_copy(parser->text, node->part);
	const ExprTokenKind following = expr_token_after(parser->text, parser->token).kind;
	if (following == EXPR_TOKEN_OPEN) {
		expr_advance(parser);
		expr_advance(parser);
		return take_call(parser, node, word);
	}
	if (following == EXPR_TOKEN_DOT || following == EXPR_TOKEN_OPEN_INDEX)
		return take_path(parser, node);
	/* Without parentheses, `state` is a field like any other. */
	if (expr_builtin_named(word, &node->builtin) && node->builtin != TW_BUILTIN_STATE)
		node->kind = EXPR_BUILTIN;
	else if (!expr_constant_named(word, &node->value))
		return take_path(parser, node);
	expr_advance(parser);
	return true;
}

ExprNode *expr_parse_operand(ExprParser *parser)
{
	g_autoptr(ExprNode) node = expr_node_new(EXPR_LITERAL, parser->token.part);
	bool is_sound = true;
	if (parser->token.kind == EXPR_TOKEN_STRING)
		take_string(parser, node);
	else if (parser->token.kind == EXPR_TOKEN_NUMBER)
		is_sound = take_number(parser, node);
	else if (parser->token.kind == EXPR_TOKEN_WORD)
		is_sound = take_word(parser, node);
	else
		is_sound = expr_fail_expecting(parser, "a field or a value");
	return is_sound ? g_steal_pointer(&node) : NULL;
}

static bool begins_time(const ExprParser *parser)
{
	const ExprToken token = parser->token;
	if (token.kind != EXPR_TOKEN_WORD)
		return token.kind != EXPR_TOKEN_OPEN && token.kind != EXPR_TOKEN_UNCLOSED_STRING;
	return expr_part_is(parser->text, token.part, "start") || expr_part_is(parser->text, token.part, "end");
}

ExprNode *expr_parse_time(ExprParser *parser, bool is_in_list)
{
	if (!parser->times || !begins_time(parser))
		return expr_parse_operand(parser);
	g_autoptr(ExprNode) node = expr_node_new(EXPR_LITERAL, parser->token.part);
	if (parser->token.kind == EXPR_TOKEN_STRING) {
		expr_unquote(next_bytes(parser), node->storage, NULL);
	} else {
		/* On the left of `time` there is one token; on its right, all up to the next condition. */
		if (expr_token_after(parser->text, parser->token).kind != EXPR_TOKEN_RELATION)
			node->part = expr_time_at(parser->text, node->part.offset, is_in_list);
		g_string_append_len(node->storage, parser->text + node->part.offset, (gssize)node->part.length);
	}
	if (node->part.length == 0) {
		expr_fail_expecting(parser, "a time");
		return NULL;
	}
	g_autoptr(GError) error = NULL;
	node->value = tw_value_signed(0);
	if (!tw_time_parse(node->storage->str, parser->times, &node->value.signed_int, &error)) {
		expr_fail(parser->fault, node->part, "%s", error->message);
		return NULL;
	}
	parser->token = expr_token_at(parser->text, expr_part_end(node->part));
	return g_steal_pointer(&node);
}
