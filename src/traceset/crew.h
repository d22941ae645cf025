/* A job that reads stretches on several threads: for work that needs no merge. */
#pragma once

#include "traceset/index.h"
#include "traceset/stretch.h"

/* The records of a chunk from `first` up to, but not including, `end`. There is at least one. */
typedef struct {
	TwChunk *chunk;
	uint32_t first;
	uint32_t end;
	const TwClockMap *clock;
} TwChunkSlice;

typedef struct TwCrewTask TwCrewTask;

/* What one thread keeps. Put it first in a struct of your own. */
typedef struct {
	TwSieve *sieve; /* If set, what it passes over is not read. Borrowed. */
} TwReader;

typedef struct {
	/* These run on the reader's thread, beside other readers. A reader's stretches come in order of rank. */
	TwReader *(*new_reader)(TwCrewTask *task);
	void (*enter)(TwReader *reader, const TwStretch *stretch); /* May be NULL. */
	void (*take)(TwReader *reader, const TwChunkSlice *slice);
	/* Only when the stretch was read to its end. May be NULL. */
	void (*leave)(TwReader *reader, const TwStretch *stretch);

	/* Runs for each reader in turn on the thread that steps, once all reading is done. May be NULL. */
	void (*gather)(TwReader *reader);
	void (*free_reader)(TwReader *reader);
} TwCrewOps;

/* Put it in a struct of your own, which must outlive the job. */
struct TwCrewTask {
	const TwCrewOps *ops;
	const TwTraceset *traceset;
	/* Records whose sort time is outside it are left out. The first step ends it at the horizon. */
	TwRange range;
	unsigned jobs;      /* The most threads, counting the one that steps. Usually the traceset's. */
	const TwJob *outer; /* If another job steps this one: cancelling that stops the threads too. */
};

/*
 * Takes `stretches`; if that is NULL, the first step calls tw_stretches_new(). The thread that steps is a
 * reader too. The others start at the first step, read on between steps, and are gone once the job is done or
 * freed.
 */
TwJob *tw_crew_job(TwCrewTask *task, GArray *stretches);
