/* Reporting that what the user asked for cannot be done. */
#pragma once

#include "tracewalk/error.h"

/* Sets a TW_ERROR_USAGE, and returns false. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* "unknown WHAT 'NAME'", then the nearest of the NULL-terminated `names`, or else `advice`, or else all
 * names. */
bool fail_unknown(GError **error, const char *what, const char *name, const char *const *names,
                  const char *advice);
