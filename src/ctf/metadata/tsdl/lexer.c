/* TSDL's tokens are those of C, less floats and most operators. */
#include "ctf/metadata/tsdl/lexer.h"

static bool is_word_byte(char byte)
{
	return g_ascii_isalnum(byte) || byte == '_';
}

static bool is_next(const TsdlLexer *lexer, const char *text)
{
	const size_t length = strlen(text);
	return (size_t)(lexer->end - lexer->next) >= length && memcmp(lexer->next, text, length) == 0;
}

static void skip_byte(TsdlLexer *lexer)
{
	if (*lexer->next++ == '\n')
		lexer->line++;
}

static void skip_block_comment(TsdlLexer *lexer)
{
	const CtfLine line = lexer->line;
	lexer->next += 2;
	while (lexer->next < lexer->end && !is_next(lexer, "*/"))
		skip_byte(lexer);
	if (lexer->next < lexer->end)
		lexer->next += 2;
	else
		ctf_fail(lexer->builder, line, "the comment is never closed");
}

static void skip_blanks(TsdlLexer *lexer)
{
	while (lexer->next < lexer->end) {
		if (g_ascii_isspace(*lexer->next) || *lexer->next == '\v') {
			skip_byte(lexer);
		} else if (is_next(lexer, "/*")) {
			skip_block_comment(lexer);
		} else if (is_next(lexer, "//")) {
			const char *newline = memchr(lexer->next, '\n', (size_t)(lexer->end - lexer->next));
			lexer->next = newline ? newline : lexer->end;
		} else {
			return;
		}
	}
}

static void reject_byte(TsdlLexer *lexer)
{
	const char byte = *lexer->next;
	lexer->met_garbage = !g_ascii_isprint(byte);
	if (lexer->met_garbage)
		ctf_fail(lexer->builder, lexer->line, "unexpected byte 0x%02X", (uint8_t)byte);
	else if (byte == '#')
		ctf_fail(lexer->builder, lexer->line, "unexpected '#': TSDL has no preprocessor");
	else
		ctf_fail(lexer->builder, lexer->line, "unexpected character '%c'", byte);
}

static void read_word(TsdlLexer *lexer, TsdlToken *token)
{
	const char *at = lexer->next;
	while (at < lexer->end && is_word_byte(*at))
		at++;
	token->kind = TSDL_WORD;
	token->text.length = (size_t)(at - lexer->next);
	lexer->next = at;
	if (token->text.length > CTF_MAX_NAME_BYTES)
		ctf_refuse(lexer->builder, token->line, "a name or number is longer than %d bytes",
		           CTF_MAX_NAME_BYTES);
}

/* Steps `*digits` over the prefix that gives the base. */
static unsigned read_base(const char **digits, const char *end)
{
	if (**digits != '0' || end - *digits < 2)
		return 10;
	const char letter = g_ascii_tolower((*digits)[1]);
	if (letter != 'x' && letter != 'b')
		return 8;
	*digits += 2;
	return letter == 'x' ? 16 : 2;
}

static void read_number(TsdlLexer *lexer, TsdlToken *token)
{
	read_word(lexer, token);
	token->kind = TSDL_NUMBER;
	const char *at = token->text.data;
	const char *end = lexer->next;
	while (strchr("uUlL", end[-1]))
		end--;
	const unsigned base = read_base(&at, end);
	bool is_valid = at < end;
	bool overflows = false;
	for (; at < end; at++) {
		const unsigned digit = (unsigned)g_ascii_xdigit_value(*at);
		is_valid &= digit < base;
		overflows |= __builtin_mul_overflow(token->number, base, &token->number);
		overflows |= __builtin_add_overflow(token->number, digit, &token->number);
	}
	if (!is_valid || overflows)
		ctf_fail(lexer->builder, token->line, "'%.*s' %s", (int)token->text.length, token->text.data,
		         is_valid ? "does not fit in 64 bits" : "is not a number");
}

