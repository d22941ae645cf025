/* Usage errors, safe to print because they may be shown before the browser starts. */
#include "ui/fail.h"

#include "base/text.h"

bool fail(GError **error, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return tw_fail(error, TW_ERROR_USAGE, "%s", text);
}

bool fail_unknown(GError **error, const char *what, const char *name, const char *const *names,
                  const char *advice)
{
	const char *nearest = tw_nearest_name(name, names);
	if (nearest)
		return fail(error, "unknown %s '%s'; did you mean '%s'?", what, name, nearest);
	if (advice)
		return fail(error, "unknown %s '%s'; %s", what, name, advice);
	g_autofree char *all = g_strjoinv(", ", (GStrv)names);
	return fail(error, "unknown %s '%s'; choose from %s", what, name, all);
}
