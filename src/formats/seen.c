#include "formats/seen.h"

#include <sys/stat.h>

GHashTable *tw_seen_new(void)
{
	return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

bool tw_seen_add(GHashTable *seen, const char *path)
{
	struct stat status;
	return stat(path, &status) == 0 &&
	       g_hash_table_add(seen,
	                        g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino));
}
