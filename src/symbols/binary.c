#include "symbols/binary.h"

#include <string.h>

#define DEBUG_FOLDER "/usr/lib/debug"
#define PAGE_BYTES 4096U
/* LTTng-UST before 2.8 was released rounded a binary's size up to whole huge pages. */
#define HUGE_PAGE_BYTES ((uint64_t)2 << 20)

enum {
	/* From SESSION/ust/uid/0/64-bit up to the folder that holds the session. */
	FOLDERS_SEARCHED = 6
};

bool tw_binary_is_named_like(const TwBinary *binary, const TwSymbolTable *table)
{
	g_autofree char *name = g_path_get_basename(binary->path);
	const size_t length = strcspn(name, ".");
	return length == strcspn(table->file_name, ".") && strncmp(name, table->file_name, length) == 0;
}

static bool ends_alike(const TwBinary *binary, const TwSymbolTable *table)
{
	const uint64_t end = (binary->fixed_base ? binary->fixed_base : table->base) + binary->size;
	const uint64_t slack = binary->size % HUGE_PAGE_BYTES == 0 ? HUGE_PAGE_BYTES : PAGE_BYTES;
	return table->end != 0 && table->end <= end && end - table->end < slack;
}

static bool is_library(const TwBinary *binary)
{
	return g_str_has_suffix(binary->path, ".so") || strstr(binary->path, ".so.");
}

/* How good the reasons are to take a table for a binary's. */
typedef enum {
	FIT_NONE,
	FIT_POSSIBLE, /* A program, and a listing that says nothing against it. */
	FIT_SIZE,
	FIT_NAME,
	FIT_NAME_AND_SIZE,
	FIT_BUILD_ID,
} Fit;

static Fit fit_of(const TwBinary *binary, const TwSymbolTable *table)
{
	if (binary->build_id && table->build_id)
		return g_str_equal(binary->build_id, table->build_id) ? FIT_BUILD_ID : FIT_NONE;
	if (tw_binary_is_named_like(binary, table))
		return ends_alike(binary, table) ? FIT_NAME_AND_SIZE : FIT_NAME;
	if (is_library(binary) || g_str_has_prefix(table->file_name, "lib"))
		return FIT_NONE;
	if (table->end == 0)
		return FIT_POSSIBLE;
	return ends_alike(binary, table) ? FIT_SIZE : FIT_NONE;
}

TwSymbolTable *tw_binary_choose_table(const TwBinary *binary, const GPtrArray *tables)
{
	TwSymbolTable *best = NULL;
	Fit best_fit = FIT_NONE;
	for (guint i = 0; i < tables->len; i++) {
		const Fit fit = fit_of(binary, tables->pdata[i]);
		if (fit > best_fit) {
			best = tables->pdata[i];
			best_fit = fit;
		}
	}
	return best;
}

/* Takes `path`. A trace may name anything, and opening a device or a pipe has effects. */
static void add_if_regular(GStrvBuilder *files, char *path)
{
	if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
		g_strv_builder_add(files, path);
	g_free(path);
}

GStrv tw_binary_find_files(const TwBinary *binary)
{
	g_autoptr(GStrvBuilder) files = g_strv_builder_new();
	g_autofree char *name = g_path_get_basename(binary->path);
	g_autofree char *home = g_path_get_dirname(binary->path);
	g_autofree char *link = binary->debug_link ? g_path_get_basename(binary->debug_link) : NULL;
	if (g_path_is_absolute(binary->path))
		add_if_regular(files, g_strdup(binary->path));
	if (binary->build_id && strlen(binary->build_id) > 2)
		add_if_regular(files, g_strdup_printf(DEBUG_FOLDER "/.build-id/%.2s/%s.debug", binary->build_id,
		                                      binary->build_id + 2));
	if (link && g_path_is_absolute(home)) {
		add_if_regular(files, g_build_filename(home, link, NULL));
		add_if_regular(files, g_build_filename(home, ".debug", link, NULL));
		add_if_regular(files, g_build_filename(DEBUG_FOLDER, home, link, NULL));
	}
	g_autofree char *folder = g_canonicalize_filename(tw_trace_path(binary->trace), NULL);
	for (int level = 0; level < FOLDERS_SEARCHED && strlen(folder) > 1; level++) {
		add_if_regular(files, g_build_filename(folder, name, NULL));
		if (link)
			add_if_regular(files, g_build_filename(folder, link, NULL));
		add_if_regular(files, g_strdup_printf("%s/%s.nm", folder, name));
		g_autofree char *below = folder;
		folder = g_path_get_dirname(below);
	}
	return g_strv_builder_end(files);
}

/* Nobody vouched for a file that was only found, so a like name is not enough. */
static bool is_proven(const TwBinary *binary, const TwSymbolTable *table)
{
	if (binary->build_id && !table->is_listing)
		return g_strcmp0(binary->build_id, table->build_id) == 0;
	return ends_alike(binary, table);
}

TwSymbolTable *tw_binary_read_table(const TwBinary *binary)
{
	g_auto(GStrv) files = tw_binary_find_files(binary);
	TwSymbolTable *best = NULL;
	for (GStrv path = files; *path && (!best || best->is_stripped); path++) {
		g_autoptr(TwSymbolTable) table = g_str_has_suffix(*path, ".nm")
		                                     ? tw_symbol_table_read_listing(*path, NULL)
		                                     : tw_symbol_table_read_elf(*path, NULL);
		if (table && is_proven(binary, table)) {
			tw_symbol_table_free(best);
			best = g_steal_pointer(&table);
		}
	}
	return best;
}
