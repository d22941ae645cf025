/*
 * Digits, eight at a time in one word. The numbers in a trace are of every length, so a loop over digits
 * would end where the processor does not expect it. Each function returns the end of what it wrote.
 */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

/* The room that any of these needs: they may scribble beyond the end that they return. */
#define TW_DIGITS_ROOM 24

#define TW_EIGHT_DIGITS UINT64_C(100000000)
#define TW_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

extern const uint64_t tw_powers_of_ten[20];

/* A digit's value to a byte, the first in the lowest. */
static inline uint64_t tw_spread_decimal(uint32_t number)
{
	/* Each 16-bit lane takes the number up to its two digits, less 100 times the lane before. */
	const uint64_t leading =
		number / 1000000 + ((uint64_t)(number / 10000) << 16) + ((uint64_t)(number / 100) << 32);
	const uint64_t twos = leading + ((uint64_t)number << 48) - leading * (UINT64_C(100) << 16);
	const uint64_t tens = twos * 103 >> 10 & UINT64_C(0x000F000F000F000F);
	return tens | (twos - tens * 10) << 8;
}

static inline char *tw_put_word(char *at, uint64_t characters, unsigned count)
{
	characters = GUINT64_TO_LE(characters);
	memcpy(at, &characters, sizeof characters);
	return at + count;
}

/* `number` is below TW_EIGHT_DIGITS, and gets zeros in front. */
static inline char *tw_put_eight_digits(char *at, uint32_t number)
{
	return tw_put_word(at, tw_spread_decimal(number) + TW_EACH_BYTE('0'), 8);
}

/* `number` is below TW_EIGHT_DIGITS. */
static inline char *tw_put_short_decimal(char *at, uint32_t number)
{
	/* Counted apart from the digits, so that what is written next need not wait for them. */
	const unsigned guess = (32 - (unsigned)__builtin_clz(number | 1)) * 1233 >> 12; /* Bits times log10(2). */
	const unsigned count = guess + ((number | 1) >= tw_powers_of_ten[guess]);
	return tw_put_word(at, (tw_spread_decimal(number) + TW_EACH_BYTE('0')) >> (8 - count) * 8, count);
}

/* `number` is at least TW_EIGHT_DIGITS. */
char *tw_put_long_decimal(char *at, uint64_t number);

static inline char *tw_put_decimal(char *at, uint64_t number)
{
	return number < TW_EIGHT_DIGITS ? tw_put_short_decimal(at, (uint32_t)number)
	                                : tw_put_long_decimal(at, number);
}

/* A point and nine digits. */
static inline char *tw_put_nanoseconds(char *at, uint32_t nanoseconds)
{
	at[0] = '.';
	at[1] = (char)('0' + nanoseconds / (uint32_t)TW_EIGHT_DIGITS);
	return tw_put_eight_digits(at + 2, nanoseconds % (uint32_t)TW_EIGHT_DIGITS);
}

/* In upper case, with no zeros in front. */
char *tw_put_hexadecimal(char *at, uint64_t number);
