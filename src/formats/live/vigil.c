#include "formats/live/vigil.h"

#include <dirent.h>

#include "base/stamp.h"

/* FAT's times are the coarsest, with steps of two seconds. */
#define COARSEST_TICK_US (INT64_C(3) * G_USEC_PER_SEC)

typedef struct {
	char *path;
	uint64_t revision;
	bool is_folder;
	uint64_t names;
	/*
	 * Until then, a folder may change again within the tick of its times. This is on our own clock, because a
	 * file server's may differ. 0 once it has been listed after that.
	 */
	int64_t unsure_until;
} Watched;

struct TwVigil {
	GArray *watched;
};

static void clear_watched(Watched *watched)
{
	g_free(watched->path);
}

TwVigil *tw_vigil_new(void)
{
	TwVigil *vigil = g_new(TwVigil, 1);
	vigil->watched = g_array_new(FALSE, FALSE, sizeof(Watched));
	g_array_set_clear_func(vigil->watched, (GDestroyNotify)clear_watched);
	return vigil;
}

void tw_vigil_free(TwVigil *vigil)
{
	if (!vigil)
		return;
	g_array_unref(vigil->watched);
	g_free(vigil);
}

/* A sum, since a listing has no order. */
static uint64_t hash_names(const char *path)
{
	DIR *folder = opendir(path);
	if (!folder)
		return 0;
	uint64_t sum = 0;
	for (const struct dirent *entry; (entry = readdir(folder));) {
		const uint64_t hash = g_str_hash(entry->d_name) + ((uint64_t)entry->d_ino << 32);
		sum += hash * (hash >> 16 | 1);
	}
	closedir(folder);
	return sum;
}

void tw_vigil_add_file(TwVigil *vigil, const char *path)
{
	const Watched file = { .path = g_strdup(path), .revision = tw_file_revision(path) };
	g_array_append_val(vigil->watched, file);
}

void tw_vigil_add_status(TwVigil *vigil, const char *path, const struct stat *status)
{
	const Watched file = { .path = g_strdup(path), .revision = status ? tw_status_revision(status) : 0 };
	g_array_append_val(vigil->watched, file);
}

void tw_vigil_add_folder(TwVigil *vigil, const char *path)
{
	Watched folder = { .path = g_strdup(path), .revision = tw_file_revision(path), .is_folder = true };
	folder.unsure_until = g_get_monotonic_time() + COARSEST_TICK_US;
	folder.names = hash_names(path);
	g_array_append_val(vigil->watched, folder);
}

static bool has_changed(Watched *watched)
{
	const uint64_t revision = tw_file_revision(watched->path);
	const bool is_touched = revision != watched->revision;
	if (!watched->is_folder || (!is_touched && watched->unsure_until == 0))
		return is_touched;
	const int64_t now = g_get_monotonic_time();
	if (hash_names(watched->path) != watched->names)
		return true;
	watched->revision = revision;
	if (is_touched || now > watched->unsure_until)
		watched->unsure_until = is_touched ? now + COARSEST_TICK_US : 0;
	return false;
}

bool tw_vigil_sees_change(TwVigil *vigil)
{
	for (guint i = 0; i < vigil->watched->len; i++)
		if (has_changed(&g_array_index(vigil->watched, Watched, i)))
			return true;
	return false;
}
