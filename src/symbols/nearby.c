#include "symbols/nearby.h"

#include <stdio.h>

#define MOST_FILES 64
#define HEAD_BYTES 2048

static bool looks_like_listing(const char *path)
{
	char head[HEAD_BYTES] = "";
	FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
	if (!file)
		return false;
	head[fread(head, 1, sizeof head - 1, file)] = '\0';
	fclose(file);
	return g_regex_match_simple("^[0-9a-f]{8,16} ([0-9a-f]+ )?[A-Za-z] \\S", head,
	                            G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

static char *find_in(const char *folder)
{
	g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
	for (int i = 0; dir && i < MOST_FILES; i++) {
		const char *name = g_dir_read_name(dir);
		if (!name)
			break;
		g_autofree char *path = g_build_filename(folder, name, NULL);
		if (looks_like_listing(path))
			return g_strdup(name);
	}
	return NULL;
}

char *tw_symbols_find_nearby_listing(const TwTraceset *traceset)
{
	if (tw_traceset_trace_count(traceset) == 0)
		return NULL;
	const char *folder = tw_trace_path(tw_traceset_trace(traceset, 0));
	g_autofree char *above = g_build_filename(folder, "..", NULL);
	char *name = find_in(folder);
	return name ? name : find_in(above);
}
