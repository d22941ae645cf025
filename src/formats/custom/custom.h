/* Adapts a program's callbacks to a trace, its streams and their chunks. */
#pragma once

#include "formats/tail.h"
#include "tracewalk/custom_format.h"

/* A position of the program's counts as a byte. */
#define CUSTOM_SCALE ((uint64_t)8 * TW_POSITIONS_PER_BIT)
/*
 * A chunk is the events in one block of positions, and the notices from there to the next event, so it is the
 * same however it is reached. Notices before a stream's first event are a chunk of their own.
 */
#define CUSTOM_BLOCK ((uint64_t)16 * 1024)
#define CUSTOM_NOWHERE UINT64_MAX

struct TwCustomFormat {
	char *name;
	char *summary;
	TwFormatOpenFunc open;
	TwFormatReadFunc read;
	TwFormatRecogniseFunc recognise;
	TwFormatFindFunc find;
	void *data;
};

/* A structure of plain fields. */
typedef struct {
	TwFieldType type;
	GPtrArray *members; /* Of TwFieldType. */
} CustomScope;

typedef struct {
	TwEventType type;
	CustomScope payload;
} CustomType;

typedef struct CustomTrace CustomTrace;

typedef enum {
	CUSTOM_NOTHING,
	CUSTOM_EVENT,
	CUSTOM_LOSS,
	CUSTOM_DAMAGE,
} CustomEntryKind;

struct TwEntry {
	const CustomTrace *trace;
	CustomEntryKind kind;
	const CustomType *type;
	TwTime time;
	uint32_t cpu;
	GArray *values;      /* Of TwValue. */
	GStringChunk *bytes; /* Those of the values. */
	uint64_t lost;
	GString *cause;
};

struct CustomTrace {
	TwTrace trace;
	const TwCustomFormat *format;
	TwFile *file;
	TwFileTail tail;
	GStringChunk *strings;
	GArray *env;      /* Of TwEnvEntry. */
	GPtrArray *types; /* Of CustomType. */
	CustomScope context;
	void *data;
	GDestroyNotify free_data;
	GMutex lock; /* Held around the callbacks, and for `entry` and what the streams learn. */
	TwEntry entry;
};

/* Where a chunk starts, and the key of the event before it. */
typedef struct {
	uint64_t position;
	TwTime floor;
} CustomMark;

typedef struct {
	TwStream stream;
	CustomTrace *trace;
	bool can_find;
	/* The rest is what reading from the start has shown, for a stream that cannot find its entries. */
	GArray *marks; /* Of CustomMark: that of one chunk in each `stride`. */
	uint64_t stride;
	uint64_t chunks;
	CustomMark frontier;   /* That of the last chunk known. */
	uint64_t end;          /* Or CUSTOM_NOWHERE. */
	TwReadStatus ending;   /* What was met there. */
	TwNotice *last_notice; /* What is wrong there, or NULL. */
	bool is_holding_back;  /* It has only notices, which wait for an event to take their time from. */
} CustomStream;

typedef struct {
	TwChunk chunk;
	CustomMark next; /* At CUSTOM_NOWHERE if this is the last. */
	GArray *values;  /* Of TwValue. A record's `body` is the index of its first. */
	GStringChunk *bytes;
} CustomChunk;

/* draft.c */
TwTrace *custom_trace_open(const TwCustomFormat *format, const TwSource *source, GError **error);
TwValueKind custom_field_kind(const TwFieldType *field);

/* entry.c */
void custom_entry_init(TwEntry *entry, const CustomTrace *trace);
void custom_entry_clear(TwEntry *entry);
/* Fills the trace's entry, checking all that the program gives. A failure's cause is in the entry too. */
TwReadStatus custom_read_entry(CustomStream *stream, uint64_t *position);
/* The first entry at or after `position`, or CUSTOM_NOWHERE. */
uint64_t custom_find_entry(CustomStream *stream, uint64_t position);
/* Where reading goes on after a failure at `position`, or CUSTOM_NOWHERE. */
uint64_t custom_recover(CustomStream *stream, uint64_t position);

/* chunk.c. NULL if there is nothing from `start` on. */
CustomChunk *custom_read_chunk(CustomStream *stream, CustomMark start);
void custom_decode(const TwChunk *chunk, const TwRecord *record, TwScope first, TwFields *fields);
void custom_free_chunk(TwChunk *chunk);

/* stream.c */
void custom_add_stream(CustomTrace *trace, const char *name, uint64_t size);
/* Makes the size of a trace that is followed at least that of its file. */
void custom_cover_file(CustomTrace *self);
TwGrowth custom_grow(TwTrace *trace, bool is_final);