static void read_literal(TsdlLexer *lexer, TsdlToken *token)
{
	const char quote = *lexer->next++;
	token->kind = quote == '"' ? TSDL_QUOTED : TSDL_CHARACTER;
	token->text.data = lexer->next;
	bool is_escaped = false;
	while (lexer->next < lexer->end && *lexer->next != '\0' && (is_escaped || *lexer->next != quote)) {
		is_escaped = !is_escaped && *lexer->next == '\\';
		skip_byte(lexer);
	}
	token->text.length = (size_t)(lexer->next - token->text.data);
	if (lexer->next == lexer->end)
		ctf_fail(lexer->builder, token->line, "the string is never closed");
	else if (*lexer->next == '\0')
		reject_byte(lexer);
	else
		lexer->next++;
}

static void read_symbol(TsdlLexer *lexer, TsdlToken *token)
{
	token->kind = TSDL_SYMBOL;
	if (is_next(lexer, "..."))
		token->text.length = 3;
	else if (is_next(lexer, ":=") || is_next(lexer, "->"))
		token->text.length = 2;
	else if (*lexer->next != '\0' && strchr(";={}[]()<>,.:+-*", *lexer->next))
		token->text.length = 1;
	else
		reject_byte(lexer);
	lexer->next += token->text.length;
}

TsdlToken tsdl_next_token(TsdlLexer *lexer)
{
	if (!ctf_failed(lexer->builder))
		skip_blanks(lexer);
	if (is_next(lexer, "L\"") || is_next(lexer, "L'"))
		lexer->next++;
	const TsdlToken end = { .kind = TSDL_END, .text = { lexer->next, 0 }, .line = lexer->line };
	if (ctf_failed(lexer->builder) || lexer->next == lexer->end)
		return end;

	TsdlToken token = end;
	const char first = *lexer->next;
	if (g_ascii_isdigit(first))
		read_number(lexer, &token);
	else if (is_word_byte(first))
		read_word(lexer, &token);
	else if (first == '"' || first == '\'')
		read_literal(lexer, &token);
	else
		read_symbol(lexer, &token);
	return ctf_failed(lexer->builder) ? end : token;
}

typedef struct {
	unsigned base;
	size_t most_digits;
	uint32_t most_value;
} Digits;

/* Reads as many digits as `digits` allows, and returns how many that was. */
static size_t read_code(const char *at, const char *end, Digits digits, uint32_t *code)
{
	size_t count = 0;
	for (*code = 0; at + count < end && count < digits.most_digits; count++) {
		const unsigned digit = (unsigned)g_ascii_xdigit_value(at[count]);
		if (digit >= digits.base || *code * digits.base + digit > digits.most_value)
			break;
		*code = *code * digits.base + digit;
	}
	return count;
}

/* `at` follows a backslash. Returns the length of the escape there, or 0 if it is not one. */
static size_t append_escape(GString *string, const char *at, const char *end)
{
	static const char letters[] = "abfnrtv\\'\"?";
	static const char meanings[] = "\a\b\f\n\r\t\v\\'\"?";
	const char *letter = strchr(letters, *at);
	if (letter) {
		g_string_append_c(string, meanings[letter - letters]);
		return 1;
	}
	uint32_t code = 0;
	if (*at == 'u' || *at == 'U') {
		const size_t wanted = *at == 'u' ? 4 : 8;
		if (read_code(at + 1, end, (Digits){ 16, wanted, 0x10FFFF }, &code) != wanted)
			return 0;
		g_string_append_unichar(string, code);
		return wanted + 1;
	}
	const size_t prefix = *at == 'x' || *at == 'X' ? 1 : 0;
	const size_t count = read_code(at + prefix, end, (Digits){ prefix ? 16 : 8, 3, UINT8_MAX }, &code);
	if (count == 0)
		return 0;
	g_string_append_c(string, (char)code);
	return prefix + count;
}

void tsdl_append_unescaped(GString *string, TwBytes literal)
{
	const char *end = literal.data + literal.length;
	for (const char *at = literal.data; at < end; at++) {
		/* An unknown escape stays as written: it is most likely a Windows path. */
		const size_t length = *at == '\\' ? append_escape(string, at + 1, end) : 0;
		if (length == 0)
			g_string_append_c(string, *at);
		at += length;
	}
}
