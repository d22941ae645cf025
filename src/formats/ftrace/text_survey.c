/* The one pass over ftrace's text. What it learns of a large file is kept in the cache. */
#include <errno.h>

#include "base/cache.h"
#include "formats/ftrace/formats.h"
#include "formats/ftrace/text.h"
#include "tracewalk/error.h"

enum {
	/* Enough, as a rule, to hold the line with which the next block starts. */
	USUAL_WINDOW = TW_USUAL_CHUNK_BYTES + 4096,
	LARGEST_WINDOW = 1 << 22,
	WORTH_REMEMBERING = 1 << 22,
	REPORT_MICROSECONDS = 100000,
};

typedef struct {
	TextTrace *trace;
	char *window;
	uint64_t line;
	TwTime floor;
	bool has_begun; /* What comes before the first event or loss is a preamble. */
	bool has_ended;
	bool are_types_in_use; /* So nothing is learnt, and `telling` has the blocks that would teach. */
	/* Of guint: the blocks that told something new. Reading just these gives the same types and columns. */
	GArray *telling;
} Survey;

static bool learn_from_event(const Survey *survey, const TextEntry *entry)
{
	TextTrace *trace = survey->trace;
	const TextColumns *columns = &entry->columns;
	const bool has_new_column = columns->has_pid > trace->has_pid || columns->has_flags > trace->has_flags ||
	                            columns->decimals > trace->decimals;
	if (survey->are_types_in_use)
		return has_new_column || !text_knows_type(trace, entry);
	trace->has_pid |= columns->has_pid;
	trace->has_flags |= columns->has_flags;
	trace->decimals = MAX(trace->decimals, columns->decimals);
	return text_learn_type(trace, entry) || has_new_column;
}

/* Where the first event's line from byte `from` on starts; 0 if there is none. */
static size_t find_event(TwBytes window, size_t from)
{
	TwBytes rest = window;
	text_advance(&rest, MIN(from, rest.length));
	TextColumns columns;
	for (text_take_line(&rest); rest.length > 0; text_take_line(&rest))
		if (text_read_columns(rest, &columns))
			return (size_t)(rest.data - window.data);
	return 0;
}

/* A block ends before an event if it can, so that no entry is divided. Empty if the file cannot be read. */
static TwBytes read_block(const Survey *survey, uint64_t offset)
{
	TwFile *file = survey->trace->base.file;
	const uint64_t left = survey->trace->end - offset;
	for (size_t size = USUAL_WINDOW;; size = LARGEST_WINDOW) {
		const TwBytes window = { survey->window, MIN(size, left) };
		if (tw_file_read(file, offset, (uint8_t *)survey->window, window.length) < window.length)
			return (TwBytes){ window.data, 0 };
		const size_t event = find_event(window, TW_USUAL_CHUNK_BYTES);
		if (event > 0 || window.length == left)
			return (TwBytes){ window.data, event > 0 ? event : window.length };
		if (size == LARGEST_WINDOW) {
			const char *end = memrchr(window.data, '\n', window.length);
			return (TwBytes){ window.data, end ? (size_t)(end + 1 - window.data) : window.length };
		}
	}
}

static void survey_block(Survey *survey, uint64_t offset, TwBytes text)
{
	/* systrace wraps the text in a web page. */
	static const char wrapper_end[] = "</script>";
	TextBlock block = { .line = survey->line };
	const char *begin = text.data;
	bool is_dated = false;
	bool is_telling = false;
	TextEntry entry;
	for (TwBytes rest = text; text_take_entry(&rest, &entry); survey->line += entry.lines) {
		if (!survey->has_begun && (entry.kind == TEXT_EVENT || entry.kind == TEXT_LOSS)) {
			survey->has_begun = true;
			begin = entry.whole.data;
			block.line = survey->line;
		}
		if (entry.kind == TEXT_EVENT) {
			survey->floor = is_dated ? survey->floor : MAX(survey->floor, entry.columns.time);
			is_dated = true;
			is_telling |= learn_from_event(survey, &entry);
		} else if (survey->has_begun &&
		           memmem(entry.whole.data, entry.whole.length, wrapper_end, sizeof wrapper_end - 1)) {
			text.length = (size_t)(entry.whole.data - text.data);
			survey->has_ended = true;
			break;
		}
	}
	const uint64_t start = offset + (uint64_t)(begin - text.data);
	const uint32_t length = (uint32_t)(text.data + text.length - begin);
	block.block = (FtraceBlock){ start, start, length, length };
	block.floor = survey->floor;
	if (is_telling)
		g_array_append_val(survey->telling, survey->trace->blocks->len);
	if (survey->has_begun && length > 0)
		g_array_append_val(survey->trace->blocks, block);
}

