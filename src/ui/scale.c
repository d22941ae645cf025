/* Column arithmetic, in 128 bits because a range can span nearly all 64. */
#include "ui/scale.h"

static __int128 length_of(TwRange range)
{
	return (__int128)range.end - range.begin + 1;
}

int scale_column(TwRange range, int width, TwTime time)
{
	if (time < range.begin)
		return -1;
	if (time > range.end)
		return width;
	return (int)(((__int128)time - range.begin) * width / length_of(range));
}

TwTime scale_time(TwRange range, int width, int column)
{
	column = CLAMP(column, 0, width - 1);
	const __int128 time = range.begin + (length_of(range) * column + width - 1) / width;
	return (TwTime)MIN(time, range.end);
}
