/*
 * The format knows only processes and threads, by number. Threads keep their own numbers, plus ten million
 * for each further host; CPUs, and traces whose events have neither, get numbers that no Linux thread has.
 */
#pragma once

#include "export/output.h"
#include "tracewalk/owner.h"

typedef struct ChromeTracks ChromeTracks;

typedef struct {
	int64_t tid;
	int64_t pid;
	char *name; /* NULL if it is unknown. */
	char *process_name;
} ChromeTrack;

/* Threads are named as `states`, which may be NULL, have them at `time`. */
ChromeTracks *chrome_tracks_new(const TwStates *states, TwTime time);
void chrome_tracks_free(ChromeTracks *tracks);

/* These add what they do not find. A track lasts as long as `tracks`. */
const ChromeTrack *chrome_thread_track(ChromeTracks *tracks, const TwOwner *thread);
const ChromeTrack *chrome_cpu_track(ChromeTracks *tracks, const char *host, uint32_t cpu);
const ChromeTrack *chrome_trace_track(ChromeTracks *tracks, const char *host, const TwTrace *trace);

/* "threads/TID/`key`" of the host at `time`, or the last that it was. */
TwValue chrome_thread_state(const ChromeTracks *tracks, const char *host, int64_t tid, const char *key,
                            TwTime time);

/* Starts a record, after a comma, up to the comma that follows its thread. */
void chrome_begin_record(TwOutput *output, char phase, TwBytes name, const ChromeTrack *track);
/* A record for the name of each thread and process. */
void chrome_write_names(const ChromeTracks *tracks, TwOutput *output);
