#include "ctf/decode/scalar.h"

#include <math.h>

#include "base/value.h"

enum {
	LEB128_MOST_BYTES = 10,
	REPLACEMENT_CHARACTER = 0xFFFD,
};

CtfFault ctf_read_leb128(const CtfField *field, const CtfWindow *window, CtfBit *bit, uint64_t *value)
{
	*value = 0;
	for (unsigned i = 0; i < LEB128_MOST_BYTES; i++) {
		if (*bit + 8 > window->limit)
			return CTF_FAULT_TRUNCATED;
		const uint8_t byte = *ctf_window_at(window, *bit);
		*bit += 8;
		*value |= (uint64_t)(byte & 0x7F) << 7 * i;
		if (i == LEB128_MOST_BYTES - 1)
			return byte == 0 || byte == (field->type.is_signed ? 0x7F : 1) ? CTF_FAULT_NONE
			                                                               : CTF_FAULT_OVERSIZED_INTEGER;
		if (!(byte & 0x80)) {
			if (field->type.is_signed)
				*value = ctf_sign_extend(*value, 7 * (i + 1));
			break;
		}
	}
	return CTF_FAULT_NONE;
}

static uint32_t code_unit(CtfEncoding encoding, const uint8_t *bytes)
{
	return (uint32_t)ctf_read_bits(bytes, 0, (unsigned)ctf_code_unit_size(encoding) * 8,
	                               encoding == CTF_UTF16_BE || encoding == CTF_UTF32_BE);
}

size_t ctf_text_length(CtfEncoding encoding, const uint8_t *bytes, size_t size)
{
	if (encoding == CTF_UTF8)
		return strnlen((const char *)bytes, size);
	const size_t unit = ctf_code_unit_size(encoding);
	for (size_t length = 0; length + unit <= size; length += unit)
		if (code_unit(encoding, bytes + length) == 0)
			return length;
	return size;
}

/* GLib's converters give up at the first bad code unit; a trace's text is worth having all the same. */
static TwBytes to_utf8(CtfEncoding encoding, const uint8_t *bytes, size_t length, TwFields *owner)
{
	const size_t unit = ctf_code_unit_size(encoding);
	g_autoptr(GString) text = g_string_new(NULL);
	for (size_t at = 0; at < length; at += unit) {
		gunichar character = at + unit <= length ? code_unit(encoding, bytes + at) : REPLACEMENT_CHARACTER;
		const gunichar low = unit == 2 && at + 4 <= length ? code_unit(encoding, bytes + at + 2) : 0;
		if ((character & ~0x3FFU) == 0xD800 && (low & ~0x3FFU) == 0xDC00) {
			character = 0x10000 + ((character & 0x3FF) << 10 | (low & 0x3FF));
			at += unit;
		}
		g_string_append_unichar(text, g_unichar_validate(character) ? character : REPLACEMENT_CHARACTER);
	}
	return tw_fields_keep(owner, tw_bytes_of_string(text));
}

TwValue ctf_bytes_value(const CtfField *field, const uint8_t *bytes, size_t length, TwFields *owner)
{
	if (field->type.kind == TW_FIELD_BLOB)
		return (TwValue){ .kind = TW_VALUE_BLOB, .bytes = { (const char *)bytes, length } };
	if (field->encoding == CTF_UTF8)
		return tw_value_text((TwBytes){ (const char *)bytes, length });
	return tw_value_text(to_utf8(field->encoding, bytes, length, owner));
}

/* Bit `index` of the field's value, counted from the least significant. */
static bool value_bit(const CtfField *field, const CtfWindow *window, CtfBit start, uint32_t index)
{
	const CtfBit bit =
		start + (field->big_endian != field->reversed_bits ? field->type.bits - 1 - index : index);
	return *ctf_window_at(window, bit) >> (field->big_endian ? 7 - bit % 8 : bit % 8) & 1;
}

static TwValue wide_value(const CtfField *field, const CtfWindow *window, CtfBit start, TwFields *owner)
{
	/* One byte more than the bits need, so that an unsigned value never looks negative. */
	char bytes[CTF_MAX_FIELD_BITS / 8 + 2] = { 0 };
	const uint32_t bits = field->type.bits;
	const uint32_t length = bits / 8 + 1;
	const bool negative = field->type.is_signed && value_bit(field, window, start, bits - 1);
	bool any = false;
	for (uint32_t i = 0; i < length * 8; i++) {
		const bool set = i < bits ? value_bit(field, window, start, i) : negative;
		bytes[length - 1 - i / 8] = (char)((uint8_t)bytes[length - 1 - i / 8] | (unsigned)set << i % 8);
		any |= set;
	}
	if (field->type.kind == TW_FIELD_BOOL)
		return ctf_integer_value(field, any);
	return (TwValue){ .kind = TW_VALUE_WIDE, .bytes = tw_fields_keep(owner, (TwBytes){ bytes, length }) };
}

/* An IEEE 754 layout with any number of exponent and fraction bits, as the nearest double. */
static double any_float(const CtfField *field, const CtfWindow *window, CtfBit start)
{
	const uint32_t exponent_bits = MIN(field->exponent_bits, field->type.bits - 1);
	const uint32_t fraction_bits = field->type.bits - 1 - exponent_bits;
	long double fraction = 0;
	bool has_fraction = false;
	for (uint32_t i = 0; i < fraction_bits; i++) {
		const bool set = value_bit(field, window, start, i);
		fraction = (fraction + set) / 2;
		has_fraction |= set;
	}
	/* The bias is taken off the top bit at once, so that an exponent of any width stays small or saturates.
	 */
	double exponent = 0;
	uint32_t ones = 0;
	for (uint32_t i = 0; i < exponent_bits; i++) {
		const bool set = value_bit(field, window, start, field->type.bits - 2 - i);
		exponent = i == 0 ? (double)set - 1 : exponent * 2 + set;
		ones += set;
	}
	const int power = (int)CLAMP(exponent + (ones ? 1 : 2), -100000, 100000);
	double magnitude = (double)ldexpl(fraction + (ones != 0), power);
	if (ones == exponent_bits && ones > 0)
		magnitude = has_fraction ? NAN : INFINITY;
	return value_bit(field, window, start, field->type.bits - 1) ? -magnitude : magnitude;
}

static double float_value(const CtfField *field, const CtfWindow *window, CtfBit bit)
{
	if (field->type.bits == 64 && field->exponent_bits == 11) {
		const union {
			uint64_t bits;
			double real;
		} binary64 = { ctf_read_fixed(field, window, bit) };
		return binary64.real;
	}
	if (field->type.bits == 32 && field->exponent_bits == 8) {
		const union {
			uint32_t bits;
			float real;
		} binary32 = { (uint32_t)ctf_read_fixed(field, window, bit) };
		return binary32.real;
	}
	return any_float(field, window, bit);
}

TwValue ctf_unusual_value(const CtfField *field, const CtfWindow *window, CtfBit bit, TwFields *owner)
{
	if (field->type.kind == TW_FIELD_FLOAT)
		return (TwValue){ .kind = TW_VALUE_FLOAT, .real = float_value(field, window, bit) };
	return wide_value(field, window, bit, owner);
}

size_t ctf_select(const CtfField *field, uint64_t selector)
{
	for (size_t i = 0; i < field->type.child_count; i++) {
		const CtfField *child = ctf_field_child(field, i);
		for (size_t r = 0; r < child->selector_range_count; r++)
			if (tw_value_range_holds(child->selector_ranges[r], selector))
				return i;
	}
	return field->type.child_count;
}
