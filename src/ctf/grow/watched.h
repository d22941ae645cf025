/* One file of a trace that is being written. */
#pragma once

#include "ctf/grow/site.h"
#include "ctf/grow/tail.h"
#include "ctf/stream.h"

typedef struct {
	CtfSite *site;
	char *path;
	CtfSighting sighting;
	CtfTail *tail;     /* NULL if it could not be opened, or is known to be no stream. */
	CtfStream *stream; /* The stream that it ends, if any. */
	bool is_stray;
} CtfWatched;

/* Takes `path`. */
CtfWatched *ctf_watched_new(CtfSite *site, char *path);
void ctf_watched_free(CtfWatched *file);

/* For a file that is in no stream: opens it anew if it has changed. False if it is gone. */
bool ctf_watched_open(CtfWatched *file, const TwTrace *trace, const CtfSchema *schema, uint64_t reach,
                      GPtrArray *notices);
/* For the last file of a stream: takes what it has gained. False if it is not what it was. */
bool ctf_watched_take(CtfWatched *file);
/* For another file of a stream. */
bool ctf_watched_is_unchanged(CtfWatched *file);

/* Its first packet, whole or not; NULL if it has none. */
static inline const CtfPacket *ctf_watched_first(const CtfWatched *file)
{
	return file->tail ? file->tail->file->first : NULL;
}

static inline uint64_t ctf_watched_taken(const CtfWatched *file)
{
	return file->tail ? ctf_tail_taken(file->tail) : 0;
}
