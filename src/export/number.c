#include "export/number.h"

#include <float.h>
#include <math.h>

#include "base/value.h"

static unsigned bit_count(uint64_t number)
{
	return 64 - (unsigned)__builtin_clzll(number | 1);
}

static void write_zeros(TwOutput *output, unsigned digit_count, unsigned width)
{
	for (; digit_count < width; digit_count++)
		tw_output_char(output, '0');
}

void tw_output_padded(TwOutput *output, uint64_t number, unsigned width)
{
	char digits[TW_DIGITS_ROOM];
	const unsigned count = (unsigned)(tw_put_decimal(digits, number) - digits);
	write_zeros(output, count, width);
	tw_output_bytes(output, (TwBytes){ digits, count });
}

void tw_output_digits(TwOutput *output, uint64_t number, unsigned digit_bits, unsigned width)
{
	if (digit_bits == 4) {
		write_zeros(output, (bit_count(number) + 3) / 4, width);
		output->next = tw_put_hexadecimal(tw_output_reserve(output, TW_DIGITS_ROOM), number);
		return;
	}
	unsigned count = MAX((bit_count(number) + digit_bits - 1) / digit_bits, width);
	char *digits = tw_output_reserve(output, count);
	output->next = digits + count;
	for (; count > 0; number >>= digit_bits)
		digits[--count] = (char)('0' + (number & ((1U << digit_bits) - 1)));
}

void tw_output_hex_byte(TwOutput *output, uint8_t byte)
{
	static const char digits[] = "0123456789abcdef";
	tw_output_char(output, digits[byte >> 4]);
	tw_output_char(output, digits[byte & 0xF]);
}

void tw_output_wide(TwOutput *output, TwBytes wide)
{
	g_autoptr(GString) text = g_string_new(NULL);
	tw_wide_append(text, wide, 10);
	tw_output_string(output, text->str);
}

/* `digits` / 10^`decimals`, with no zeros at the end of the fraction. */
static void write_fixed(TwOutput *output, uint64_t digits, unsigned decimals)
{
	for (; decimals > 0 && digits % 10 == 0; decimals--)
		digits /= 10;
	tw_output_unsigned(output, digits / tw_powers_of_ten[decimals]);
	if (decimals > 0) {
		tw_output_char(output, '.');
		tw_output_padded(output, digits % tw_powers_of_ten[decimals], decimals);
	}
}

/* The six leading digits and the first one's power of ten. False where doubles cannot be sure of them. */
static bool round_to_six_digits(double magnitude, uint64_t *digits, int *exponent)
{
	if (!(magnitude >= 1e-13 && magnitude < 1e19))
		return false;
	*exponent = (int)floor(log10(magnitude));
	const int shift = 5 - *exponent;
	const double scaled = shift >= 0 ? magnitude * (double)tw_powers_of_ten[shift]
	                                 : magnitude / (double)tw_powers_of_ten[-shift];
	*digits = (uint64_t)llround(scaled);
	const bool near_a_tie = fabs(scaled - (double)*digits) > 0.499999;
	return !near_a_tie && scaled >= 100000 && *digits <= 999999;
}

void tw_output_rounded_float(TwOutput *output, double number)
{
	uint64_t digits = 0;
	int exponent = 0;
	if (number != 0 && !round_to_six_digits(fabs(number), &digits, &exponent)) {
		char text[G_ASCII_DTOSTR_BUF_SIZE];
		tw_output_string(output, g_ascii_formatd(text, sizeof text, "%g", number));
		return;
	}
	if (signbit(number))
		tw_output_char(output, '-');
	if (exponent >= -4 && exponent <= 5) {
		write_fixed(output, digits, (unsigned)(5 - exponent));
		return;
	}
	write_fixed(output, digits, 5);
	tw_output_string(output, exponent < 0 ? "e-" : "e+");
	tw_output_padded(output, (uint64_t)ABS(exponent), 2);
}

/* Six digits do for many a measured number. Dividing two exact doubles rounds just as reading the text would.
 */
static bool write_if_short(TwOutput *output, double number)
{
	uint64_t digits = 0;
	int exponent = 0;
	if (number != 0 && !round_to_six_digits(fabs(number), &digits, &exponent))
		return false;
	if (exponent < -4 || exponent > 5 ||
	    (double)digits / (double)tw_powers_of_ten[5 - exponent] != fabs(number))
		return false;
	if (signbit(number))
		tw_output_char(output, '-');
	write_fixed(output, digits, (unsigned)(5 - exponent));
	if (number == floor(number))
		tw_output_string(output, ".0");
	return true;
}

void tw_output_exact_float(TwOutput *output, double number)
{
	if (write_if_short(output, number))
		return;
	char text[G_ASCII_DTOSTR_BUF_SIZE];
	/* A normal number that needs fewer than DBL_DIG digits gets zeros for the rest, which %g drops. */
	for (int digits = isnormal(number) ? DBL_DIG : 1; digits <= DBL_DECIMAL_DIG; digits++) {
		const char format[] = { '%', '.', (char)('0' + digits / 10), (char)('0' + digits % 10), 'g', '\0' };
		if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number), NULL) == number)
			break;
	}
	tw_output_string(output, text);
	if (!strpbrk(text, ".e"))
		tw_output_string(output, ".0");
}
