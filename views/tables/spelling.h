/* Values in words, where no decoded field is at hand. */
#pragma once

#include "trace/type.h"

/* "info", or the number. NULL for TW_NO_LOG_LEVEL. */
char *spell_log_level(TwLogLevel level);
/* In the base of `type`, which may be NULL, and with its labels. Long text is cut short. */
char *spell_value(const TwValue *value, const TwFieldType *type);
