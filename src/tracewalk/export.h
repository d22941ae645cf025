/* Writing a cut of a traceset for other tools. tracewalk(1) says what each format holds. */
#pragma once

#include "tracewalk/query.h"

G_BEGIN_DECLS

typedef struct TwExport TwExport;

typedef enum {
	TW_EXPORT_CTF,    /* A folder of CTF 1.8 traces. */
	TW_EXPORT_CHROME, /* A file of Trace Event JSON. It has the query's states too: build them first. */
} TwExportFormat;

/* Hears of losses, damage and oddities in the range. Put it first in a struct of your own. */
typedef struct TwNoticeListener TwNoticeListener;
struct TwNoticeListener {
	void (*hear)(TwNoticeListener *listener, const TwEvent *entry);
};

typedef struct {
	TwExportFormat format;
	TwRange range;
	const char *path; /* "-" is standard output, for a format that is one file. */
	/* Allows `path` to be a plain file, or a folder that holds an earlier export and nothing else. */
	bool may_replace;
	/* Paths that are to be left alone as the traces are, ending in NULL; or NULL. */
	const char *const *inputs;
	TwNoticeListener *listener; /* Borrowed; or NULL. */
} TwExportRequest;

/* Of the events that `query` picks. Fails if the path is taken, cannot be written, or lies in a trace. */
TW_API TwExport *tw_export_new(const TwQuery *query, const TwExportRequest *request, GError **error);
/* Leaves nothing behind unless the export was committed. Free its job first. */
TW_API void tw_export_free(TwExport *self);

/* There can be only one. It ends early if a write fails. Of a live traceset, it writes what there was at
 * tw_export_new(). */
TW_API TwJob *tw_export_job(TwExport *self);
/* Once the job is done: puts the export at its path, or tells why it could not be written. */
TW_API bool tw_export_commit(TwExport *self, GError **error);

TW_API uint64_t tw_export_events(const TwExport *self);
/* Those that were given a later time, because a clock stepped back more often than CTF can follow. */
TW_API uint64_t tw_export_delayed_events(const TwExport *self);
/*
 * For CTF: the name of the scheduler's switch event, if the query kept some of those in the range and dropped
 * others, which makes owners and states wrong in the cut. Else NULL. It lasts as long as the traceset.
 */
TW_API const char *tw_export_thinned_switch(const TwExport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwExport, tw_export_free)

G_END_DECLS
