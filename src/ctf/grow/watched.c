#include "ctf/grow/watched.h"

#include "tracewalk/error.h"

enum {
	/* What a file is can be told from so much of it. */
	TELLING_BYTES = 512,
	/* A larger file with no packet is searched again only when it has grown by an eighth. */
	CHEAPLY_SEARCHED_BYTES = 256 * 1024,
};

CtfWatched *ctf_watched_new(CtfSite *site, char *path)
{
	CtfWatched *file = g_new0(CtfWatched, 1);
	file->site = site;
	file->path = path;
	return file;
}

void ctf_watched_free(CtfWatched *file)
{
	ctf_tail_free(file->tail);
	g_free(file->path);
	g_free(file);
}

static bool is_worth_opening(const CtfWatched *file, uint64_t former_size)
{
	const uint64_t size = file->sighting.size;
	if (size < former_size)
		return true;
	if (file->is_stray)
		return size > former_size && former_size < TELLING_BYTES;
	if (!file->tail)
		return size > 0;
	const uint64_t searched = ctf_watched_first(file) ? 0 : file->tail->written;
	return !file->tail->awaits_metadata &&
	       (searched < CHEAPLY_SEARCHED_BYTES || size > searched + searched / 8);
}

bool ctf_watched_open(CtfWatched *file, const TwTrace *trace, const CtfSchema *schema, uint64_t reach,
                      GPtrArray *notices)
{
	const uint64_t former_size = file->sighting.size;
	const CtfSight sight = ctf_sighting_update(&file->sighting, file->path);
	if (sight != CTF_SIGHT_TOUCHED || !is_worth_opening(file, former_size))
		return sight != CTF_SIGHT_GONE;
	g_clear_pointer(&file->tail, ctf_tail_free);
	file->is_stray = false;
	g_autoptr(GError) error = NULL;
	TwFile *data = tw_file_open(file->path, &error);
	if (!data) {
		if (error->code != TW_ERROR_NOT_FOUND)
			g_ptr_array_add(notices, tw_notice_from_error(TW_NOTICE_DAMAGE, file->path, error));
		return error->code != TW_ERROR_NOT_FOUND;
	}
	/* What it has gained since is for the next look. */
	tw_file_set_size(data, MIN(tw_file_size(data), file->sighting.size));
	g_autoptr(GPtrArray) remarks = tw_notice_array_new();
	file->tail = ctf_tail_open(trace, schema, data, file->site->is_fed ? 0 : reach, remarks);
	if (ctf_watched_taken(file) > 0)
		g_ptr_array_extend_and_steal(notices, g_steal_pointer(&remarks));
	return true;
}

bool ctf_watched_take(CtfWatched *file)
{
	const CtfSight sight = ctf_sighting_update(&file->sighting, file->path);
	if (sight != CTF_SIGHT_TOUCHED)
		return sight == CTF_SIGHT_SAME;
	if (!ctf_tail_is_intact(file->tail, file->sighting.size))
		return false;
	ctf_tail_take(file->tail, file->sighting.size);
	return !file->tail->steps_back;
}

bool ctf_watched_is_unchanged(CtfWatched *file)
{
	const uint64_t size = file->sighting.size;
	const CtfSight sight = ctf_sighting_update(&file->sighting, file->path);
	return sight == CTF_SIGHT_SAME || (sight == CTF_SIGHT_TOUCHED && file->sighting.size == size &&
	                                   ctf_tail_is_intact(file->tail, size));
}
