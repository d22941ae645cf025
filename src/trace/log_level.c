#include "trace/log_level.h"

#include "trace/trace.h"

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

const TwFieldType tw_log_level_type = {
	.kind = TW_FIELD_INTEGER,
	.name = "loglevel",
	.bits = 64,
	.base = 10,
	.is_signed = true,
	.labels = levels,
	.label_count = G_N_ELEMENTS(levels),
};

const char *tw_log_level_name(TwLogLevel level)
{
	return level >= 0 && (size_t)level < G_N_ELEMENTS(levels) ? levels[level].name : NULL;
}

TwLogLevel tw_log_level_named(const char *name)
{
	for (size_t level = 0; level < G_N_ELEMENTS(levels); level++)
		if (g_strcmp0(levels[level].name, name) == 0)
			return (TwLogLevel)level;
	return TW_NO_LOG_LEVEL;
}

bool tw_is_log_entry(const TwEventType *type)
{
	return g_str_has_prefix(type->name, "log:") && !g_str_has_prefix(type->trace->format, "ctf");
}
