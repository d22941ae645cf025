/* Telling the lines that begin an entry from those that carry one on. */
#pragma once

#include "formats/log/definition.h"
#include "formats/log/stamp.h"
#include "formats/log/text.h"

/* How one log's lines are written. */
typedef struct {
	const LogDefinition *definition;
	bool has_level_column; /* Most entries have a level right after the time. */
	bool is_indented;      /* Otherwise a line that starts with a blank begins no entry. */
	bool is_on_trial;      /* Its format is still being chosen, so `also_time` is left out. */
	/* In JSON, the best ranks that the first entries have: with keys as good, a line need not be read on. */
	guint best_time_rank;
	guint best_level_rank;
} LogSyntax;

/* What listing needs of an entry's first line. */
typedef struct {
	LogStamp stamp;
	TwBytes rest; /* What the pattern is for, or the JSON object after its brace. */
	/* In JSON, the values that gave the time and the level; or NULL. */
	const char *time_value;
	const char *level_value;
	guint time_rank; /* Of their keys, as log_definition_role gives it; or G_MAXUINT. */
	guint level_rank;
} LogHead;

/* False if `line`, which is plain, begins no entry. */
bool log_head_read(const LogSyntax *syntax, TwBytes line, LogHead *head);
/* NULL unless the definition has a pattern and it matches. */
GMatchInfo *log_pattern_match(const LogDefinition *definition, TwBytes text);
/* False if the group took no part in the match. */
bool log_pattern_group(const GMatchInfo *match, TwBytes text, int group, TwBytes *part);

/* Goes through the entries whose first lines start in a range of offsets. */
typedef struct {
	const LogSyntax *syntax;
	LogLines lines;
	uint64_t to;
	GString *scratch;
	uint64_t offset; /* Of the entry found last. */
	LogHead head;    /* Its text lasts until the next is looked for. */
} LogEntries;

LogEntries log_entries_in(const LogText *text, const LogSyntax *syntax, uint64_t from, uint64_t to,
                          size_t read_size);
bool log_entries_next(LogEntries *entries);
void log_entries_clear(LogEntries *entries);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LogEntries, log_entries_clear)
