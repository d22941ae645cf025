/* The end of a single file that is being written: is there more, and is it still the same file? */
#pragma once

#include <sys/stat.h>

#include "base/file.h"
#include "trace/format.h"

/* A writer of text is taken to flush at least this often. */
#define TW_TAIL_PATIENCE (TW_SECOND / 4)
/* Opening a log again only samples it, which is quicker than taking in more than this. */
#define TW_TAIL_MOST_GAINED ((uint64_t)4 << 20)
#define TW_TAIL_BYTES 128

typedef struct {
	char *path; /* NULL unless the source is growing. */
	struct stat status;
	uint64_t size;
	/* The last bytes before `size`. A file that was emptied and has filled again has others there. */
	uint8_t last[TW_TAIL_BYTES];
	char *identity; /* As it was at opening, since the file may come to hold something else. */
	bool is_outgrown;
} TwFileTail;

/* Opens the source's file, and sets up `tail`, which is zeroed, if it is growing. */
TwFile *tw_tail_open(TwFileTail *tail, const TwSource *source, GError **error);
void tw_tail_clear(TwFileTail *tail);

/* Takes in the new size. Once it has given TW_GROWTH_OUTGROWN, it always does. */
TwGrowth tw_tail_look(TwFileTail *tail, TwFile *file);
/* For a format that finds that it cannot take in what has come. */
TwGrowth tw_tail_outgrow(TwFileTail *tail);
/* True if it has been written to since it last grew, as when a header is filled in. */
bool tw_tail_is_touched(const TwFileTail *tail);
/* False if what the file held has been replaced. */
bool tw_tail_is_intact(const TwFileTail *tail, TwFile *file);
/* Where the last whole line ends; `from` if none does after that. */
uint64_t tw_tail_lines_end(const TwFileTail *tail, TwFile *file, uint64_t from, char newline);

/* For TwTraceOps, whether or not the source is growing. */
char *tw_tail_identity(const TwFileTail *tail, TwFile *file);
bool tw_tail_has_identity(const TwFileTail *tail, TwFile *file, const char *identity);
