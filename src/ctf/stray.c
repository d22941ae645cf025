#include "ctf/stray.h"

#include "base/status.h"
#include "ctf/scan.h"

enum {
	SAMPLE_BYTES = 512,
	/* Other bytes seldom decode as so many events by chance. */
	TELLING_EVENTS = 3,
};

static bool is_text(const uint8_t *bytes, size_t length)
{
	for (size_t i = 0; i < length; i++)
		if (bytes[i] < ' ' && !g_ascii_isspace(bytes[i]) && bytes[i] != '\033')
			return false;
	return true;
}

/* Text, or of a kind that gets left in a trace's folder: an archive, a program, a picture, a database. */
static bool looks_foreign(TwFile *file)
{
	static const char *const signatures[] = {
		"\x1F\x8B\x08",
		"\3757zXZ",
		"\x28\xB5\x2F\xFD",
		"BZh",
		"PK\x03\x04",
		"\177ELF",
		"\x89PNG",
		"\xFF\xD8\xFF",
		"%PDF-",
		"SQLite format",
		"\xFF\xFE",
		"\xD0\xCF\x11\xE0",
		"PERFILE2",
		"\x17\x08\x44tracing",
	};
	static const size_t tar_signature_offset = 257;
	uint8_t sample[SAMPLE_BYTES + 1] = { 0 };
	const size_t length = tw_file_read(file, 0, sample, SAMPLE_BYTES);
	for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
		if (g_str_has_prefix((const char *)sample, signatures[i]))
			return true;
	return is_text(sample, length) || g_str_has_prefix((const char *)sample + tar_signature_offset, "ustar");
}

/* With no magic number, anything can pass for a packet, but only a stream has events that decode. */
static bool starts_with_events(const TwTrace *trace, CtfPacketFile *file)
{
	CtfStream *stream = ctf_stream_new(trace, file->first, file->schema);
	ctf_stream_add_part(stream, file, file->first);
	bool decodes = file->first->size <= tw_file_size(file->file) || !looks_foreign(file->file);
	if (decodes && ctf_packet_has_events(file->first)) {
		g_autoptr(CtfPassage) passage = ctf_passage_new(stream, (CtfStop){ 0, file->first });
		g_auto(CtfScan) scan = ctf_scan(stream, passage, file->first->events_start, 0);
		const uint32_t telling = scan.is_cut && ctf_stream_may_grow(stream) ? 1 : TELLING_EVENTS;
		decodes = !scan.fault || (scan.count >= telling && !looks_foreign(file->file));
	}
	stream->stream.ops->free(&stream->stream);
	return decodes;
}

static bool is_plainly_a_stream(const TwTrace *trace, CtfPacketFile *file)
{
	if (!file->first)
		return false;
	/* An archive of the trace has its packets inside. */
	if (file->has_magic)
		return !file->bad_start || !looks_foreign(file->file);
	return !ctf_file_is_zero(file->file, 0, SAMPLE_BYTES) && starts_with_events(trace, file);
}

/* "channel#" for both "channel0_3" and "channel0_12_1". */
static char *name_stem(const CtfPacketFile *file)
{
	char *name = g_path_get_basename(tw_file_path(file->file));
	size_t length = strlen(name);
	while (length > 0 && (g_ascii_isdigit(name[length - 1]) || name[length - 1] == '_'))
		length--;
	if (name[length]) {
		name[length] = '#';
		name[length + 1] = '\0';
	}
	return name;
}

static bool starts_with_magic(const CtfPacketFile *file)
{
	uint8_t start[sizeof file->magic];
	const size_t length = tw_file_read(file->file, 0, start, sizeof start);
	return file->has_magic && memcmp(start, file->magic, length) == 0;
}

static bool is_stray(const CtfPacketFile *file, GHashTable *stream_stems)
{
	g_autofree char *stem = name_stem(file);
	if (starts_with_magic(file) || g_hash_table_contains(stream_stems, stem))
		return false;
	return g_hash_table_size(stream_stems) > 0;
}

/*
 * If no stream has the metadata's UUID, the metadata was made anew for them. If some have it, the others are
 * from another trace, and would be misread.
 */
static void drop_other_traces(GPtrArray *files, GPtrArray *notices)
{
	bool any_own = false;
	for (guint i = 0; i < files->len && !any_own; i++)
		any_own = !((const CtfPacketFile *)g_ptr_array_index(files, i))->has_foreign_uuid;
	for (guint i = 0; i < files->len; i++) {
		CtfPacketFile *file = g_ptr_array_index(files, i);
		if (!file->has_foreign_uuid)
			continue;
		g_ptr_array_add(
			notices,
			tw_notice_new(any_own ? TW_NOTICE_DAMAGE : TW_NOTICE_VIOLATION, tw_file_path(file->file),
		                  file->first->offset, "the stream's UUID is not the metadata's; %s",
		                  any_own ? "it is another trace's, and is not read" : "it is read all the same"));
		if (any_own)
			g_ptr_array_remove_index(files, i--);
	}
}

static void drop_strays(const TwTrace *trace, GPtrArray *files, GPtrArray *notices)
{
	g_autoptr(GHashTable) stream_stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autofree bool *is_stream = g_new0(bool, files->len);
	for (guint i = 0; i < files->len; i++) {
		CtfPacketFile *file = g_ptr_array_index(files, i);
		is_stream[i] = is_plainly_a_stream(trace, file);
		if (is_stream[i])
			g_hash_table_add(stream_stems, name_stem(file));
	}
	guint kept = 0;
	for (guint i = 0; kept < files->len; i++) {
		const CtfPacketFile *file = g_ptr_array_index(files, kept);
		/* Where nothing else is a stream, this was meant to be one, and reading it will tell what is wrong.
		 */
		const bool stray = !is_stream[i] && is_stray(file, stream_stems);
		if (!stray && file->first) {
			kept++;
			continue;
		}
		g_ptr_array_add(notices, stray ? tw_notice_new(TW_NOTICE_REMARK, tw_file_path(file->file),
		                                               TW_NO_OFFSET, "not a stream of this trace; ignored")
		                               : tw_notice_copy(file->bad_start));
		g_ptr_array_remove_index(files, kept);
	}
}

void ctf_keep_only_streams(const TwTrace *trace, GPtrArray *files, GPtrArray *notices)
{
	drop_strays(trace, files, notices);
	drop_other_traces(files, notices);
}

bool ctf_may_be_stream(const char *path, const char *metadata_path)
{
	g_autofree char *name = g_path_get_basename(path);
	struct stat file;
	struct stat metadata;
	return name[0] != '.' && strcmp(name, "metadata") != 0 && stat(path, &file) == 0 &&
	       S_ISREG(file.st_mode) &&
	       (stat(metadata_path, &metadata) != 0 || !tw_status_is_same_file(&file, &metadata));
}
