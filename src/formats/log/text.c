#include "formats/log/text.h"

#include <errno.h>

#include "base/text.h"
#include "formats/log/bytes.h"

#define BOM "\xEF\xBB\xBF"

enum {
	HEAD_BYTES = 16 * 1024,
	LARGEST_READ = 256 * 1024,
};

static size_t read_text(const LogText *text, uint64_t offset, char *buffer, size_t length)
{
	length = MIN(length, text->end - offset);
	if (!text->converted)
		return tw_file_read(text->file, offset, (uint8_t *)buffer, length);
	memcpy(buffer, text->converted + offset, length);
	return length;
}

/* Known by its BOM, or by starting with four characters of ASCII. NULL for any other text. */
static const char *wide_encoding(const char *head, size_t length)
{
	if (length < 8)
		return NULL;
	const bool even = head[0] && head[2] && head[4] && head[6] && !(head[1] | head[3] | head[5] | head[7]);
	const bool odd = head[1] && head[3] && head[5] && head[7] && !(head[0] | head[2] | head[4] | head[6]);
	if (memcmp(head, "\xFF\xFE\0\0", 4) == 0)
		return "UTF-32LE";
	if (even || memcmp(head, "\xFF\xFE", 2) == 0)
		return "UTF-16LE";
	return odd || memcmp(head, "\xFE\xFF", 2) == 0 ? "UTF-16BE" : NULL;
}

static bool convert(LogText *text, const char *encoding, GError **error)
{
	const bool fits = text->end <= LOG_MOST_HELD;
	gsize used = 0;
	gsize length = 0;
	if (fits) {
		g_autofree char *wide = g_malloc(text->end);
		if (read_text(text, 0, wide, text->end) == text->end)
			text->converted = g_convert(wide, (gssize)text->end, "UTF-8", encoding, &used, &length, NULL);
	}
	if (!text->converted)
		return tw_fail(error, TW_ERROR_UNSUPPORTED,
		               "this is %s text, but %s; convert it with `iconv -c -f %s -t UTF-8`", encoding,
		               fits ? "not all of it is valid" : "too large to convert in memory", encoding);
	text->end = length;
	return true;
}

bool log_text_open(LogText *text, const char *path, GError **error)
{
	return log_text_init(text, tw_file_open(path, error), error);
}

bool log_text_init(LogText *text, TwFile *file, GError **error)
{
	*text = (LogText){ .file = file, .newline = '\n' };
	if (!text->file)
		return false;
	text->end = tw_file_size(text->file);
	g_autofree char *head = g_malloc(HEAD_BYTES);
	size_t length = read_text(text, 0, head, HEAD_BYTES);
	const char *encoding = wide_encoding(head, length);
	if (encoding) {
		if (!convert(text, encoding, error))
			return false;
		length = read_text(text, 0, head, HEAD_BYTES);
	}
	while (length > 0 && head[0] == '\0') {
		size_t zeros = length;
		if (memcmp(head, head + 1, length - 1) != 0)
			for (zeros = 0; head[zeros] == '\0';)
				zeros++;
		text->begin += zeros;
		length = read_text(text, text->begin, head, HEAD_BYTES);
	}
	if (length >= strlen(BOM) && memcmp(head, BOM, strlen(BOM)) == 0)
		text->begin += strlen(BOM);
	if (length > 0 && !memchr(head, '\n', length) && memchr(head, '\r', length - 1))
		text->newline = '\r';
	return true;
}

void log_text_clear(LogText *text)
{
	g_clear_pointer(&text->file, tw_file_free);
	g_clear_pointer(&text->converted, g_free);
}

/* False if there is no more. */
static bool read_more(LogLines *lines)
{
	const uint64_t offset = lines->base + lines->length;
	if (offset >= lines->text->end || lines->has_failed)
		return false;
	const uint64_t kept = MIN(lines->keep_from, lines->next);
	if (kept > lines->base) {
		lines->length -= kept - lines->base;
		memmove(lines->data, lines->data + (kept - lines->base), lines->length);
		lines->base = kept;
	}
	const size_t wanted = MIN(lines->read_size, lines->text->end - offset);
	lines->data = g_realloc(lines->data, lines->length + wanted);
	const size_t got = read_text(lines->text, offset, lines->data + lines->length, wanted);
	lines->has_failed = got < wanted;
	lines->cause = errno;
	/* So that a long line takes few reads. */
	lines->read_size = MIN(2 * lines->read_size, LARGEST_READ);
	lines->length += got;
	return got > 0;
}

LogLines log_lines_at(const LogText *text, uint64_t from, uint64_t to, size_t read_size)
{
	const bool is_first = from <= text->begin;
	const uint64_t base = is_first ? text->begin : from - 1;
	LogLines lines = {
		.text = text, .base = base, .next = base, .keep_from = UINT64_MAX, .read_size = read_size
	};
	while (!is_first && lines.next < to && read_more(&lines)) {
		const char *newline = memchr(lines.data, text->newline, lines.length);
		lines.next = lines.base + (newline ? (size_t)(newline + 1 - lines.data) : lines.length);
		if (newline)
			break;
	}
	return lines;
}

bool log_lines_next(LogLines *lines, TwBytes *line)
{
	size_t searched = 0;
	size_t held = 0;
	const char *newline = NULL;
	do {
		held = lines->base + lines->length - lines->next;
		if (held > searched)
			newline =
				memchr(lines->data + lines->length - held + searched, lines->text->newline, held - searched);
		searched = held;
	} while (!newline && held < LOG_MOST_HELD && read_more(lines));
	if (held == 0)
		return false;
	const char *start = lines->data + lines->length - held;
	*line = newline ? log_span(start, newline) : (TwBytes){ start, held };
	lines->next += line->length + (newline != NULL);
	return true;
}

void log_lines_clear(LogLines *lines)
{
	g_clear_pointer(&lines->data, g_free);
}

/* The length of the sequence at `at` that sets a colour or clears the rest of the line, or 0. */
static size_t colour_length(const char *at, const char *end)
{
	const char *code = at;
	if (!log_skip_text(&code, end, "\x1b["))
		return 0;
	while (code < end && (g_ascii_isdigit(*code) || *code == ';' || *code == ':'))
		code++;
	return code < end && (*code == 'm' || *code == 'K') ? (size_t)(code + 1 - at) : 0;
}

TwBytes log_line_plain(TwBytes line, GString *scratch)
{
	const char *at = line.data;
	const char *end = log_end(line);
	while (at < end && *at == '\0')
		at++;
	log_skip_text(&at, end, BOM);
	while (end > at && end[-1] == '\r')
		end--;
	const char *escape = memchr(at, '\x1b', (size_t)(end - at));
	if (G_LIKELY(!escape))
		return log_span(at, end);
	g_string_truncate(scratch, 0);
	for (; escape; escape = memchr(at, '\x1b', (size_t)(end - at))) {
		const size_t colour = colour_length(escape, end);
		g_string_append_len(scratch, at, escape - at + (colour == 0));
		at = escape + MAX(colour, 1);
	}
	g_string_append_len(scratch, at, end - at);
	return tw_bytes_of_string(scratch);
}
