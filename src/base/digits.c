#include "base/digits.h"

const uint64_t tw_powers_of_ten[] = {
	1U,
	10U,
	100U,
	1000U,
	10000U,
	100000U,
	1000000U,
	10000000U,
	100000000U,
	1000000000U,
	10000000000U,
	100000000000U,
	1000000000000U,
	10000000000000U,
	100000000000000U,
	1000000000000000U,
	10000000000000000U,
	100000000000000000U,
	1000000000000000000U,
	10000000000000000000U,
};

char *tw_put_long_decimal(char *at, uint64_t number)
{
	const uint64_t upper = number / TW_EIGHT_DIGITS;
	if (upper < TW_EIGHT_DIGITS) {
		at = tw_put_short_decimal(at, (uint32_t)upper);
	} else {
		at = tw_put_short_decimal(at, (uint32_t)(upper / TW_EIGHT_DIGITS));
		at = tw_put_eight_digits(at, (uint32_t)(upper % TW_EIGHT_DIGITS));
	}
	return tw_put_eight_digits(at, (uint32_t)(number % TW_EIGHT_DIGITS));
}

static inline uint64_t eight_hexadecimal_digits(uint32_t number)
{
	uint64_t digits = number;
	digits = (digits | digits << 16) & UINT64_C(0x0000FFFF0000FFFF);
	digits = (digits | digits << 8) & UINT64_C(0x00FF00FF00FF00FF);
	digits = (digits | digits << 4) & TW_EACH_BYTE(0x0F);
	const uint64_t letters = (digits + TW_EACH_BYTE(16 - 10)) >> 4 & TW_EACH_BYTE(1);
	return GUINT64_SWAP_LE_BE(digits + TW_EACH_BYTE('0') + letters * ('A' - '0' - 10));
}

char *tw_put_hexadecimal(char *at, uint64_t number)
{
	const unsigned zeros = (unsigned)__builtin_clzll(number | 1) / 4;
	number <<= zeros * 4;
	tw_put_word(at, eight_hexadecimal_digits((uint32_t)(number >> 32)), 8);
	tw_put_word(at + 8, eight_hexadecimal_digits((uint32_t)number), 8);
	return at + 16 - zeros;
}
