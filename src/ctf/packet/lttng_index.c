#include "ctf/packet/lttng_index.h"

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

static bool covers(const CtfLttngIndex *index, const TwFile *data)
{
	CtfIndexEntry last;
	return index->count && ctf_lttng_index_entry(index, index->count - 1, &last) &&
	       last.offset + last.size == tw_file_size(data);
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
	if (!covers(&index, data))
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
		.begin_cycles = ctf_load_word(bytes + 24, true),
	};
	return true;
}
