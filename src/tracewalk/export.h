/* Writing a cut of a traceset for other tools. tracewalk(1) says what each format holds. */
#pragma once

#include "tracewalk/query.h"

G_BEGIN_DECLS

typedef struct TwExport TwExport;

typedef enum {
	TW_EXPORT_CTF,    /* A folder of CTF 1.8 traces. */
	TW_EXPORT_CHROME, /* A file of Trace Event JSON. It has the query's states too: build them first. */
} TwExportFormat;

typedef enum {
	TW_EXPORT_PLAIN = 0,
	/* Allows the path to be a plain file, or a folder that holds an earlier export and nothing else. */
	TW_EXPORT_REPLACE = 1 << 0,
} TwExportFlags;

/* `entry` has a notice (tw_event_notice()), and is borrowed for the call. */
typedef void (*TwNoticeFunc)(const TwEvent *entry, void *data);

/*
 * Of the events in `range` that `query` picks. A `path` of "-" is standard output, for a format that is one
 * file. Fails if the path is taken, cannot be written, or lies in a trace. Free it before the traceset.
 */
TW_API TwExport *tw_export_new(const TwQuery *query, TwRange range, TwExportFormat format, const char *path,
                               TwExportFlags flags, GError **error);
/* Has its job call `func`, unless that is NULL, for the losses, damage and oddities in the range. */
TW_API void tw_export_on_notice(TwExport *self, TwNoticeFunc func, void *data);
/* Leaves nothing behind unless the export was committed. Free its job first. */
TW_API void tw_export_free(TwExport *self);

/* There can be only one. It ends early if a write fails, or if the query needs states that are not built. Of
 * a live traceset, it writes what there was at tw_export_new(). */
TW_API TwJob *tw_export_job(TwExport *self);
/* Once the job is done: puts the export at its path, or tells why it could not be written. */
TW_API bool tw_export_commit(TwExport *self, GError **error);

/* How many events have been written so far. */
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
