/* Whatever does not fit 64 bits is worked on as bytes in two's complement, high byte first. */
#include "filter/number.h"

#include <float.h>
#include <math.h>

#include "base/digits.h"
#include "base/text.h"
#include "base/time_parse.h"

enum {
	/* Reading one takes time in the square of its length. */
	MOST_DIGITS = 4096,
	/* Holds the whole part of any double, with its sign. */
	DIGITS_ROOM = DBL_MAX_EXP / 8 + 16,
};

static bool is_negative(const TwValue *value)
{
	if (value->kind == TW_VALUE_WIDE)
		return value->bytes.length > 0 && value->bytes.data[0] & 0x80;
	return value->kind == TW_VALUE_SIGNED && value->signed_int < 0;
}

static size_t width_of(const TwValue *value)
{
	return value->kind == TW_VALUE_WIDE ? value->bytes.length : sizeof(uint64_t);
}

/* Byte 0 is the lowest. The sign goes on for ever. */
static uint8_t byte_of(const TwValue *value, size_t index)
{
	if (index >= width_of(value))
		return is_negative(value) ? 0xff : 0;
	if (value->kind == TW_VALUE_WIDE)
		return (uint8_t)value->bytes.data[value->bytes.length - 1 - index];
	return (uint8_t)(value->unsigned_int >> 8 * index);
}

static TwValue wide_value(const char *data, size_t length)
{
	return (TwValue){ .kind = TW_VALUE_WIDE, .bytes = { data, length } };
}

static TwValue narrowed(TwValue wide)
{
	const bool negative = is_negative(&wide);
	uint64_t low = 0;
	for (size_t i = 0; i < sizeof low; i++)
		low |= (uint64_t)byte_of(&wide, i) << 8 * i;
	for (size_t i = sizeof low; i < wide.bytes.length; i++)
		if (byte_of(&wide, i) != (negative ? 0xff : 0))
			return wide;
	if (negative)
		return (int64_t)low < 0 ? tw_value_signed((int64_t)low) : wide;
	return tw_value_unsigned(low);
}

static int scan_base(const char **at)
{
	if ((*at)[0] != '0' || (*at)[1] == '\0')
		return 10;
	const char letter = g_ascii_tolower((*at)[1]);
	*at += letter == 'x' || letter == 'b' || letter == 'o' ? 2 : 1;
	if (letter == 'x')
		return 16;
	return letter == 'b' ? 2 : 8;
}

static bool parse_integer(const char *at, GString *storage, TwValue *value)
{
	const int sign = *at == '-' ? -1 : 1;
	at += *at == '-' || *at == '+';
	const int base = scan_base(&at);
	g_string_set_size(storage, strlen(at) / 2 + 2);
	memset(storage->str, 0, storage->len);
	bool has_digits = false;
	for (; *at != '\0'; at++) {
		if (*at == '_' && has_digits)
			continue;
		const int digit = g_ascii_xdigit_value(*at);
		if (digit < 0 || digit >= base)
			return false;
		has_digits = true;
		int carry = sign * digit;
		for (size_t i = storage->len; i-- > 0;) {
			const int sum = (uint8_t)storage->str[i] * base + carry;
			storage->str[i] = (char)(uint8_t)sum;
			carry = (sum - (uint8_t)sum) / 256;
		}
	}
	*value = narrowed(wide_value(storage->str, storage->len));
	return has_digits;
}

bool expr_number_parse(const char *text, GString *storage, TwValue *value, GError **error)
{
	if (strlen(text) > MOST_DIGITS)
		return tw_fail(error, TW_ERROR_USAGE, "a number may have at most %d digits", MOST_DIGITS);
	if (parse_integer(text, storage, value))
		return true;
	if (text[strspn(text, "+-" G_CSET_DIGITS)] == '\0')
		return tw_fail(error, TW_ERROR_USAGE, "'%s' begins with 0, so it is octal and cannot hold 8 or 9",
		               text);

	char *end = NULL;
	*value = (TwValue){ .kind = TW_VALUE_FLOAT, .real = g_ascii_strtod(text, &end) };
	if (*end == '\0')
		return !isinf(value->real) || strstr(text, "inf") ||
		       tw_fail(error, TW_ERROR_USAGE, "'%s' is too large for a floating-point number", text);
	if (strpbrk(text, ":%"))
		return tw_fail(error, TW_ERROR_USAGE, "'%s' is not a number; compare it with time, or quote it",
		               text);
	*value = tw_value_signed(0);
	if (*end == 'x' || *end == 'X' || *end == '.' || strchr(text, 'x'))
		return tw_fail(error, TW_ERROR_USAGE, "'%s' is not a number; if it is text, quote it", text);
	return tw_duration_from_string(text, &value->signed_int, error);
}

static ExprOrder order_from(bool is_below, bool is_above)
{
	if (is_below)
		return EXPR_BELOW;
	return is_above ? EXPR_ABOVE : EXPR_SAME;
}

