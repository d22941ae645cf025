/* `integer { ... }`, `floating_point { ... }` and `string { ... }`. */
#include "ctf/metadata/tsdl/parser.h"

/* False at the closing brace, which it reads, or after a fault. */
static bool next_attribute(TsdlParser *parser, TsdlAttribute *attribute)
{
	if (!tsdl_has_statement(parser)) {
		tsdl_advance(parser);
		return false;
	}
	attribute->key = tsdl_parse_key(parser);
	return tsdl_parse_assignment(parser, attribute);
}

static uint32_t read_bit_count(TsdlParser *parser, const TsdlAttribute *attribute)
{
	const uint64_t bits = tsdl_unsigned(parser, attribute);
	if (bits == 0)
		ctf_fail(parser->builder, attribute->value.line, "'%s' must be at least 1", attribute->key);
	return (uint32_t)MIN(bits, CTF_MAX_FIELD_BITS + 1);
}

static uint8_t read_base(TsdlParser *parser, const TsdlAttribute *attribute)
{
	static const struct {
		uint8_t base;
		const char *names;
	} bases[] = {
		{ 10, "decimal dec d i u 10" },
		{ 16, "hexadecimal hex x p 16" },
		{ 8, "octal oct o 8" },
		{ 2, "binary bin b 2" },
	};
	const TsdlValue *value = &attribute->value;
	for (size_t i = 0; i < G_N_ELEMENTS(bases); i++)
		if ((value->magnitude == bases[i].base && !value->is_negative) ||
		    tsdl_is_one_of(parser, attribute, bases[i].names))
			return bases[i].base;
	ctf_violation(parser->builder, value->line, "'base' must be 2, 8, 10, 16 or a name for one; 10 is used");
	return 10;
}

static bool is_text_encoding(TsdlParser *parser, const TsdlAttribute *attribute)
{
	if (tsdl_is_one_of(parser, attribute, "none"))
		return false;
	if (tsdl_is_one_of(parser, attribute, "UTF8 ASCII UTF-8"))
		return true;
	ctf_violation(parser->builder, attribute->value.line, "'encoding' must be none, UTF8 or ASCII");
	return false;
}

static const char *read_clock_name(TsdlParser *parser, const TsdlAttribute *attribute)
{
	const char *text = attribute->value.text;
	const size_t length = strlen(text);
	const size_t affixes = strlen("clock.") + strlen(".value");
	if (length > affixes && length <= CTF_MAX_NAME_BYTES && g_str_has_prefix(text, "clock.") &&
	    g_str_has_suffix(text, ".value"))
		return ctf_arena_text(parser->document->arena,
		                      (TwBytes){ text + strlen("clock."), length - affixes });
	ctf_violation(parser->builder, attribute->value.line, "'map' must be clock.NAME.value; it is ignored");
	return NULL;
}

/* The attributes that integers and floats share. */
static void set_layout_attribute(TsdlParser *parser, TsdlType *type, const TsdlAttribute *attribute)
{
	if (tsdl_key_is(attribute, "align"))
		type->alignment = tsdl_alignment(parser, attribute);
	else if (tsdl_key_is(attribute, "byte_order"))
		type->byte_order = tsdl_byte_order(parser, attribute);
	else
		tsdl_ignore_attribute(parser, attribute);
}

static TsdlType *complete_layout(TsdlParser *parser, TsdlType *type)
{
	if (type->bits > CTF_MAX_FIELD_BITS)
		ctf_refuse(parser->builder, type->line, "a number may have at most %d bits", CTF_MAX_FIELD_BITS);
	if (type->alignment == 0)
		type->alignment = type->bits % 8 == 0 ? 8 : 1;
	return type;
}

TsdlType *tsdl_parse_integer(TsdlParser *parser)
{
	TsdlType *type = tsdl_new_type(parser, TSDL_INTEGER);
	type->base = 10;
	tsdl_expect(parser, "{");
	for (TsdlAttribute attribute; next_attribute(parser, &attribute);) {
		if (tsdl_key_is(&attribute, "size"))
			type->bits = read_bit_count(parser, &attribute);
		else if (tsdl_key_is(&attribute, "signed"))
			type->is_signed = tsdl_boolean(parser, &attribute);
		else if (tsdl_key_is(&attribute, "base"))
			type->base = read_base(parser, &attribute);
		else if (tsdl_key_is(&attribute, "encoding"))
			type->is_character = is_text_encoding(parser, &attribute);
		else if (tsdl_key_is(&attribute, "map"))
			type->clock_name = read_clock_name(parser, &attribute);
		else
			set_layout_attribute(parser, type, &attribute);
	}
	if (type->bits == 0)
		ctf_fail(parser->builder, type->line, "the integer has no 'size'");
	return complete_layout(parser, type);
}

TsdlType *tsdl_parse_float(TsdlParser *parser)
{
	TsdlType *type = tsdl_new_type(parser, TSDL_FLOAT);
	uint32_t mantissa_digits = 0;
	tsdl_expect(parser, "{");
	for (TsdlAttribute attribute; next_attribute(parser, &attribute);) {
		if (tsdl_key_is(&attribute, "exp_dig"))
			type->exponent_bits = read_bit_count(parser, &attribute);
		else if (tsdl_key_is(&attribute, "mant_dig"))
			mantissa_digits = read_bit_count(parser, &attribute);
		else
			set_layout_attribute(parser, type, &attribute);
	}
	if (type->exponent_bits == 0 || mantissa_digits == 0)
		ctf_fail(parser->builder, type->line, "a floating_point needs both 'exp_dig' and 'mant_dig'");
	/* The mantissa's first digit is not stored, which leaves a bit for the sign. */
	type->bits = type->exponent_bits + mantissa_digits;
	return complete_layout(parser, type);
}

TsdlType *tsdl_parse_string(TsdlParser *parser)
{
	TsdlType *type = tsdl_new_type(parser, TSDL_STRING);
	type->alignment = 8;
	if (!tsdl_accept(parser, "{"))
		return type;
	for (TsdlAttribute attribute; next_attribute(parser, &attribute);) {
		if (tsdl_key_is(&attribute, "encoding"))
			type->is_character = is_text_encoding(parser, &attribute);
		else
			tsdl_ignore_attribute(parser, &attribute);
	}
	return type;
}
