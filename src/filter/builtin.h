/* The words that the language gives a meaning of its own. */
#pragma once

#include "filter/expression.h"
#include "trace/log_level.h"

/* By TwBuiltin; NULL-terminated. */
extern const char *const expr_builtin_names[];

bool expr_builtin_named(const char *name, TwBuiltin *builtin);
/* true, false, nan or inf. */
bool expr_constant_named(const char *name, TwValue *value);
/* By its label or as LTTng spells it (TRACE_ERR, debug_line), in any case. TW_NO_LOG_LEVEL if it is none. */
TwLogLevel expr_log_level_named(const char *name);
