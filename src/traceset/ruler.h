/* Cutting a range into equal slices, and spreading spans of time over them. */
#pragma once

#include "tracewalk/time.h"

typedef struct {
	TwTime begin;
	double per_nanosecond;
	size_t count;
} TwRuler;

/* A span measured in slices, and the slices that it touches. */
typedef struct {
	double from, to;
	size_t first, end;
} TwCover;

static inline TwRuler tw_ruler(TwRange range, size_t count)
{
	return (TwRuler){ range.begin, (double)count / ((double)tw_time_between(range.begin, range.end) + 1),
		              count };
}

static inline TwCover tw_ruler_measure(const TwRuler *ruler, TwRange span)
{
	const double from = (double)tw_time_between(ruler->begin, span.begin) * ruler->per_nanosecond;
	const double to = from + ((double)tw_time_between(span.begin, span.end) + 1) * ruler->per_nanosecond;
	const double count = (double)ruler->count;
	if (from >= count || to <= 0)
		return (TwCover){ 0 };
	return (TwCover){ from, to, (size_t)MAX(from, 0), MIN((size_t)MIN(to, count) + 1, ruler->count) };
}

/* The fraction of the span that is in a slice that it touches. */
static inline double tw_ruler_share(const TwRuler *ruler, const TwCover *cover, size_t slice)
{
	if (cover->end - cover->first == 1 && cover->from >= 0 && cover->to <= (double)ruler->count)
		return 1;
	return (MIN(cover->to, (double)slice + 1) - MAX(cover->from, (double)slice)) / (cover->to - cover->from);
}
