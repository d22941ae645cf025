/*
 * Decompressing is a stage of its own, so that the tar reader gets all that comes before a fault. GIO does it
 * for gzip, whose checksum libarchive ignores.
 */
#include "formats/archive_reader.h"

#include <errno.h>
#include <gio/gio.h>

#include "base/file.h"
#include "formats/packing.h"

enum {
	BLOCK_BYTES = 65536,
	TAR_HEADER_BYTES = 512,
};

struct TwArchiveReader {
	TwFile *file;
	TwPacking packing;
	uint64_t offset;
	struct archive *entries;
	struct archive *decompressor; /* Or NULL. */
	GConverter *gzip;             /* Or NULL. */
	bool is_between_members;      /* A gzip file may be several, end to end. */
	archive_read_callback *read;  /* Gives the bytes, decompressed. */
	char *fault;
	int refusal;
	size_t input_used;
	size_t input_length;
	uint8_t input[BLOCK_BYTES];
	uint8_t output[BLOCK_BYTES];
};

static void set_fault(TwArchiveReader *reader, const char *cause)
{
	if (!reader->fault)
		reader->fault = g_strdup(cause ? cause : "it ends too soon");
}

static size_t fill_input(TwArchiveReader *reader)
{
	reader->input_used = 0;
	reader->input_length = tw_file_read(reader->file, reader->offset, reader->input, BLOCK_BYTES);
	if (reader->input_length < BLOCK_BYTES && errno != 0)
		reader->refusal = errno;
	reader->offset += reader->input_length;
	return reader->input_length;
}

static la_ssize_t read_file(G_GNUC_UNUSED struct archive *archive, gpointer data, const void **block)
{
	TwArchiveReader *reader = data;
	*block = reader->input;
	return (la_ssize_t)fill_input(reader);
}

static la_int64_t seek_file(G_GNUC_UNUSED struct archive *archive, gpointer data, la_int64_t offset,
                            int whence)
{
	TwArchiveReader *reader = data;
	const uint64_t from_start = whence == SEEK_END ? tw_file_size(reader->file) : 0;
	const uint64_t target = (whence == SEEK_CUR ? reader->offset : from_start) + offset;
	if (target > INT64_MAX - BLOCK_BYTES)
		return ARCHIVE_FATAL;
	reader->offset = target;
	return (la_int64_t)target;
}

static la_ssize_t read_gzip(G_GNUC_UNUSED struct archive *archive, gpointer data, const void **block)
{
	TwArchiveReader *reader = data;
	*block = reader->output;
	size_t written = 0;
	while (written == 0 && !reader->fault) {
		const bool has_input = reader->input_used < reader->input_length || fill_input(reader) > 0;
		/* What follows the last member is padding. */
		if (reader->is_between_members && (!has_input || reader->input[reader->input_used] == 0))
			break;
		/* GIO drops the output of a call that fails, so the 8 bytes of the trailer go separately. */
		const size_t left = reader->input_length - reader->input_used;
		size_t used = 0;
		g_autoptr(GError) error = NULL;
		const GConverterResult result =
			g_converter_convert(reader->gzip, reader->input + reader->input_used, left > 8 ? left - 8 : left,
		                        reader->output, BLOCK_BYTES, G_CONVERTER_NO_FLAGS, &used, &written, &error);
		reader->input_used += used;
		reader->is_between_members = result == G_CONVERTER_FINISHED;
		if (reader->is_between_members)
			g_converter_reset(reader->gzip);
		if (result == G_CONVERTER_ERROR)
			set_fault(reader, has_input ? "its gzip data or checksum is wrong" : NULL);
	}
	return (la_ssize_t)written;
}

static la_ssize_t read_decompressed(G_GNUC_UNUSED struct archive *archive, gpointer data, const void **block)
{
	TwArchiveReader *reader = data;
	size_t length = 0;
	la_int64_t offset = 0;
	const int status =
		reader->fault ? ARCHIVE_EOF : archive_read_data_block(reader->decompressor, block, &length, &offset);
	if (status < ARCHIVE_OK)
		set_fault(reader, archive_error_string(reader->decompressor));
	return status == ARCHIVE_OK ? (la_ssize_t)length : 0;
}

static la_ssize_t read_nothing(G_GNUC_UNUSED struct archive *archive, G_GNUC_UNUSED gpointer data,
                               const void **block)
{
	*block = NULL;
	return 0;
}

