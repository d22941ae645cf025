/* Reading `key = value;`, and making sense of the value. */
#include "ctf/metadata/tsdl/parser.h"

#include <inttypes.h>

bool tsdl_has_statement(TsdlParser *parser)
{
	while (tsdl_at(parser, ";"))
		tsdl_advance(parser);
	if (parser->token.kind == TSDL_END)
		tsdl_fail_expecting_symbol(parser, "}");
	return !ctf_failed(parser->builder) && !tsdl_at(parser, "}");
}

static const char *parse_dotted_name(TsdlParser *parser, GString *name)
{
	g_string_truncate(name, 0);
	while (parser->token.kind == TSDL_WORD) {
		g_string_append_len(name, parser->token.text.data, (gssize)parser->token.text.length);
		if (name->len > CTF_MAX_NAME_BYTES)
			ctf_refuse(parser->builder, parser->token.line, "a name is longer than %d bytes",
			           CTF_MAX_NAME_BYTES);
		tsdl_advance(parser);
		if (!tsdl_accept(parser, ".") && !tsdl_accept(parser, "->"))
			return name->str;
		g_string_append_c(name, '.');
	}
	tsdl_fail_expecting(parser, "a name");
	return name->str;
}

const char *tsdl_parse_key(TsdlParser *parser)
{
	return parse_dotted_name(parser, parser->key);
}

static const char *parse_literal(TsdlParser *parser)
{
	g_string_truncate(parser->value, 0);
	for (;;) {
		tsdl_append_unescaped(parser->value, parser->token.text);
		tsdl_advance(parser);
		if (parser->token.kind != TSDL_QUOTED)
			return parser->value->str;
		ctf_violation(parser->builder, parser->token.line,
		              "TSDL does not join strings that follow each other");
	}
}

static void parse_operand(TsdlParser *parser, TsdlValue *value)
{
	switch (parser->token.kind) {
	case TSDL_NUMBER:
		value->magnitude = parser->token.number;
		tsdl_advance(parser);
		break;
	case TSDL_CHARACTER:
		value->magnitude = (uint8_t)parse_literal(parser)[0];
		break;
	case TSDL_QUOTED:
		value->kind = TSDL_VALUE_STRING;
		value->text = parse_literal(parser);
		break;
	case TSDL_WORD:
		value->kind = TSDL_VALUE_NAME;
		value->text = parse_dotted_name(parser, parser->value);
		break;
	default:
		tsdl_fail_expecting(parser, "a value");
	}
}

TsdlValue tsdl_parse_value(TsdlParser *parser)
{
	TsdlValue value = { .kind = TSDL_VALUE_NUMBER, .text = "", .line = parser->token.line };
	size_t parentheses = 0;
	while (parser->token.kind == TSDL_SYMBOL) {
		if (tsdl_accept(parser, "("))
			parentheses++;
		else if (tsdl_accept(parser, "-"))
			value.is_negative = !value.is_negative;
		else if (!tsdl_accept(parser, "+"))
			break;
	}
	parse_operand(parser, &value);
	if (value.is_negative && value.kind != TSDL_VALUE_NUMBER)
		ctf_fail(parser->builder, value.line, "only a number can have a minus sign");
	value.is_negative &= value.magnitude != 0;
	for (; parentheses > 0 && !ctf_failed(parser->builder); parentheses--)
		tsdl_expect(parser, ")");
	return value;
}

/* Drafts wrote UUIDs without quotes, which would not even make tokens. */
static bool is_at_bare_uuid(const TsdlParser *parser)
{
	const char *at = parser->lexer.next;
	while (at < parser->lexer.end && g_ascii_isspace(*at))
		at++;
	return parser->lexer.end - at > 8 && g_ascii_isxdigit(at[0]) && at[8] == '-';
}

bool tsdl_parse_assignment(TsdlParser *parser, TsdlAttribute *attribute)
{
	if (tsdl_key_is(attribute, "uuid") && is_at_bare_uuid(parser))
		ctf_refuse(parser->builder, parser->token.line, "a UUID without quotes is " TSDL_DRAFT_SYNTAX);
	tsdl_expect(parser, "=");
	attribute->value = tsdl_parse_value(parser);
	if (tsdl_at(parser, "}"))
		ctf_violation(parser->builder, attribute->value.line, "';' is missing after '%s'", attribute->key);
	else
		tsdl_expect(parser, ";");
	return !ctf_failed(parser->builder);
}

