/* A log's file as lines, from any offset. */
#pragma once

#include "base/file.h"
#include "tracewalk/value.h"

/* The most that is held at once, since a chunk counts its bits in 32 bits. */
#define LOG_MOST_HELD ((size_t)256 << 20)

typedef struct {
	TwFile *file;
	char *converted; /* All of a UTF-16 file as UTF-8, which the offsets then count; or NULL. */
	uint64_t begin;  /* After a BOM, and the hole that truncating a file under its writer leaves. */
	uint64_t end;
	char newline;
} LogText;

/* Errors do not name the file. Clear `text` even after one. */
bool log_text_open(LogText *text, const char *path, GError **error);
/* The same for a file that is open, which it takes; or NULL. */
bool log_text_init(LogText *text, TwFile *file, GError **error);
void log_text_clear(LogText *text);

typedef struct {
	const LogText *text;
	char *data;
	uint64_t base; /* The offset of `data`. */
	size_t length;
	uint64_t next;      /* Where the next line starts. */
	uint64_t keep_from; /* What lies before both this and `next` may be dropped. */
	size_t read_size;
	bool has_failed; /* A read came short, with `cause` as its errno. */
	int cause;
} LogLines;

/* Before the first line that starts at or after `from`, which is looked for up to `to`. */
LogLines log_lines_at(const LogText *text, uint64_t from, uint64_t to, size_t read_size);
/* The line at `next`, without its newline; it lasts until the next call. */
bool log_lines_next(LogLines *lines, TwBytes *line);
void log_lines_clear(LogLines *lines);

/* A line without leading NULs and BOMs, colours and final CRs. The result may be in `scratch`. */
TwBytes log_line_plain(TwBytes line, GString *scratch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LogText, log_text_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LogLines, log_lines_clear)
