/* What a file is, when it is no trace that we can read; and telling the user so. */
#pragma once

#include "tracewalk/api.h"

/* Growing text that is shorter may yet show itself to be a trace. */
#define TW_TELLING_TEXT_BYTES 4096

typedef enum {
	TW_SNIFFED_UNREADABLE,
	TW_SNIFFED_EMPTY,
	TW_SNIFFED_TEXT,
	TW_SNIFFED_BINARY,
	TW_SNIFFED_PERF,
	TW_SNIFFED_CTF_STREAM,
	TW_SNIFFED_UTF16,
	TW_SNIFFED_PACKED,         /* In a way that we unpack, but only one layer deep. */
	TW_SNIFFED_FOREIGN_PACKED, /* In another way. */
} TwSniffed;

/* Goes by the start of a regular file. */
TwSniffed tw_sniff(const char *path);
/* False for the files of a CTF trace, although a stream may carry lines of text and metadata may have dates.
 */
bool tw_may_be_log(const char *path);

/*
 * Sets an error that says why no format takes the file, and what to do; returns false. `is_copy` if it came
 * out of a pipe or an archive, so that no other program can be given its path.
 */
bool tw_refuse_file(const char *path, bool is_copy, GError **error);