static void check_unquoted(TsdlParser *parser, const TsdlAttribute *attribute)
{
	if (attribute->value.kind == TSDL_VALUE_STRING)
		ctf_violation(parser->builder, attribute->value.line, "the value of '%s' must not be in quotes",
		              attribute->key);
}

static uint64_t magnitude_of(TsdlParser *parser, const TsdlAttribute *attribute)
{
	const TsdlValue *value = &attribute->value;
	guint64 magnitude = value->magnitude;
	if (value->kind != TSDL_VALUE_NUMBER &&
	    !g_ascii_string_to_unsigned(value->text, 10, 0, UINT64_MAX, &magnitude, NULL))
		ctf_fail(parser->builder, value->line, "'%s' must be a number, not '%.40s'", attribute->key,
		         value->text);
	check_unquoted(parser, attribute);
	return magnitude;
}

uint64_t tsdl_unsigned(TsdlParser *parser, const TsdlAttribute *attribute)
{
	if (attribute->value.is_negative)
		ctf_fail(parser->builder, attribute->value.line, "'%s' must not be negative", attribute->key);
	return magnitude_of(parser, attribute);
}

int64_t tsdl_signed(TsdlParser *parser, const TsdlAttribute *attribute)
{
	const bool is_negative = attribute->value.is_negative;
	const uint64_t magnitude = magnitude_of(parser, attribute);
	if (magnitude > (uint64_t)INT64_MAX + is_negative)
		ctf_fail(parser->builder, attribute->value.line, "'%s' does not fit in a signed 64-bit integer",
		         attribute->key);
	return (int64_t)(is_negative ? -magnitude : magnitude);
}

bool tsdl_is_one_of(TsdlParser *parser, const TsdlAttribute *attribute, const char *choices)
{
	const char *text = attribute->value.text;
	const size_t length = strlen(text);
	for (const char *choice = choices; *choice;) {
		const char *end = strchrnul(choice, ' ');
		if ((size_t)(end - choice) == length && g_ascii_strncasecmp(choice, text, length) == 0) {
			check_unquoted(parser, attribute);
			return true;
		}
		choice = *end ? end + 1 : end;
	}
	return false;
}

bool tsdl_boolean(TsdlParser *parser, const TsdlAttribute *attribute)
{
	const TsdlValue *value = &attribute->value;
	if (value->kind == TSDL_VALUE_NUMBER && value->magnitude <= 1 && !value->is_negative)
		return value->magnitude == 1;
	if (tsdl_is_one_of(parser, attribute, "true 1"))
		return true;
	if (!tsdl_is_one_of(parser, attribute, "false 0"))
		ctf_fail(parser->builder, value->line, "'%s' must be true, false, 1 or 0", attribute->key);
	return false;
}

uint32_t tsdl_alignment(TsdlParser *parser, const TsdlAttribute *attribute)
{
	const uint64_t bits = tsdl_unsigned(parser, attribute);
	const CtfLine line = attribute->value.line;
	if (bits == 0 || (bits & (bits - 1)) != 0)
		ctf_fail(parser->builder, line, "an alignment must be a power of two, not %" PRIu64, bits);
	else if (bits > CTF_MAX_ALIGNMENT)
		ctf_refuse(parser->builder, line, "an alignment may be at most %" PRIu32 " bits", CTF_MAX_ALIGNMENT);
	return (uint32_t)bits;
}

CtfByteOrder tsdl_byte_order(TsdlParser *parser, const TsdlAttribute *attribute)
{
	if (tsdl_is_one_of(parser, attribute, "le"))
		return CTF_ORDER_LITTLE;
	if (tsdl_is_one_of(parser, attribute, "be network"))
		return CTF_ORDER_BIG;
	if (!tsdl_is_one_of(parser, attribute, "native"))
		ctf_fail(parser->builder, attribute->value.line, "'byte_order' must be le, be, network or native");
	return CTF_ORDER_UNKNOWN;
}

const char *tsdl_text(TsdlParser *parser, const TsdlAttribute *attribute)
{
	const TsdlValue *value = &attribute->value;
	if (value->kind != TSDL_VALUE_NUMBER)
		return tsdl_keep(parser, value->text);
	ctf_violation(parser->builder, value->line, "'%s' must be a string, not a number", attribute->key);
	return ctf_arena_printf(parser->builder->metadata->arena, "%s%" PRIu64, value->is_negative ? "-" : "",
	                        value->magnitude);
}

void tsdl_ignore_attribute(TsdlParser *parser, const TsdlAttribute *attribute)
{
	ctf_remark(parser->builder, attribute->value.line, "unknown attribute '%s' is ignored", attribute->key);
}