static ExprOrder order_integers(const TwValue *a, const TwValue *b)
{
	if (is_negative(a) != is_negative(b))
		return is_negative(a) ? EXPR_BELOW : EXPR_ABOVE;
	if (a->kind != TW_VALUE_WIDE && b->kind != TW_VALUE_WIDE)
		return order_from(a->unsigned_int < b->unsigned_int, b->unsigned_int < a->unsigned_int);
	for (size_t i = MAX(width_of(a), width_of(b)); i-- > 0;)
		if (byte_of(a, i) != byte_of(b, i))
			return byte_of(a, i) < byte_of(b, i) ? EXPR_BELOW : EXPR_ABOVE;
	return EXPR_SAME;
}

static ExprOrder order_floats(double a, double b)
{
	if (isnan(a) || isnan(b))
		return isnan(a) && isnan(b) ? EXPR_SAME : EXPR_DIFFERENT;
	return order_from(a < b, b < a);
}

static TwValue integer_from(double whole, char room[DIGITS_ROOM])
{
	if (fabs(whole) < 0x1p63)
		return tw_value_signed((int64_t)whole);
	int exponent = 0;
	frexp(whole, &exponent);
	const int zero_bytes = (exponent - DBL_MANT_DIG) / 8;
	const TwValue top = tw_value_signed((int64_t)ldexp(whole, -8 * zero_bytes));
	const size_t length = sizeof(int64_t) + (size_t)zero_bytes;
	memset(room, 0, length);
	for (size_t i = 0; i < sizeof(int64_t); i++)
		room[sizeof(int64_t) - 1 - i] = (char)byte_of(&top, i);
	return wide_value(room, length);
}

static ExprOrder order_integer_and_float(const TwValue *integer, double real)
{
	if (!isfinite(real))
		return order_floats(0, real);
	char room[DIGITS_ROOM];
	const TwValue whole = integer_from(trunc(real), room);
	const ExprOrder order = order_integers(integer, &whole);
	return order == EXPR_SAME ? order_floats(trunc(real), real) : order;
}

ExprOrder expr_number_order(const TwValue *a, const TwValue *b)
{
	if (b->kind == TW_VALUE_FLOAT)
		return a->kind == TW_VALUE_FLOAT ? order_floats(a->real, b->real)
		                                 : order_integer_and_float(a, b->real);
	if (a->kind != TW_VALUE_FLOAT)
		return order_integers(a, b);
	const ExprOrder mirrored = order_integer_and_float(b, a->real);
	return mirrored == EXPR_DIFFERENT ? mirrored : order_from(mirrored == EXPR_ABOVE, mirrored == EXPR_BELOW);
}

TwValue expr_number_mask(const TwValue *a, const TwValue *b, GString *storage)
{
	if (!expr_is_integral(a) || !expr_is_integral(b))
		return (TwValue){ .kind = TW_VALUE_NONE };
	if (a->kind != TW_VALUE_WIDE && b->kind != TW_VALUE_WIDE) {
		const uint64_t bits = a->unsigned_int & b->unsigned_int;
		return is_negative(a) && is_negative(b) ? tw_value_signed((int64_t)bits) : tw_value_unsigned(bits);
	}
	g_string_set_size(storage, MAX(width_of(a), width_of(b)) + 1);
	for (size_t i = 0; i < storage->len; i++)
		storage->str[storage->len - 1 - i] = (char)(byte_of(a, i) & byte_of(b, i));
	return narrowed(wide_value(storage->str, storage->len));
}

static void append_float(GString *text, double real)
{
	static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
	char digits[G_ASCII_DTOSTR_BUF_SIZE] = "nan";
	for (size_t i = 0; i < G_N_ELEMENTS(formats) && !isnan(real); i++)
		if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, formats[i], real), NULL) == real)
			break;
	g_string_append(text, digits);
	/* Without a point, rounded digits would be read as an exact integer. */
	if (!strpbrk(digits, ".en"))
		g_string_append(text, ".0");
}

static void append_magnitude(GString *text, uint64_t magnitude, unsigned base)
{
	char digits[TW_DIGITS_ROOM];
	const char *end = base == 16 ? tw_put_hexadecimal(digits, magnitude) : tw_put_decimal(digits, magnitude);
	g_string_append_len(text, digits, end - digits);
}

void expr_number_append(GString *text, const TwValue *value, unsigned base)
{
	if (value->kind == TW_VALUE_FLOAT) {
		append_float(text, value->real);
		return;
	}
	if (value->kind == TW_VALUE_BOOL) {
		g_string_append(text, value->unsigned_int ? "true" : "false");
		return;
	}
	const size_t after_sign = text->len + is_negative(value);
	if (value->kind == TW_VALUE_WIDE)
		tw_wide_append(text, value->bytes, base == 16 ? 16 : 10);
	else if (is_negative(value))
		append_magnitude(g_string_append_c(text, '-'), -value->unsigned_int, base);
	else
		append_magnitude(text, value->unsigned_int, base);
	if (base == 16)
		g_string_insert(text, (gssize)after_sign, "0x");
}