static archive_read_callback *start_decompressing(TwArchiveReader *reader)
{
	if (reader->packing == TW_PACKING_GZIP) {
		reader->gzip = G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
		return read_gzip;
	}
	if (reader->packing != TW_PACKING_COMPRESSED)
		return read_file;
	struct archive *decompressor = reader->decompressor = archive_read_new();
	archive_read_support_filter_xz(decompressor);
	archive_read_support_filter_zstd(decompressor);
	archive_read_support_filter_bzip2(decompressor);
	archive_read_support_format_raw(decompressor);
	archive_read_support_format_empty(decompressor);
	struct archive_entry *entry = NULL;
	int status = archive_read_open(decompressor, reader, NULL, read_file, NULL);
	if (status == ARCHIVE_OK)
		status = archive_read_next_header(decompressor, &entry);
	if (status == ARCHIVE_EOF)
		return read_nothing;
	if (status != ARCHIVE_OK)
		set_fault(reader, archive_error_string(decompressor));
	return read_decompressed;
}

TwArchiveReader *tw_archive_reader_open_raw(const char *path, GError **error)
{
	TwFile *file = tw_file_open(path, error);
	if (!file)
		return NULL;
	TwArchiveReader *reader = g_new0(TwArchiveReader, 1);
	reader->file = file;
	reader->packing = tw_packing_of(path);
	reader->entries = archive_read_new();
	reader->read = start_decompressing(reader);
	return reader;
}

TwArchiveReader *tw_archive_reader_open(const char *path, GError **error)
{
	TwArchiveReader *reader = tw_archive_reader_open_raw(path, error);
	if (!reader)
		return NULL;
	if (reader->packing == TW_PACKING_ZIP) {
		archive_read_support_format_zip(reader->entries);
		archive_read_set_seek_callback(reader->entries, seek_file);
	} else {
		archive_read_support_format_tar(reader->entries);
		/* After a bad header, zeros within a file would be taken for the end of the archive. */
		archive_read_set_format_option(reader->entries, "tar", "read_concatenated_archives", "1");
		/* Set outright, so that a bad first header is passed over like any other. Options undo this. */
		archive_read_set_format(reader->entries, ARCHIVE_FORMAT_TAR);
	}
	if (archive_read_open(reader->entries, reader, NULL, reader->read, NULL) != ARCHIVE_OK) {
		set_fault(reader, archive_error_string(reader->entries));
		archive_read_free(g_steal_pointer(&reader->entries));
	}
	return reader;
}

TwBytes tw_archive_reader_next_block(TwArchiveReader *reader)
{
	const void *block = NULL;
	const size_t length = (size_t)reader->read(NULL, reader, &block);
	return (TwBytes){ .data = block, .length = length };
}

/* A tar file starts with a name and then zeros. */
static bool starts_with_text(const char *path)
{
	g_autoptr(TwArchiveReader) reader = tw_archive_reader_open_raw(path, NULL);
	const TwBytes block = reader ? tw_archive_reader_next_block(reader) : (TwBytes){ 0 };
	return block.length > 0 && !memchr(block.data, 0, MIN(block.length, TAR_HEADER_BYTES));
}

bool tw_archive_reader_finds_entries(const char *path)
{
	const TwPacking packing = tw_packing_of(path);
	if (packing == TW_PACKING_TAR || packing == TW_PACKING_ZIP)
		return true;
	g_autoptr(TwArchiveReader) reader = tw_archive_reader_open_raw(path, NULL);
	if (!reader)
		return true;
	archive_read_support_format_tar(reader->entries);
	return archive_read_open(reader->entries, reader, NULL, reader->read, NULL) == ARCHIVE_OK ||
	       (reader->fault && !starts_with_text(path));
}

void tw_archive_reader_free(TwArchiveReader *reader)
{
	if (!reader)
		return;
	archive_read_free(reader->entries);
	archive_read_free(reader->decompressor);
	if (reader->gzip)
		g_object_unref(reader->gzip);
	tw_file_free(reader->file);
	g_free(reader->fault);
	g_free(reader);
}

struct archive *tw_archive_reader_entries(const TwArchiveReader *reader)
{
	return reader->entries;
}

bool tw_archive_reader_is_zip(const TwArchiveReader *reader)
{
	return reader->packing == TW_PACKING_ZIP;
}

double tw_archive_reader_fraction(const TwArchiveReader *reader)
{
	return MIN(1, (double)reader->offset / (double)MAX(1, tw_file_size(reader->file)));
}

const char *tw_archive_reader_fault(const TwArchiveReader *reader)
{
	return reader->fault;
}

int tw_archive_reader_refusal(const TwArchiveReader *reader)
{
	return reader->refusal;
}
