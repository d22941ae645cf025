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

#define LEVEL(number, name) [number] = { name, &(const TwValueRange){ number, number }, 1 }

static const TwLabel levels[] = {
	LEVEL(0, "emergency"),
	LEVEL(1, "alert"),
	LEVEL(2, "critical"),
	LEVEL(3, "error"),
	LEVEL(4, "warning"),
	LEVEL(5, "notice"),
	LEVEL(6, "info"),
	LEVEL(7, "debug:system"),
	LEVEL(8, "debug:program"),
	LEVEL(9, "debug:process"),
	LEVEL(10, "debug:module"),
	LEVEL(11, "debug:unit"),
	LEVEL(12, "debug:function"),
	LEVEL(13, "debug:line"),
	LEVEL(14, "debug"),
};

/* By level. */
static const char *const short_levels[] = { "emerg", "alert", "crit", "err", "warn" };

const TwFieldType expr_log_level_type = {
	.kind = TW_FIELD_INTEGER,
	.name = "loglevel",
	.bits = 64,
	.base = 10,
	.is_signed = true,
	.labels = levels,
	.label_count = G_N_ELEMENTS(levels),
};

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
	for (size_t level = 0; level < G_N_ELEMENTS(levels); level++)
		if (g_str_equal(plain, levels[level].name) ||
		    (level < G_N_ELEMENTS(short_levels) && g_str_equal(plain, short_levels[level])))
			return (TwLogLevel)level;
	return TW_NO_LOG_LEVEL;
}
