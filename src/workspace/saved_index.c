#include "workspace/saved_index.h"

#include "base/job.h"
#include "workspace/shelf.h"

static const TwShelfKind index_kind = { "index", 1 };
static const TwShelfKind marks_kind = { "marks", 1 };

enum {
	/* With the marks and the cache's own files, that stays under 0.5%. */
	TRACE_BYTES_PER_INDEX_BYTE = 320
};

/* What is yet to be stored for a shelf. */
typedef struct {
	bool index;
	bool marks;
} Missing;

struct TwSavedIndex {
	const TwTraceset *traceset;
	GArray *shelves;
	Missing *missing; /* By shelf. */
	bool has_loaded;
};

typedef struct {
	TwJob job;
	TwSavedIndex *saved;
	TwIndex *index;
	TwJob *building;
	TwJob *preparing; /* Or NULL. Building leaves it something to do only where the index was loaded. */
} Keeping;

static const TwShelf *shelf_at(const TwSavedIndex *saved, guint rank)
{
	return &g_array_index(saved->shelves, TwShelf, rank);
}

static TwByteReader reader_of(GBytes *contents)
{
	size_t length = 0;
	const uint8_t *bytes = g_bytes_get_data(contents, &length);
	return (TwByteReader){ bytes, bytes + length };
}

static bool is_prepared(const TwShelf *shelf)
{
	for (guint i = 0; i < shelf->streams->len; i++) {
		if (!tw_stream_is_prepared(g_ptr_array_index(shelf->streams, i)))
			return false;
	}
	return true;
}

static bool load_marks(const TwShelf *shelf)
{
	g_autoptr(GBytes) contents = tw_shelf_fetch(shelf, marks_kind);
	if (!contents)
		return false;
	TwByteReader reader = reader_of(contents);
	for (guint i = 0; i < shelf->streams->len; i++) {
		TwStream *stream = g_ptr_array_index(shelf->streams, i);
		if (stream->ops->load_marks && !stream->ops->load_marks(stream, &reader))
			return false;
	}
	return is_prepared(shelf);
}

static void save_marks(TwSavedIndex *saved)
{
	for (guint rank = 0; rank < saved->shelves->len; rank++) {
		const TwShelf *shelf = shelf_at(saved, rank);
		if (!saved->missing[rank].marks || !is_prepared(shelf))
			continue;
		saved->missing[rank].marks = false;
		g_autoptr(GByteArray) contents = g_byte_array_new();
		for (guint i = 0; i < shelf->streams->len; i++) {
			TwStream *stream = g_ptr_array_index(shelf->streams, i);
			if (stream->ops->save_marks)
				stream->ops->save_marks(stream, contents);
		}
		tw_shelf_store(shelf, marks_kind, contents);
	}
}

TwSavedIndex *tw_saved_index_open(const TwTraceset *traceset)
{
	TwSavedIndex *saved = g_new0(TwSavedIndex, 1);
	saved->traceset = traceset;
	saved->shelves = tw_shelves_new(traceset);
	saved->missing = g_new0(Missing, saved->shelves->len);
	for (guint rank = 0; rank < saved->shelves->len; rank++)
		saved->missing[rank].marks =
			!is_prepared(shelf_at(saved, rank)) && !load_marks(shelf_at(saved, rank));
	return saved;
}

void tw_saved_index_free(TwSavedIndex *saved)
{
	if (!saved)
		return;
	save_marks(saved);
	g_array_unref(saved->shelves);
	g_free(saved->missing);
	g_free(saved);
}

void tw_saved_index_load(TwSavedIndex *saved, TwIndex *index)
{
	for (guint rank = 0; !saved->has_loaded && rank < saved->shelves->len; rank++) {
		const TwShelf *shelf = shelf_at(saved, rank);
		g_autoptr(GBytes) contents = tw_shelf_fetch(shelf, index_kind);
		saved->missing[rank].index =
			!contents || !tw_index_decode(index, shelf->streams, reader_of(contents));
	}
	saved->has_loaded = true;
}

static void save_index(TwSavedIndex *saved, const TwIndex *index)
{
	for (guint rank = 0; rank < saved->shelves->len; rank++) {
		const TwShelf *shelf = shelf_at(saved, rank);
		if (!saved->missing[rank].index)
			continue;
		saved->missing[rank].index = false;
		g_autoptr(GByteArray) contents =
			tw_index_encode(index, shelf->streams, shelf->bytes / TRACE_BYTES_PER_INDEX_BYTE);
		if (contents)
			tw_shelf_store(shelf, index_kind, contents);
	}
}

static bool advance(TwJob *job)
{
	Keeping *keeping = (Keeping *)job;
	tw_saved_index_load(keeping->saved, keeping->index);
	TwJob *const parts[] = { keeping->building, keeping->preparing };
	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
		if (parts[i] && tw_job_step(parts[i], 0) != TW_JOB_DONE) {
			job->progress = MAX(job->progress, tw_job_progress(parts[i]));
			return parts[i]->is_caught_up ? tw_job_rest(job) : true;
		}
	}
	save_marks(keeping->saved);
	save_index(keeping->saved, keeping->index);
	return false;
}

static void free_keeping(TwJob *job)
{
	Keeping *keeping = (Keeping *)job;
	tw_job_free(keeping->building);
	tw_job_free(keeping->preparing);
	g_free(keeping);
}

TwJob *tw_saved_index_job(TwSavedIndex *saved, TwIndex *index, bool prepares)
{
	static const TwJobOps ops = { advance, free_keeping };
	Keeping *keeping = g_new0(Keeping, 1);
	keeping->job.ops = &ops;
	keeping->saved = saved;
	keeping->index = index;
	keeping->building = tw_index_build(index);
	keeping->preparing = prepares ? tw_traceset_prepare(saved->traceset) : NULL;
	return &keeping->job;
}
