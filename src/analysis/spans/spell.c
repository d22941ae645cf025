/* Numbers are spelled as the trace's own readers would expect them. */
#include "analysis/spans/spell.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/value.h"
#include "provider/linux/numbers.h"

static const char *spell_number(TwValue number, bool is_hexadecimal, char *text)
{
	if (is_hexadecimal)
		snprintf(text, TW_SPAN_TEXT_SIZE, "0x%" PRIx64, number.unsigned_int);
	else if (number.kind == TW_VALUE_SIGNED)
		snprintf(text, TW_SPAN_TEXT_SIZE, "%" PRId64, number.signed_int);
	else
		snprintf(text, TW_SPAN_TEXT_SIZE, "%" PRIu64, number.unsigned_int);
	return text;
}

const char *tw_span_spell_name(const TwOpenSpan *span, char text[static TW_SPAN_TEXT_SIZE])
{
	const TwEdge *edge = span->edge;
	if (span->symbol)
		return span->symbol;
	if (span->name[0])
		return span->name;
	if (!edge->name_field || edge->name_field->type->kind != TW_FIELD_INTEGER)
		return edge->name ? edge->name : edge->kind->name;
	if (edge->naming == TW_NAMING_SOFTIRQ && tw_linux_softirq_name(span->number))
		return tw_linux_softirq_name(span->number);
	return spell_number(tw_value_signed((int64_t)span->number), edge->naming == TW_NAMING_ADDRESS, text);
}

static const char *spell_bytes(TwBytes bytes, char *text)
{
	text[0] = '\0';
	for (size_t i = 0; i < bytes.length && 2 * i + 2 < TW_SPAN_TEXT_SIZE; i++)
		snprintf(text + 2 * i, 3, "%02x", (uint8_t)bytes.data[i]);
	return text;
}

const char *tw_span_spell_id(const TwReading *id, char text[static TW_SPAN_TEXT_SIZE])
{
	switch (id->value.kind) {
	case TW_VALUE_NONE:
		return NULL;
	case TW_VALUE_STRING:
		tw_span_copy_text(id->value.bytes, text, TW_SPAN_TEXT_SIZE);
		return text;
	case TW_VALUE_BLOB:
	case TW_VALUE_WIDE:
		return spell_bytes(id->value.bytes, text);
	case TW_VALUE_FLOAT:
		return g_ascii_dtostr(text, TW_SPAN_TEXT_SIZE, id->value.real);
	default:
		return spell_number(id->value, id->type && id->type->base == 16, text);
	}
}
