/* From text with placeholders to terms. What is not ours in a placeholder is left to the filter language. */
#include "base/text.h"
#include "base/value.h"
#include "filter/expression.h"
#include "provider/rules/term.h"

#define DEEPEST 32
#define STATE_CALL "state("

typedef struct {
	Terms *terms;
	const TwYaml *place;
	const char *text;
	const char *at;
	unsigned depth;
	GError **error;
} Parser;

static const char *const function_names[] = { "state", "hex", "duration", "number", "symbol", NULL };
static const TermKind function_kinds[] = { TERM_KEY, TERM_HEX, TERM_DURATION, TERM_NUMBER, TERM_SYMBOL };

static Term *parse_choice(Parser *parser, char closing);

static Term *fail(const Parser *parser, const char *cause)
{
	tw_yaml_fail(parser->place, parser->error, "in '%.120s': %s", parser->text, cause);
	return NULL;
}

static void skip_spaces(Parser *parser)
{
	while (g_ascii_isspace(*parser->at))
		parser->at++;
}

static bool accept(Parser *parser, char character)
{
	skip_spaces(parser);
	const bool is_there = *parser->at == character;
	parser->at += is_there;
	return is_there;
}

static bool is_quote(char character)
{
	return character == '"' || character == '\'';
}

static bool is_in_word(char character)
{
	return g_ascii_isalnum(character) || character == '_';
}

static Term *only_part_or_whole(Term *term)
{
	return term->parts->len == 1 ? term->parts->pdata[0] : term;
}

static Term *take_constant(const Parser *parser, GString *text)
{
	Term *term = terms_add(parser->terms, TERM_CONSTANT, parser->place);
	term->text = g_strdup(text->str);
	term->value = tw_value_string(term->text);
	g_string_truncate(text, 0);
	return term;
}

/* Up to one of `stops`, or the end. */
static Term *parse_text(Parser *parser, const char *stops)
{
	Term *whole = terms_add(parser->terms, TERM_TEXT, parser->place);
	g_autoptr(GString) plain = g_string_new(NULL);
	while (!strchr(stops, *parser->at)) {
		const char character = *parser->at++;
		const bool is_brace = character == '{' || character == '}';
		if (!is_brace || *parser->at == character) {
			g_string_append_c(plain, character);
			parser->at += is_brace;
			continue;
		}
		if (character == '}')
			return fail(parser, parser->depth > 0 ? "a ')' is missing"
			                                      : "a '}' closes nothing; for a plain brace write }}");
		if (plain->len > 0)
			g_ptr_array_add(whole->parts, take_constant(parser, plain));
		Term *placeholder = parse_choice(parser, '}');
		if (!placeholder)
			return NULL;
		g_ptr_array_add(whole->parts, placeholder);
	}
	if (plain->len > 0 || whole->parts->len == 0)
		g_ptr_array_add(whole->parts, take_constant(parser, plain));
	return only_part_or_whole(whole);
}

/* `closing` is left unread. */
static Term *parse_key(Parser *parser, char closing)
{
	Term *key = terms_add(parser->terms, TERM_KEY, parser->place);
	for (;; parser->at++) {
		Term *part = parse_text(parser, (const char[]){ '/', closing, '\0' });
		if (!part)
			return NULL;
		if (part->kind == TERM_CONSTANT && !*part->text)
			return fail(parser, "a key cannot be empty, or have nothing before or after a '/'");
		if (part->kind == TERM_CONSTANT && strchr(part->text, '*'))
			return fail(parser, "a key in a rule has no wildcards; use a placeholder, such as {tid}");
		if (key->parts->len == TERM_MOST_KEY_PARTS)
			return fail(parser, "a key can have at most " G_STRINGIFY(TERM_MOST_KEY_PARTS) " parts");
		g_ptr_array_add(key->parts, part);
		if (*parser->at != '/')
			return key;
	}
}

/* What follows "state(". Filters have the key in quotes, so those are allowed. */
static Term *parse_state(Parser *parser)
{
	skip_spaces(parser);
	const char quote = *parser->at;
	parser->at += is_quote(quote);
	Term *key = parse_key(parser, (char)(is_quote(quote) ? quote : ')'));
	if (key && is_quote(quote) && !accept(parser, quote))
		return fail(parser, "a quote is not closed");
	return !key || accept(parser, ')') ? key : fail(parser, "a ')' is missing");
}

static void copy_string(Parser *parser, GString *text)
{
	const char *begin = parser->at++;
	while (*parser->at && *parser->at != *begin)
		parser->at += parser->at[0] == '\\' && parser->at[1] ? 2 : 1;
	parser->at += *parser->at != '\0';
	g_string_append_len(text, begin, parser->at - begin);
}

static bool ends_expression(const Parser *parser, unsigned open_parentheses)
{
	const char *at = parser->at;
	if (!*at || parser->depth == 0)
		return !*at;
	return *at == '}' ||
	       (open_parentheses == 0 && (*at == ')' || (at[0] == '|' && at[1] != '|' && at[-1] != '|')));
}

