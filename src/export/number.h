/* Writing numbers and times, fast and whatever the locale. */
#pragma once

#include "base/digits.h"
#include "base/time_format.h"
#include "export/output.h"

static inline void tw_output_unsigned(TwOutput *output, uint64_t number)
{
	output->next = tw_put_decimal(tw_output_reserve(output, TW_DIGITS_ROOM), number);
}

/* `bits` are an int64_t's if `is_signed`. */
static inline void tw_output_integer(TwOutput *output, uint64_t bits, bool is_signed)
{
	const bool is_negative = is_signed & bits >> 63;
	char *sign = tw_output_reserve(output, 1 + TW_DIGITS_ROOM);
	*sign = '-';
	output->next = tw_put_decimal(sign + is_negative, is_negative ? -bits : bits);
}

static inline void tw_output_signed(TwOutput *output, int64_t number)
{
	tw_output_integer(output, (uint64_t)number, true);
}

/* With zeros in front, to make at least `width` digits. */
void tw_output_padded(TwOutput *output, uint64_t number, unsigned width);
/* In base 2, 8 or 16 (`digit_bits` 1, 3 or 4), upper case, with at least `width` digits. */
void tw_output_digits(TwOutput *output, uint64_t number, unsigned digit_bits, unsigned width);
/* Two lower-case hexadecimal digits. */
void tw_output_hex_byte(TwOutput *output, uint8_t byte);
/* A TW_VALUE_WIDE, in decimal. */
void tw_output_wide(TwOutput *output, TwBytes wide);

/* As printf's %g: six significant digits. */
void tw_output_rounded_float(TwOutput *output, double number);
/* A finite number in the fewest digits that read back as it, always with a point or an exponent. */
void tw_output_exact_float(TwOutput *output, double number);

static inline void tw_output_time(TwOutput *output, TwTimeFormatter *formatter, TwTime time)
{
	char *text = tw_output_reserve(output, TW_TIME_TEXT_SIZE);
	output->next = text + tw_time_write(formatter, time, text);
}
