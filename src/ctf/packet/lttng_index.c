#include "ctf/packet/lttng_index.h"

#include <sys/stat.h>

#include "base/folder.h"
#include "ctf/decode/bits.h"

#define INDEX_MAGIC 0xC1F1DCC1U

enum {
	HEADER_SIZE = 16,
	SMALLEST_ENTRY = 56,
	USED_ENTRY_BYTES = 32,
};

struct CtfLttngIndex {
	TwFile *file;
	uint64_t entry_size;
	uint64_t count;
};

static uint32_t header_word(const uint8_t *header, size_t rank)
{
	return (uint32_t)ctf_read_bits(header + 4 * rank, 0, 32, true);
}

static bool read_header(CtfLttngIndex *index)
{
	uint8_t header[HEADER_SIZE + CTF_BUFFER_PADDING] = { 0 };
	if (tw_file_size(index->file) < HEADER_SIZE ||
	    tw_file_read(index->file, 0, header, HEADER_SIZE) < HEADER_SIZE ||
	    header_word(header, 0) != INDEX_MAGIC || header_word(header, 1) != 1 ||
	    header_word(header, 3) < SMALLEST_ENTRY)
		return false;
	index->entry_size = header_word(header, 3);
	index->count = (tw_file_size(index->file) - HEADER_SIZE) / index->entry_size;
	return true;
}

static uint64_t indexed_bytes(const CtfLttngIndex *index)
{
	CtfIndexEntry last;
	return index->count && ctf_lttng_index_entry(index, index->count - 1, &last) ? last.offset + last.size
	                                                                             : 0;
}

static TwNotice *shortfall_notice(const char *stream_path, uint64_t size, uint64_t indexed)
{
	return tw_notice_new(TW_NOTICE_REMARK, stream_path, TW_NO_OFFSET,
	                     "events may be missing: the stream has %" G_GUINT64_FORMAT
	                     " bytes, but its index lists %" G_GUINT64_FORMAT,
	                     size, indexed);
}

void ctf_lttng_index_miss_streams(const char *folder, GPtrArray *notices)
{
	g_autofree char *index_folder = g_build_filename(folder, "index", NULL);
	g_autoptr(GPtrArray) names = tw_folder_list(index_folder, NULL);
	for (guint i = 0; names && i < names->len; i++) {
		const char *name = g_ptr_array_index(names, i);
		if (!g_str_has_suffix(name, ".idx") || name[0] == '.')
			continue;
		g_autofree char *stream_name = g_strndup(name, strlen(name) - strlen(".idx"));
		g_autofree char *stream_path = g_build_filename(folder, stream_name, NULL);
		struct stat status;
		if (stat(stream_path, &status) == 0 && status.st_size > 0)
			continue;
		g_autofree char *path = g_build_filename(index_folder, name, NULL);
		g_autoptr(TwFile) file = tw_file_open(path, NULL);
		CtfLttngIndex index = { .file = file };
		if (file && read_header(&index) && indexed_bytes(&index) > 0)
			g_ptr_array_add(notices, shortfall_notice(stream_path, 0, indexed_bytes(&index)));
	}
}

CtfLttngIndex *ctf_lttng_index_open(const TwFile *data, GPtrArray *notices)
{
	g_autofree char *folder = g_path_get_dirname(tw_file_path(data));
	g_autofree char *name = g_path_get_basename(tw_file_path(data));
	g_autofree char *path = g_strconcat(folder, "/index/", name, ".idx", NULL);
	CtfLttngIndex index = { .file = tw_file_open(path, NULL) };
	if (!index.file)
		return NULL;
	if (!read_header(&index)) {
		g_ptr_array_add(notices, tw_notice_new(TW_NOTICE_REMARK, path, TW_NO_OFFSET,
		                                       "the index is damaged or of an old format; it is not needed"));
		tw_file_free(index.file);
		return NULL;
	}
	const uint64_t indexed = indexed_bytes(&index);
	if (indexed > tw_file_size(data))
		g_ptr_array_add(notices, shortfall_notice(tw_file_path(data), tw_file_size(data), indexed));
	else if (indexed < tw_file_size(data))
		g_ptr_array_add(notices,
		                tw_notice_new(TW_NOTICE_REMARK, path, TW_NO_OFFSET,
		                              "the index does not end where its stream does; it is not needed"));
	return g_memdup2(&index, sizeof index);
}

void ctf_lttng_index_free(CtfLttngIndex *index)
{
	if (!index)
		return;
	tw_file_free(index->file);
	g_free(index);
}

uint64_t ctf_lttng_index_count(const CtfLttngIndex *index)
{
	return index->count;
}

bool ctf_lttng_index_entry(const CtfLttngIndex *index, uint64_t rank, CtfIndexEntry *entry)
{
	uint8_t bytes[USED_ENTRY_BYTES];
	if (tw_file_read(index->file, HEADER_SIZE + rank * index->entry_size, bytes, sizeof bytes) < sizeof bytes)
		return false;
	*entry = (CtfIndexEntry){
		.offset = ctf_load_word(bytes, true),
		.size = ctf_load_word(bytes + 8, true) / 8,
		.content_bits = ctf_load_word(bytes + 16, true),
		.begin_cycles = ctf_load_word(bytes + 24, true),
	};
	return true;
}