static bool accept_state_call(Parser *parser)
{
	if (!g_str_has_prefix(parser->at, "state") || (parser->at > parser->text && is_in_word(parser->at[-1])))
		return false;
	Parser ahead = *parser;
	ahead.at += strlen("state");
	if (!accept(&ahead, '('))
		return false;
	parser->at = ahead.at;
	return true;
}

static Term *parse_expression(Parser *parser)
{
	Term *term = terms_add(parser->terms, TERM_EXPRESSION, parser->place);
	g_autoptr(GString) text = g_string_new(NULL);
	for (unsigned open = 0; !ends_expression(parser, open);) {
		if (is_quote(*parser->at)) {
			copy_string(parser, text);
		} else if (accept_state_call(parser)) {
			Term *key = parse_state(parser);
			if (!key)
				return NULL;
			g_string_append_printf(text, STATE_CALL "\"%u\")", term->parts->len);
			g_ptr_array_add(term->parts, key);
		} else if (*parser->at == '{') {
			return fail(parser, "braces are not needed here; write a field's name bare");
		} else {
			open += (unsigned)((*parser->at == '(') - (*parser->at == ')'));
			g_string_append_c(text, *parser->at++);
		}
	}
	term->text = g_strstrip(g_strdup(text->str));
	if (g_str_equal(term->text, STATE_CALL "\"0\")") && term->parts->len == 1)
		return term->parts->pdata[0];
	g_autofree char *fault = tw_expression_find_syntax_fault(term->text);
	return fault ? fail(parser, fault) : term;
}

static Term *parse_call(Parser *parser)
{
	skip_spaces(parser);
	size_t length = 0;
	while (is_in_word(parser->at[length]))
		length++;
	g_autofree char *name = g_strndup(parser->at, length);
	if (length == 0 || parser->at[length] != '(' || g_str_equal(name, "not") || g_str_equal(name, "state"))
		return parse_expression(parser);
	for (size_t i = 0; function_names[i]; i++) {
		if (!g_str_equal(name, function_names[i]))
			continue;
		parser->at += length + 1;
		Term *call = terms_add(parser->terms, function_kinds[i], parser->place);
		Term *argument = parse_choice(parser, ')');
		g_ptr_array_add(call->parts, argument);
		return argument ? call : NULL;
	}
	tw_yaml_fail_unknown(parser->place, "function", name, function_names, parser->error);
	return NULL;
}

static Term *parse_choice(Parser *parser, char closing)
{
	if (++parser->depth > DEEPEST)
		return fail(parser, "placeholders are nested too deeply");
	Term *choice = terms_add(parser->terms, TERM_FIRST, parser->place);
	do {
		Term *option = parse_call(parser);
		if (!option)
			return NULL;
		g_ptr_array_add(choice->parts, option);
	} while (accept(parser, '|'));
	if (!accept(parser, closing))
		return fail(parser, closing == '}' ? "a '}' is missing" : "a ')' is missing");
	parser->depth--;
	return only_part_or_whole(choice);
}

/* Only what reads back as it was written, so that 007 and 1.10 stay text. */
static void make_number_if_it_is_one(Term *constant)
{
	char again[G_ASCII_DTOSTR_BUF_SIZE];
	const gint64 whole = g_ascii_strtoll(constant->text, NULL, 10);
	g_snprintf(again, sizeof again, "%" G_GINT64_FORMAT, whole);
	const double real = g_ascii_strtod(constant->text, NULL);
	if (g_str_equal(again, constant->text))
		constant->value = tw_value_signed(whole);
	else if (g_regex_match_simple("^-?(0|[1-9][0-9]*)\\.([0-9]*[1-9]|0)$", constant->text, 0, 0))
		constant->value = (TwValue){ .kind = TW_VALUE_FLOAT, .real = real };
}

static Term *parse_whole_key(Parser *parser)
{
	return parse_key(parser, '\0');
}

static Term *parse_whole_value(Parser *parser)
{
	Term *value = parse_text(parser, "");
	if (value && value->kind == TERM_CONSTANT)
		make_number_if_it_is_one(value);
	return value;
}

static const Term *parse(Terms *terms, const TwYaml *place, const char *text, Term *(*rule)(Parser *),
                         GError **error)
{
	g_autofree char *expanded = terms_expand(terms, place, text, error);
	return expanded ? rule(&(Parser){ terms, place, expanded, expanded, 0, error }) : NULL;
}

const Term *terms_parse_key(Terms *terms, const TwYaml *place, const char *text, GError **error)
{
	return parse(terms, place, text, parse_whole_key, error);
}

const Term *terms_parse_value(Terms *terms, const TwYaml *place, const char *text, GError **error)
{
	return parse(terms, place, text, parse_whole_value, error);
}

const Term *terms_parse_condition(Terms *terms, const TwYaml *place, const char *text, GError **error)
{
	return parse(terms, place, text, parse_expression, error);
}
