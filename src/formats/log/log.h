/* An open log, and what the files of this folder do with it. */
#pragma once

#include "formats/log/schema.h"
#include "formats/log/survey.h"
#include "trace/format.h"

typedef struct {
	TwTrace trace;
	GPtrArray *definitions; /* Keeps the syntax's alive. */
	LogText text;
	LogSyntax syntax;
	uint64_t first_entry; /* The offset of the first line with a time. */
	LogSurvey survey;
	LogSchema schema;
	TwEventType types[LOG_LEVEL_COUNT];
	TwEventType *type_list[LOG_LEVEL_COUNT];
	GArray *env; /* Of TwEnvEntry. */
	GStringChunk *strings;
} LogTrace;

static inline const LogTrace *log_of(const TwStream *stream)
{
	return (const LogTrace *)stream->trace;
}

/* In detect.c. Finds the definition that suits the text best, or tries only the one named `forced`. */
bool log_detect(const LogText *text, const GPtrArray *definitions, const char *forced, LogSyntax *syntax,
                uint64_t *first_entry, GError **error);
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

/* In decode.c. */
void log_decode(const TwChunk *chunk, const TwRecord *record, TwScope first, TwFields *fields);
