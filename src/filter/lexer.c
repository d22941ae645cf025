/* The tokens of the filter language. */
#include "filter/lexer.h"

#include <string.h>

typedef struct {
	const char *spelling;
	ExprToken token;
} Operator;

/* Each comes before those that it begins with. */
static const Operator symbols[] = {
	{ "===", { .kind = EXPR_TOKEN_SLIP, .meant = "==" } },
	{ "!==", { .kind = EXPR_TOKEN_SLIP, .meant = "!=" } },
	{ "=~", { .kind = EXPR_TOKEN_SLIP, .meant = "~" } },
	{ "=>", { .kind = EXPR_TOKEN_SLIP, .meant = ">=" } },
	{ "=<", { .kind = EXPR_TOKEN_SLIP, .meant = "<=" } },
	{ "<>", { .kind = EXPR_TOKEN_SLIP, .meant = "!=" } },
	{ "==", { .kind = EXPR_TOKEN_RELATION, .relation = EXPR_EQUAL } },
	{ "!=", { .kind = EXPR_TOKEN_RELATION, .relation = EXPR_UNEQUAL } },
	{ "<=", { .kind = EXPR_TOKEN_RELATION, .relation = EXPR_AT_MOST } },
	{ ">=", { .kind = EXPR_TOKEN_RELATION, .relation = EXPR_AT_LEAST } },
	{ "!~", { .kind = EXPR_TOKEN_RELATION, .relation = EXPR_MISMATCHES } },
	{ "<", { .kind = EXPR_TOKEN_RELATION, .relation = EXPR_LESS } },
	{ ">", { .kind = EXPR_TOKEN_RELATION, .relation = EXPR_GREATER } },
	{ "~", { .kind = EXPR_TOKEN_RELATION, .relation = EXPR_MATCHES } },
	{ "&&", { .kind = EXPR_TOKEN_AND } },
	{ "||", { .kind = EXPR_TOKEN_OR } },
	{ "=", { .kind = EXPR_TOKEN_SLIP, .meant = "==" } },
	{ "|", { .kind = EXPR_TOKEN_SLIP, .meant = "||" } },
	{ "!", { .kind = EXPR_TOKEN_NOT } },
	{ "&", { .kind = EXPR_TOKEN_MASK } },
	{ "(", { .kind = EXPR_TOKEN_OPEN } },
	{ ")", { .kind = EXPR_TOKEN_CLOSE } },
	{ "[", { .kind = EXPR_TOKEN_OPEN_INDEX } },
	{ "]", { .kind = EXPR_TOKEN_CLOSE_INDEX } },
	{ ".", { .kind = EXPR_TOKEN_DOT } },
	{ ",", { .kind = EXPR_TOKEN_COMMA } },
};

static const Operator words[] = {
	{ "and", { .kind = EXPR_TOKEN_AND } },
	{ "or", { .kind = EXPR_TOKEN_OR } },
	{ "not", { .kind = EXPR_TOKEN_NOT } },
	{ "in", { .kind = EXPR_TOKEN_IN } },
};

static bool begins_word(char byte)
{
	return g_ascii_isalpha(byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static bool continues_word(char byte)
{
	return begins_word(byte) || g_ascii_isdigit(byte);
}

static ExprToken scan_word(const char *at)
{
	ExprToken token = { .kind = EXPR_TOKEN_WORD };
	while (continues_word(at[token.part.length]))
		token.part.length++;
	for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
		if (strlen(words[i].spelling) == token.part.length &&
		    g_ascii_strncasecmp(at, words[i].spelling, token.part.length) == 0)
			token.kind = words[i].token.kind;
	return token;
}

static bool begins_number(const char *at)
{
	if (*at == '-' || *at == '+') {
		at++;
		if (strncmp(at, "inf", 3) == 0)
			return true;
	}
	return g_ascii_isdigit(at[*at == '.']);
}

static ExprToken scan_number(const char *at)
{
	size_t length = 1;
	for (;; length++) {
		const char byte = at[length];
		const bool signs_exponent = (byte == '-' || byte == '+') && g_ascii_tolower(at[length - 1]) == 'e';
		if (!continues_word(byte) && byte != '.' && byte != ':' && byte != '%' && !signs_exponent)
			return (ExprToken){ .kind = EXPR_TOKEN_NUMBER, .part.length = length };
	}
}

static ExprToken scan_string(const char *at)
{
	size_t length = 1;
	while (at[length] != '\0' && at[length] != at[0])
		length += at[length] == '\\' && at[length + 1] != '\0' ? 2 : 1;
	if (at[length] == '\0')
		return (ExprToken){ .kind = EXPR_TOKEN_UNCLOSED_STRING, .part.length = length };
	return (ExprToken){ .kind = EXPR_TOKEN_STRING, .part.length = length + 1 };
}

static ExprToken scan(const char *at)
{
	if (*at == '\0')
		return (ExprToken){ .kind = EXPR_TOKEN_END };
	if (begins_word(*at))
		return scan_word(at);
	if (begins_number(at))
		return scan_number(at);
	if (*at == '"' || *at == '\'')
		return scan_string(at);
	for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
		ExprToken token = symbols[i].token;
		token.part.length = strlen(symbols[i].spelling);
		if (strncmp(at, symbols[i].spelling, token.part.length) == 0)
			return token;
	}
	return (ExprToken){ .kind = EXPR_TOKEN_STRAY, .part.length = 1 };
}

ExprToken expr_token_at(const char *text, size_t offset)
{
	while (g_ascii_isspace(text[offset]))
		offset++;
	ExprToken token = scan(text + offset);
	token.part.offset = offset;
	return token;
}

ExprToken expr_token_after(const char *text, ExprToken token)
{
	return expr_token_at(text, expr_part_end(token.part));
}

bool expr_token_is_name(const char *text, ExprToken token)
{
	return begins_word(text[token.part.offset]);
}

TwTextPart expr_time_at(const char *text, size_t offset, bool is_in_list)
{
	ExprToken token = expr_token_at(text, offset);
	TwTextPart time = { token.part.offset, 0 };
	/* A pasted line has its delta in parentheses. */
	for (size_t depth = 0, end = time.offset;; token = expr_token_after(text, token)) {
		const bool joins = token.kind == EXPR_TOKEN_AND || token.kind == EXPR_TOKEN_OR;
		const bool is_in_word = expr_token_is_name(text, token) && token.part.offset == end;
		if (token.kind == EXPR_TOKEN_END || (joins && !is_in_word) ||
		    (token.kind == EXPR_TOKEN_CLOSE && depth == 0) || (token.kind == EXPR_TOKEN_COMMA && is_in_list))
			return time;
		/* A quote here is an apostrophe in a bookmark's name, or is in a pasted line. */
		if (token.kind == EXPR_TOKEN_STRING || token.kind == EXPR_TOKEN_UNCLOSED_STRING)
			token.part.length = 1;
		depth += token.kind == EXPR_TOKEN_OPEN;
		depth -= token.kind == EXPR_TOKEN_CLOSE;
		end = expr_part_end(token.part);
		if (depth == 0)
			time = expr_parts_join(time, token.part);
	}
}

bool expr_part_is(const char *text, TwTextPart part, const char *word)
{
	return strlen(word) == part.length && memcmp(text + part.offset, word, part.length) == 0;
}

char *expr_part_copy(const char *text, TwTextPart part)
{
	return g_strndup(text + part.offset, part.length);
}
