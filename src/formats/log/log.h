/* An open log, and what the files of this folder do with it. */
#pragma once

#include "formats/log/schema.h"
#include "formats/log/survey.h"
#include "formats/tail.h"

/* Lines that came after their entry had been given out. */
typedef struct {
	uint64_t begin;
	uint64_t end;
} LogStraggler;

typedef struct {
	uint64_t last_entry; /* Its offset. */
	uint64_t shown_end;  /* Where the last stream ends. */
	int64_t written;     /* When the file last gained something, on the monotonic clock. */
	GArray *stragglers;  /* Of LogStraggler, in order. NULL unless the log grows. */
	LogSchema schema;    /* A twin of the log's, which may learn while the other is in use. */
} LogGrowth;

typedef struct {
	TwTrace trace;
	GPtrArray *definitions; /* Keeps the syntax's alive. */
	LogText text;
	LogSyntax syntax;
	uint64_t first_entry; /* The offset of the first line with a time. */
	LogStamp first_stamp;
	LogSurvey survey;
	LogSchema schema;
	TwEventType types[LOG_LEVEL_COUNT];
	TwEventType *type_list[LOG_LEVEL_COUNT];
	GArray *env; /* Of TwEnvEntry. */
	GStringChunk *strings;
	bool is_forced; /* Its definition was named. */
	TwFileTail tail;
	LogGrowth growth;
} LogTrace;

static inline const LogTrace *log_of(const TwStream *stream)
{
	return (const LogTrace *)stream->trace;
}

/* In detect.c. Finds the definition that suits the text best, or tries only the one named `forced`. */
bool log_detect(const LogText *text, const GPtrArray *definitions, const char *forced, LogSyntax *syntax,
                uint64_t *first_entry, GError **error);
/* False if the lines from `from` on have changed what log_detect() finds. */
bool log_syntax_holds(const LogTrace *log, uint64_t from);
/* The format of a line near either end that has a time, yet begins no entry. NULL if there is none. */
const LogDefinition *log_find_stray(const LogTrace *log, uint64_t *offset);
/* "line 3 is '...'", of the first with a time of day in it, or else with anything. NULL if there is no text.
 */
char *log_quote_line(const LogText *text);

/* In assume.c. Surveys the log, with a year, zone and boot time from the options, `others` or the file. */
void log_settle_clock(LogTrace *log, const TwOpenOptions *options, const GPtrArray *others);
void log_settle_host(LogTrace *log, const GPtrArray *others);

/* In stream.c. For the entries from offset `begin` up to `end`. */
TwStream *log_stream_new(const LogTrace *log, uint64_t begin, uint64_t end);
/* Before it is read. It then ends at `end`, which may leave out the entry at `last_entry`. */
void log_stream_let_grow(TwStream *base, uint64_t last_entry, uint64_t end);
void log_stream_lengthen(TwStream *base, uint64_t end);

/* In grow.c, for a growing source. */
void log_trim_half_line(LogTrace *log);
void log_let_grow(LogTrace *log);
TwGrowth log_grow(TwTrace *trace, bool is_final);
void log_growth_clear(LogGrowth *growth);

/* In decode.c. */
void log_decode(const TwChunk *chunk, const TwRecord *record, TwScope first, TwFields *fields);
