/* Built-ins, constants and log levels, by name. */
#include "filter/builtin.h"

#include <math.h>
#include <string.h>

const char *const expr_builtin_names[] = {
	[TW_BUILTIN_NAME] = "name",         [TW_BUILTIN_TIME] = "time",
	[TW_BUILTIN_TRACE] = "trace",       [TW_BUILTIN_CPU] = "cpu",
	[TW_BUILTIN_LOGLEVEL] = "loglevel", [TW_BUILTIN_TID] = "tid",
	[TW_BUILTIN_PID] = "pid",           [TW_BUILTIN_COMM] = "comm",
	[TW_BUILTIN_STATE] = "state",       NULL,
};

/* By level. */
static const char *const short_levels[] = { "emerg", "alert", "crit", "err", "warn" };

bool expr_builtin_named(const char *name, TwBuiltin *builtin)
{
	for (*builtin = 0; expr_builtin_names[*builtin]; ++*builtin)
		if (g_str_equal(expr_builtin_names[*builtin], name))
			return true;
	return false;
}

bool expr_constant_named(const char *name, TwValue *value)
{
	if (g_str_equal(name, "true") || g_str_equal(name, "false"))
		*value = (TwValue){ .kind = TW_VALUE_BOOL, .unsigned_int = name[0] == 't' };
	else if (g_str_equal(name, "nan") || g_str_equal(name, "inf"))
		*value = (TwValue){ .kind = TW_VALUE_FLOAT, .real = name[0] == 'n' ? NAN : INFINITY };
	else
		return false;
	return true;
}

TwLogLevel expr_log_level_named(const char *name)
{
	g_autofree char *lower = g_strdelimit(g_ascii_strdown(name, -1), "_", ':');
	const char *plain = g_str_has_prefix(lower, "trace:") ? lower + strlen("trace:") : lower;
	for (size_t level = 0; level < G_N_ELEMENTS(short_levels); level++)
		if (g_str_equal(plain, short_levels[level]))
			return (TwLogLevel)level;
	return tw_log_level_named(plain);
}
