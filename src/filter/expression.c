/* An expression as its users see it: parsing from end to end, what it uses, and showing where it is wrong. */
#include "base/text.h"
#include "filter/binding.h"
#include "filter/parser.h"

enum {
	MOST_BYTES = 64 * 1024,
	/* How much of a long expression is shown on each side of a fault. */
	SHOWN_AROUND = 60,
};

static void offer_highlight(TwExpression *expression, TwBytes text, bool ignores_case)
{
	if (expression->highlight || text.length == 0 || memchr(text.data, '\0', text.length))
		return;
	expression->highlight = g_strndup(text.data, text.length);
	expression->highlight_ignores_case = ignores_case;
}

static TwBytes longest_piece(const ExprNode *string)
{
	TwBytes longest = { "", 0 };
	for (size_t i = 0; i <= string->stars->len; i++) {
		const TwBytes piece = expr_wildcard_piece(string->value.bytes, string->stars, i);
		if (piece.length > longest.length)
			longest = piece;
	}
	return longest;
}

/* Takes the first node of that `kind` that is under no negation. */
static void find_highlight(TwExpression *expression, const ExprNode *node, ExprKind kind)
{
	for (guint i = 0; (node->kind == EXPR_ALL || node->kind == EXPR_ANY) && i < node->children->len; i++)
		find_highlight(expression, expr_child(node, i), kind);
	if (node->kind != kind)
		return;
	if (kind == EXPR_SEARCH)
		offer_highlight(expression, node->value.bytes, node->ignores_case);
	else if (node->relation == EXPR_EQUAL && node->children->len == 2 &&
	         expr_is_string(expr_child(node, 1)) && !expr_is_builtin(expr_child(node, 0), TW_BUILTIN_STATE))
		offer_highlight(expression, longest_piece(expr_child(node, 1)), false);
}

static bool continues_character(char byte)
{
	return ((unsigned char)byte & 0xc0) == 0x80;
}

static size_t column_of(const char *text, size_t offset)
{
	size_t column = 1;
	for (size_t i = 0; i < offset; i++)
		column += !continues_character(text[i]);
	return column;
}

static bool report_fault(const char *text, ExprFault *fault, TwTextPart *part, GError **error)
{
	if (part)
		*part = fault->part;
	g_autofree char *message = g_steal_pointer(&fault->message);
	return tw_fail(error, TW_ERROR_USAGE, "column %zu: %s", column_of(text, fault->part.offset), message);
}

static ExprNode *parse_syntax(const char *text, bool is_condition, const TwTimeContext *times,
                              ExprFault *fault)
{
	if (strlen(text) <= MOST_BYTES)
		return (is_condition ? expr_parse_condition : expr_parse_value)(text, times, fault);
	expr_fail(fault, (TwTextPart){ MOST_BYTES, strlen(text) - MOST_BYTES },
	          "an expression may have at most %d bytes", MOST_BYTES);
	return NULL;
}

static TwExpression *parse(const char *text, bool is_condition, const TwVocabulary *vocabulary,
                           TwTextPart *part, GError **error)
{
	g_autoptr(TwExpression) expression = g_new0(TwExpression, 1);
	expression->text = g_strdup(text);
	expression->state_keys = g_ptr_array_new_null_terminated(1, NULL, TRUE);
	ExprFault fault = { 0 };
	expression->root = parse_syntax(text, is_condition, vocabulary->times, &fault);
	if (expression->root && expr_bind(expression, vocabulary, &fault)) {
		find_highlight(expression, expression->root, EXPR_SEARCH);
		find_highlight(expression, expression->root, EXPR_COMPARE);
		return g_steal_pointer(&expression);
	}
	report_fault(text, &fault, part, error);
	return NULL;
}

TwExpression *tw_expression_parse(const char *text, const TwVocabulary *vocabulary, TwTextPart *fault,
                                  GError **error)
{
	return parse(text, true, vocabulary, fault, error);
}

TwExpression *tw_expression_parse_value(const char *text, const TwVocabulary *vocabulary, TwTextPart *fault,
                                        GError **error)
{
	return parse(text, false, vocabulary, fault, error);
}

bool tw_expression_check_syntax(const char *text, bool is_condition, const TwTimeContext *times,
                                TwTextPart *part, GError **error)
{
	ExprFault fault = { 0 };
	expr_node_free(parse_syntax(text, is_condition, times, &fault));
	return !fault.message || report_fault(text, &fault, part, error);
}

char *tw_expression_find_syntax_fault(const char *text)
{
	ExprFault fault = { 0 };
	expr_node_free(expr_parse_value(text, NULL, &fault));
	return fault.message;
}

void tw_expression_free(TwExpression *expression)
{
	if (!expression)
		return;
	expr_node_free(expression->root);
	g_ptr_array_unref(expression->state_keys);
	g_free(expression->text);
	g_free(expression->warning);
	g_free(expression->highlight);
	g_free(expression);
}

const char *tw_expression_text(const TwExpression *expression)
{
	return expression->text;
}

bool tw_expression_uses(const TwExpression *expression, TwBuiltin builtin)
{
	return expression->builtins & 1U << builtin;
}

const char *const *tw_expression_state_keys(const TwExpression *expression)
{
	return (const char *const *)expression->state_keys->pdata;
}

const char *tw_expression_warning(const TwExpression *expression)
{
	return expression->warning;
}

const char *tw_expression_highlight(const TwExpression *expression, bool *ignores_case)
{
	*ignores_case = expression->highlight_ignores_case;
	return expression->highlight;
}

/* Appends the bytes from `begin` to `end` safely, and returns how many cells they take. */
static size_t append_shown(GString *line, const char *text, size_t begin, size_t end)
{
	const size_t start = line->len;
	tw_text_append_safe(line, text + begin, end - begin);
	size_t width = 0;
	for (const char *at = line->str + start; *at != '\0'; at = g_utf8_next_char(at)) {
		const gunichar character = g_utf8_get_char(at);
		if (!g_unichar_iszerowidth(character))
			width += g_unichar_iswide(character) ? 2 : 1;
	}
	return width;
}

/* The first boundary between characters at or after `offset`, or the end. */
static size_t boundary_from(const char *text, size_t offset)
{
	offset = strnlen(text, offset);
	while (offset > 0 && continues_character(text[offset]))
		offset++;
	return offset;
}

char *tw_expression_point_at(const char *text, TwTextPart fault)
{
	const size_t begin = boundary_from(text, fault.offset);
	const size_t end = boundary_from(text, begin + MIN(fault.length, SHOWN_AROUND));
	const size_t first = boundary_from(text, begin - MIN(begin, SHOWN_AROUND));
	const size_t last = boundary_from(text, end + SHOWN_AROUND);
	GString *lines = g_string_new(first > 0 ? "..." : "");
	size_t indent = lines->len;
	indent += append_shown(lines, text, first, begin);
	const size_t width = append_shown(lines, text, begin, end);
	append_shown(lines, text, end, last);
	g_string_append_printf(lines, "%s\n%*s^", text[last] != '\0' ? "..." : "", (int)indent, "");
	for (size_t i = 1; i < width; i++)
		g_string_append_c(lines, '^');
	return g_string_free(g_string_append_c(lines, '\n'), FALSE);
}
