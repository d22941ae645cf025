#include "filter/split.h"

GStrv tw_split_expressions(const char *text)
{
	g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
	char quote = '\0';
	for (const char *at = text;; at++) {
		if (*at == '\0' || (*at == ';' && !quote)) {
			g_autofree char *part = g_strndup(text, (size_t)(at - text));
			g_strv_builder_add(parts, g_strstrip(part));
			text = at + 1;
			if (*at == '\0')
				return g_strv_builder_end(parts);
		} else if (quote && *at == '\\' && at[1]) {
			at++;
		} else if (*at == quote) {
			quote = '\0';
		} else if (!quote && (*at == '"' || *at == '\'')) {
			quote = *at;
		}
	}
}
