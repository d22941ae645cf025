/*
 * What a format implements: a stream is a sequence of events that it hands out in chunks. A chunk lists its
 * events, so that stepping, merging and counting need no call into the format.
 */
#pragma once

#include <stdatomic.h>

#include "base/varint.h"
#include "trace/clock_map.h"
#include "trace/notice.h"
#include "trace/type.h"
#include "tracewalk/job.h"

typedef struct TwStream TwStream;
typedef struct TwChunk TwChunk;

/* Rises along a stream. Four to a bit of event data, which leaves room for notices between events. */
typedef uint64_t TwStreamPosition;
#define TW_POSITIONS_PER_BIT 4
#define TW_POSITION_END UINT64_MAX

#define TW_NO_CPU UINT32_MAX
#define TW_USUAL_CHUNK_BYTES ((size_t)64 * 1024)

/* An event or a notice in a chunk. */
typedef struct {
	TwTime key;              /* The sort time, on the trace's own clock. */
	const TwEventType *type; /* NULL for a notice. */
	uint32_t start;          /* The bit of the chunk's data at which it starts; a notice's index. */
	uint32_t body;           /* The bit at which its header ends. */
} TwRecord;

/* Never changes once a stream has handed it out, and is never empty. */
struct TwChunk {
	atomic_uint references;
	TwStream *stream;
	TwRecord *records;
	uint32_t count;
	TwTime *times;      /* One to a record; NULL if each time is its record's key. */
	GPtrArray *notices; /* Of TwNotice; NULL if there are none. */
	uint8_t *data;
	uint32_t end;          /* The bit of `data` at which the last event ends. */
	TwStreamPosition base; /* The position of an event that starts at the first bit of `data`. */
	TwBytes packet;        /* The bytes of the packet's scopes. */
	uint32_t cpu;          /* Or TW_NO_CPU. */
	uint32_t *cpus;        /* One to a record, in a stream that mixes CPUs; else NULL. */
	/*
	 * Of a trace that grows: it reached the end of the stream as that was known. Read again, it may have more
	 * records, so what follows is looked for by position, not with `after`.
	 */
	bool is_open_ended;
};

/* Any thread may call these, through trace/growth.h. Trouble is reported as notices in the chunks. */
typedef struct {
	/* The chunk that follows `chunk`, or the first if that is NULL. NULL at the end. */
	TwChunk *(*after)(TwStream *stream, const TwChunk *chunk);
	/* The last chunk that starts before `position`. NULL if there is none. */
	TwChunk *(*before)(TwStream *stream, TwStreamPosition position);
	/* A chunk at or close to `key`: the caller walks from there. NULL only if the stream is empty. */
	TwChunk *(*near)(TwStream *stream, TwTime key);
	/*
	 * For a stream that must be read once before it can be bisected: reads on a little if `advance`, gives
	 * the key reached, and returns the fraction done. Others return 1. Going through it with `after`
	 * prepares it too. NULL in a format whose streams are always prepared, as are the next two.
	 */
	double (*prepare)(TwStream *stream, bool advance, TwTime *reached);
	/* Appends all that a prepared stream has learnt, in no more than 0.1% of its size. */
	void (*save_marks)(TwStream *stream, GByteArray *out);
	/* Prepares the stream from just what that wrote for the same files. False if it makes no sense. */
	bool (*load_marks)(TwStream *stream, TwByteReader *reader);
	/* Fills `fields`, which is empty, with the scopes from `first` on. */
	void (*decode)(const TwChunk *chunk, const TwRecord *record, TwScope first, TwFields *fields);
	/* NULL in a format that has no raw values of a clock. */
	bool (*cycles)(const TwChunk *chunk, const TwRecord *record, uint64_t *cycles);
	/*
	 * Adds notices of what breaks the format's specification without hindering reading: in `chunk`, or in the
	 * stream as a whole if that is NULL. NULL in a format that has no specification.
	 */
	void (*audit)(const TwStream *stream, const TwChunk *chunk, GPtrArray *notices);
	/* Releases the chunk's struct and what the format added to it. */
	void (*free_chunk)(TwChunk *chunk);
	void (*free)(TwStream *stream);
} TwStreamOps;

struct TwStream {
	const TwStreamOps *ops;
	const TwTrace *trace;
	char *name;               /* Unique in the trace, and the same when the trace has moved or grown. */
	char *path;               /* Of its first file. */
	_Atomic uint64_t size;    /* In bytes. */
	_Atomic uint32_t growths; /* How often it has become longer. */
	bool has_clock;           /* Without one, keys count bytes. */
	uint64_t key_span;        /* Without one, how many keys it takes up. */
	uint32_t cpu;             /* That of its first packet, or TW_NO_CPU. */
	/* The format's numbers for the stream's kind and for the stream, as messages give them. */
	uint64_t class_id;
	uint64_t id;
	/* Set by the traceset. */
	uint32_t index;     /* Its rank in the merge. */
	size_t chunk_bytes; /* How much event data a chunk should hold. */
};

struct TwEvent {
	TwChunk *chunk;
	const TwRecord *record;
	const TwClockMap *clock; /* To the traceset's. NULL leaves times on the trace's own. */
};

TwChunk *tw_chunk_ref(TwChunk *chunk);
void tw_chunk_unref(TwChunk *chunk);
TwStreamPosition tw_chunk_position(const TwChunk *chunk, uint32_t index);
/* The bit of the chunk's data at which the event ends. */
uint32_t tw_record_end(const TwChunk *chunk, const TwRecord *record);

/* As recorded, on the trace's own clock. */
static inline TwTime tw_record_time(const TwChunk *chunk, const TwRecord *record)
{
	return chunk->times ? chunk->times[record - chunk->records] : record->key;
}

/* These two may give TW_NO_CPU. */
static inline uint32_t tw_record_cpu(const TwChunk *chunk, const TwRecord *record)
{
	return G_UNLIKELY(chunk->cpus) ? chunk->cpus[record - chunk->records] : chunk->cpu;
}

static inline uint32_t tw_event_cpu_number(const TwEvent *event)
{
	return tw_record_cpu(event->chunk, event->record);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwChunk, tw_chunk_unref)
