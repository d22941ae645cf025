/* A list is saved as a line for each item, with C's escapes. */
#include "ui/saved_list.h"

void position_set_list(TwPosition *position, const char *name, const GPtrArray *items)
{
	g_autoptr(GString) lines = g_string_new(NULL);
	for (guint i = 0; i < items->len; i++) {
		g_autofree char *line = g_strescape(items->pdata[i], "\"");
		g_string_append_printf(lines, "%s%s", i > 0 ? "\n" : "", line);
	}
	tw_position_set_setting(position, name, items->len > 0 ? lines->str : NULL);
}

GStrv position_list(const TwPosition *position, const char *name)
{
	const char *lines = tw_position_setting(position, name);
	GStrv items = g_strsplit(lines ? lines : "", "\n", -1);
	for (GStrv item = items; *item; item++) {
		g_autofree char *line = *item;
		*item = g_strcompress(line);
	}
	return items;
}
