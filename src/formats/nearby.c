#include "formats/nearby.h"

#include <string.h>

#include "base/folder.h"
#include "formats/log/format.h"
#include "formats/seen.h"
#include "formats/sniff.h"
#include "formats/table.h"

/* The first screen must not wait for a folder of thousands of files. */
enum {
	MOST_FILES_TRIED = 200,
	MOST_LOGS = 32,
};

/* Notes may quote a log, and an editor's backup repeats one. */
static bool is_named_otherwise(const char *name, bool is_in_trace)
{
	g_autofree char *lower = g_ascii_strdown(name, -1);
	return name[0] == '.' || g_str_has_prefix(lower, "readme") || g_str_has_suffix(lower, ".md") ||
	       g_str_has_suffix(name, "~") || (is_in_trace && !strchr(name, '.'));
}

/* Not ftrace's text, which beside a trace.dat is its report and would double every event. */
static bool is_log(const char *path, const TwOpenOptions *options)
{
	g_auto(TwClaim) claim = tw_may_be_log(path) ? tw_claim_file(path, options) : (TwClaim){ 0 };
	return claim.format && g_strcmp0(claim.format->name, "log") == 0;
}

GStrv tw_find_nearby_logs(const char *const *paths, const TwOpenOptions *options)
{
	g_autoptr(GHashTable) seen = tw_seen_new();
	for (const char *const *path = paths; *path; path++)
		tw_seen_add(seen, *path);
	g_autoptr(GStrvBuilder) logs = g_strv_builder_new();
	unsigned found = 0;
	log_pin_definitions();
	for (const char *const *folder = paths; *folder; folder++) {
		g_autoptr(GPtrArray) names = g_str_equal(*folder, "-") ? NULL : tw_folder_list(*folder, NULL);
		const bool is_trace = names && g_ptr_array_find_with_equal_func(names, "metadata", g_str_equal, NULL);
		unsigned tried = 0;
		for (guint i = 0; names && i < names->len && tried < MOST_FILES_TRIED && found < MOST_LOGS; i++) {
			g_autofree char *path = g_build_filename(*folder, names->pdata[i], NULL);
			if (is_named_otherwise(names->pdata[i], is_trace) || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
			    !tw_seen_add(seen, path))
				continue;
			tried++;
			if (is_log(path, options)) {
				g_strv_builder_add(logs, path);
				found++;
			}
		}
	}
	log_unpin_definitions();
	return g_strv_builder_end(logs);
}