static bool read_through(Survey *survey, uint64_t offset, TwProgress *progress, GError **error)
{
	static const char activity[] = "reading ftrace's text";
	TwFile *file = survey->trace->base.file;
	int64_t reported = g_get_monotonic_time();
	bool has_reported = false;
	while (offset < survey->trace->end && !survey->has_ended) {
		const TwBytes text = read_block(survey, offset);
		if (text.length == 0) {
			g_set_error(error, TW_ERROR, TW_ERROR_IO, "%s: %s", tw_file_path(file),
			            errno ? g_strerror(errno) : "it ends before its size; copy it, or pipe it from cat");
			return false;
		}
		survey_block(survey, offset, text);
		offset += text.length;
		if (progress && g_get_monotonic_time() - reported >= REPORT_MICROSECONDS) {
			reported = g_get_monotonic_time();
			has_reported = true;
			progress->report(activity, (double)offset / (double)(survey->trace->end + 1), progress->data);
		}
	}
	if (has_reported)
		progress->report(activity, 1, progress->data);
	return true;
}

static char *memory_path(const TwCacheEntry *entry)
{
	return g_build_filename(tw_cache_entry_folder(entry), "blocks", NULL);
}

static void remember(const Survey *survey, const TwCacheKey *key)
{
	const GArray *blocks = survey->trace->blocks;
	g_autoptr(GByteArray) out = g_byte_array_new();
	for (guint i = 0, told = 0; i < blocks->len; i++) {
		const TextBlock *block = &g_array_index(blocks, TextBlock, i);
		const bool is_telling =
			told < survey->telling->len && g_array_index(survey->telling, guint, told) == i;
		told += is_telling;
		const uint64_t numbers[] = { block->block.start, block->block.length, block->line,
			                         (uint64_t)block->floor, is_telling };
		for (size_t n = 0; n < G_N_ELEMENTS(numbers); n++)
			tw_varint_append(out, numbers[n]);
	}
	g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_MD5, out->data, out->len);
	g_autoptr(TwCacheEntry) entry = tw_cache_add(key);
	g_autofree char *path = entry ? memory_path(entry) : NULL;
	if (path && g_file_set_contents_full(path, (const char *)out->data, out->len, G_FILE_SET_CONTENTS_NONE,
	                                     0600, NULL))
		tw_cache_entry_publish(entry, (const char *const[]){ checksum, NULL });
}

static void learn_again(const Survey *survey, const FtraceBlock *block)
{
	TwBytes text = { survey->window,
		             tw_file_read(survey->trace->base.file, block->start, (uint8_t *)survey->window,
		                          MIN(block->length, LARGEST_WINDOW)) };
	for (TextEntry entry; text_take_entry(&text, &entry);)
		if (entry.kind == TEXT_EVENT)
			learn_from_event(survey, &entry);
}

static bool recall(const Survey *survey, const TwCacheKey *key)
{
	g_autoptr(TwCacheEntry) entry = tw_cache_find(key);
	g_autofree char *path = entry ? memory_path(entry) : NULL;
	g_autofree char *contents = NULL;
	gsize length = 0;
	if (!path || !g_file_get_contents(path, &contents, &length, NULL))
		return false;
	TwByteReader reader = { (const uint8_t *)contents, (const uint8_t *)contents + length };
	g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_MD5, reader.next, length);
	if (g_strcmp0(tw_cache_entry_notes(entry)[0], checksum) != 0) {
		tw_cache_entry_withdraw(entry);
		return false;
	}
	while (tw_reader_has_more(&reader)) {
		TextBlock block;
		block.block.start = block.block.file_offset = tw_varint_get(&reader);
		block.block.length = block.block.stored_length = (uint32_t)tw_varint_get(&reader);
		block.line = tw_varint_get(&reader);
		block.floor = (TwTime)tw_varint_get(&reader);
		g_array_append_val(survey->trace->blocks, block);
		if (tw_varint_get(&reader))
			learn_again(survey, &block.block);
	}
	return true;
}

bool text_survey(TextTrace *self, TwProgress *progress, GError **error)
{
	g_autofree char *window = g_malloc(LARGEST_WINDOW);
	g_autoptr(GArray) telling = g_array_new(FALSE, FALSE, sizeof(guint));
	Survey survey = { .trace = self, .window = window, .line = 1, .telling = telling };
	if (self->end < WORTH_REMEMBERING || self->base.tail.path)
		return read_through(&survey, 0, progress, error);

	g_autofree char *path = g_canonicalize_filename(tw_file_path(self->base.file), NULL);
	g_autofree char *contents = ftrace_cache_contents(&ftrace_text_format, path);
	const TwCacheKey key = { .kind = "ftrace", .contents = contents, .subject = path, .source = path };
	if (recall(&survey, &key))
		return true;
	if (!read_through(&survey, 0, progress, error))
		return false;
	remember(&survey, &key);
	return true;
}

bool text_survey_more(TextTrace *self, uint64_t end)
{
	const guint kept = self->blocks->len - 1;
	const TextBlock last = g_array_index(self->blocks, TextBlock, kept);
	g_autofree char *window = g_malloc(LARGEST_WINDOW);
	g_autoptr(GArray) telling = g_array_new(FALSE, FALSE, sizeof(guint));
	Survey survey = {
		.trace = self,
		.window = window,
		.line = last.line,
		.floor = last.floor,
		.has_begun = true,
		.are_types_in_use = true,
		.telling = telling,
	};
	self->end = end;
	g_array_set_size(self->blocks, kept);
	if (read_through(&survey, last.block.start, NULL, NULL) && telling->len == 0 && self->blocks->len > kept)
		return true;
	g_array_set_size(self->blocks, kept);
	g_array_append_val(self->blocks, last);
	return false;
}
