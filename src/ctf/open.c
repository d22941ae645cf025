/* From folders to CTF traces. Rotation chunks and snapshots of one recording become one trace. */
#include "ctf/format.h"

#include <stdlib.h>

#include "base/folder.h"
#include "ctf/decode/clock.h"
#include "ctf/metadata/metadata.h"
#include "ctf/packet/lttng_index.h"
#include "ctf/packet/packet.h"
#include "ctf/stray.h"
#include "ctf/trace.h"

/* The pieces of one trace. */
typedef struct {
	const TwSource *source; /* The first. */
	CtfMetadata *metadata;  /* The fullest: a recording's metadata only grows. */
	char *metadata_path;
	GPtrArray *stream_paths;
	CtfWatch *watch; /* Of the pieces that are growing, which have no paths above; or NULL. */
} Recording;

static bool has_metadata(const char *folder)
{
	g_autofree char *path = g_build_filename(folder, "metadata", NULL);
	return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static GPtrArray *list_streams(const char *path, const char *metadata_path, GError **error)
{
	g_autoptr(GPtrArray) streams = g_ptr_array_new_with_free_func(g_free);
	if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
		g_ptr_array_add(streams, g_strdup(path));
		return g_steal_pointer(&streams);
	}
	g_autoptr(GPtrArray) names = tw_folder_list(path, error);
	for (guint i = 0; names && i < names->len; i++) {
		g_autofree char *file = g_build_filename(path, g_ptr_array_index(names, i), NULL);
		if (ctf_may_be_stream(file, metadata_path))
			g_ptr_array_add(streams, g_steal_pointer(&file));
	}
	return names ? g_steal_pointer(&streams) : NULL;
}

/* With metadata from elsewhere, a file is a trace, and so is any folder with files but for LTTng's indexes.
 */
static char *locate_bare(const char *path, const char *metadata_path)
{
	g_autofree char *name = g_path_get_basename(path);
	g_autoptr(GPtrArray) streams = list_streams(path, metadata_path, NULL);
	const bool is_index = g_file_test(path, G_FILE_TEST_IS_DIR) && strcmp(name, "index") == 0;
	return streams && streams->len > 0 && !is_index ? g_strdup(path) : NULL;
}

static char *locate(const char *path, const TwOpenOptions *options)
{
	if (options->metadata_path)
		return locate_bare(path, options->metadata_path);
	if (g_file_test(path, G_FILE_TEST_IS_DIR))
		return has_metadata(path) ? g_strdup(path) : NULL;
	g_autofree char *folder = g_path_get_dirname(path);
	if (has_metadata(folder))
		return g_steal_pointer(&folder);
	g_autofree char *parent = g_build_filename(folder, "..", NULL);
	return g_str_has_suffix(path, ".idx") && has_metadata(parent) ? g_canonicalize_filename(parent, NULL)
	                                                              : NULL;
}

static TwNotice *explain(const char *folder, const GPtrArray *names)
{
	/* A search may pass thousands of folders that have nothing to do with traces. */
	static const guint most_tried = 4;
	for (guint i = 0; i < MIN(names->len, most_tried); i++) {
		g_autofree char *path = g_build_filename(folder, g_ptr_array_index(names, i), NULL);
		g_autoptr(TwFile) file = tw_file_try_regular(path);
		uint32_t magic = 0;
		if (file && tw_file_read(file, 0, (uint8_t *)&magic, sizeof magic) &&
		    (magic == CTF_MAGIC || magic == CTF_SWAPPED_MAGIC))
			return tw_notice_new(
				TW_NOTICE_DAMAGE, folder, TW_NO_OFFSET,
				"has CTF streams but no file named `metadata`; copy that here, or name it with --metadata");
	}
	return NULL;
}

static size_t count_classes(const CtfMetadata *metadata)
{
	size_t count = metadata->stream_classes->len;
	for (guint i = 0; i < metadata->stream_classes->len; i++)
		count += ((const CtfStreamClass *)g_ptr_array_index(metadata->stream_classes, i))->event_classes->len;
	return count;
}

static TwTime clock_origin(const CtfMetadata *metadata)
{
	const CtfStreamClass *first =
		metadata->stream_classes->len ? g_ptr_array_index(metadata->stream_classes, 0) : NULL;
	if (!first || !first->clock)
		return TW_TIME_MIN;
	CtfTimebase timebase;
	ctf_timebase_init(&timebase, first->clock);
	return ctf_timebase_time(&timebase, 0);
}

