/* Writing to a file, however many calls that takes. */
#pragma once

#include "tracewalk/api.h"

/* Returns an errno, or 0. After a failure, some of the bytes may be there. */
int tw_write_at(int descriptor, uint64_t offset, const uint8_t *bytes, size_t length);
