/*
 * ftrace's text, as one stream that mixes CPUs. Nothing in it declares its types of event, so opening reads
 * it once, to learn them and to cut it into blocks.
 */
#pragma once

#include "formats/ftrace/blocks.h"
#include "formats/ftrace/text_line.h"
#include "formats/ftrace/text_shape.h"
#include "formats/ftrace/trace.h"
#include "trace/format.h"

typedef struct {
	TwEventType type;
	TextShape *shape;
} TextType;

/* The types that share a name. */
typedef struct {
	GPtrArray *shaped; /* Of TextType; the first that fits counts. */
	TextType *plain;   /* NULL unless some line fits none. */
} TextFamily;

typedef struct {
	FtraceBlock block;
	uint64_t line;
	TwTime floor; /* No key in the block is lower, and none before it higher. */
} TextBlock;

typedef struct {
	FtraceTrace base;
	GHashTable *families; /* From a name to a TextFamily. */
	GArray *blocks;       /* Of TextBlock. */
	uint64_t end;         /* Of the text, which leaves out a line that is still being written. */
	/* Whether any line has these columns. */
	bool has_pid;
	bool has_flags;
	unsigned decimals;
} TextTrace;

/* Fills in the families, the blocks and what columns there are. False if it could not read the file. */
bool text_survey(TextTrace *self, TwProgress *progress, GError **error);
/* Adds the blocks up to `end`. False if their lines need types or columns that there are not. */
bool text_survey_more(TextTrace *self, uint64_t end);

GHashTable *text_families_new(void);
/* Gives `entry` a type if none fits it, and returns whether it did. */
bool text_learn_type(TextTrace *self, const TextEntry *entry);
/* Whether text_learn_type() would leave the types as they are. */
bool text_knows_type(const TextTrace *self, const TextEntry *entry);
/* NULL if the line is cut short, or the file has changed. */
const TextType *text_find_type(const TextTrace *self, const TextEntry *entry);
/* Completes the types, once the columns are known. */
void text_describe_context(TextTrace *self);

TwAccessor *text_bind(const TwEventType *type, TwScope scope, size_t member);
void text_decode(const TwChunk *chunk, const TwRecord *record, TwScope first, TwFields *fields);
