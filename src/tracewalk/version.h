/* The library's version. Any thread may ask. */
#pragma once

#include "tracewalk/api.h"

G_BEGIN_DECLS

/* That of these headers. */
#define TW_VERSION_MAJOR 0
#define TW_VERSION_MINOR 1
#define TW_VERSION_MICRO 0

/* That of the library that is running, such as "0.1.0". It is never freed. */
TW_API const char *tw_version(void);
/* Whether the library that is running is that version or a later one. */
TW_API bool tw_version_is_at_least(unsigned major, unsigned minor, unsigned micro);

G_END_DECLS
