/* Making sense of what stat() says. */
#pragma once

#include <sys/stat.h>

#include "tracewalk/time.h"

/* Whether two paths, or one path at two times, led to one file. */
static inline bool tw_status_is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* When it was last written, or the nearest time that can be represented. */
static inline TwTime tw_status_modified(const struct stat *status)
{
	const int64_t most_seconds = TW_TIME_MAX / TW_SECOND - 1;
	return CLAMP(status->st_mtim.tv_sec, -most_seconds, most_seconds) * TW_SECOND + status->st_mtim.tv_nsec;
}