/* After the wall clock is set, LTTng can be told to measure its offset again. Each piece must keep its own.
 */
static bool clocks_agree(const CtfMetadata *a, const CtfMetadata *b)
{
	const TwDuration measuring_error = TW_SECOND / 1000;
	return clock_origin(a) == TW_TIME_MIN || clock_origin(b) == TW_TIME_MIN ||
	       llabs(tw_time_between(clock_origin(a), clock_origin(b))) <= measuring_error;
}

static Recording *recording_for(GArray *recordings, const TwSource *source, const CtfMetadata *metadata)
{
	const char *id = ctf_recording_id(metadata);
	for (guint i = 0; id && i < recordings->len; i++) {
		Recording *recording = &g_array_index(recordings, Recording, i);
		if (g_strcmp0(ctf_recording_id(recording->metadata), id) == 0 &&
		    clocks_agree(recording->metadata, metadata))
			return recording;
	}
	const Recording fresh = { .source = source, .stream_paths = g_ptr_array_new_with_free_func(g_free) };
	g_array_append_val(recordings, fresh);
	return &g_array_index(recordings, Recording, recordings->len - 1);
}

/* Takes `metadata`. */
static Recording *add_piece(GArray *recordings, const TwSource *source, CtfMetadata *metadata,
                            const char *metadata_path)
{
	Recording *recording = recording_for(recordings, source, metadata);
	if (recording->metadata && count_classes(metadata) <= count_classes(recording->metadata)) {
		ctf_metadata_free(metadata);
		return recording;
	}
	ctf_metadata_free(recording->metadata);
	g_free(recording->metadata_path);
	recording->metadata = metadata;
	recording->metadata_path = g_strdup(metadata_path);
	return recording;
}

static void add_source(GArray *recordings, const TwSource *source, const char *metadata_path,
                       TwOpened *opened)
{
	GError *error = NULL;
	g_autoptr(CtfMetadata) metadata = ctf_metadata_load(metadata_path, &error);
	GPtrArray *streams = metadata ? list_streams(source->path, metadata_path, &error) : NULL;
	if (!streams) {
		tw_opened_fail(opened, metadata ? source->path : metadata_path, error);
		return;
	}
	ctf_lttng_index_miss_streams(source->path, opened->notices);
	const Recording *recording = add_piece(recordings, source, g_steal_pointer(&metadata), metadata_path);
	g_ptr_array_extend_and_steal(recording->stream_paths, streams);
}

static void add_growing_source(GArray *recordings, const TwSource *source, const char *metadata_path,
                               TwOpened *opened)
{
	GError *error = NULL;
	CtfMetadata *metadata = NULL;
	CtfSite *site = ctf_site_open(source, metadata_path, &metadata, &error);
	if (error)
		tw_opened_fail(opened, metadata_path, error);
	if (!site)
		return;
	Recording *recording = add_piece(recordings, source, metadata, metadata_path);
	if (!recording->watch)
		recording->watch = ctf_watch_new();
	ctf_watch_add_site(recording->watch, site);
}

static void open_sources(const GPtrArray *sources, const TwOpenOptions *options, TwOpened *opened)
{
	g_autoptr(GArray) recordings = g_array_new(FALSE, FALSE, sizeof(Recording));
	for (guint i = 0; i < sources->len; i++) {
		const TwSource *source = g_ptr_array_index(sources, i);
		g_autofree char *metadata_path = options->metadata_path
		                                     ? g_strdup(options->metadata_path)
		                                     : g_build_filename(source->path, "metadata", NULL);
		(source->is_growing ? add_growing_source : add_source)(recordings, source, metadata_path, opened);
	}
	for (guint i = 0; i < recordings->len; i++) {
		const Recording *recording = &g_array_index(recordings, Recording, i);
		g_ptr_array_add(opened->traces,
		                ctf_trace_new(recording->source, recording->metadata, recording->metadata_path,
		                              recording->stream_paths, recording->watch, opened->notices));
		g_free(recording->metadata_path);
		g_ptr_array_unref(recording->stream_paths);
	}
}

const TwFormat ctf_format = {
	.name = "ctf",
	.summary = "Common Trace Format 1.8 and 2: LTTng, Zephyr, barectf",
	.has_folders = true,
	.locate = locate,
	.explain = explain,
	.open = open_sources,
};
