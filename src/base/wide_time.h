/* Arithmetic on times that cannot overflow. */
#pragma once

#include <stdint.h>

/* Wide enough for any sum or product of two times. */
typedef __int128 TwWideTime;

/* Rounds towards the past. `divisor` is positive. */
static inline TwWideTime tw_divide_down(TwWideTime dividend, int64_t divisor)
{
	return (dividend < 0 ? dividend - (divisor - 1) : dividend) / divisor;
}
