/* The values of --keep. */
#pragma once

#include "tracewalk/time.h"

/* 0 for no limit. */
typedef struct {
	TwDuration span;
	uint64_t bytes;
} KeepLimits;

/* Each of `texts`, which may be NULL, is like "10min", "2GB" or "10min,2GB". */
bool keep_parse(const char *const *texts, KeepLimits *limits, GError **error);
