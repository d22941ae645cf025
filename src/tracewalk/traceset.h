/*
 * Traces on one clock. Any number of threads may read a traceset at once, each through its own cursors.
 * Changing an offset needs the traceset alone: free its cursors and jobs first.
 */
#pragma once

#include "tracewalk/error.h"
#include "tracewalk/job.h"
#include "tracewalk/notice.h"
#include "tracewalk/trace.h"

G_BEGIN_DECLS

typedef struct TwTraceset TwTraceset;
typedef struct TwOpenOptions TwOpenOptions;

/* With every default. Setters copy their arguments. */
TW_API TwOpenOptions *tw_open_options_new(void);
/* A traceset that was opened with them does not need them. */
TW_API void tw_open_options_free(TwOpenOptions *options);
/*
 * CTF metadata for captures that have none beside them. A path that is a file is then a trace of that one
 * stream; a folder's files are the streams of one trace, whatever metadata it holds.
 */
TW_API void tw_open_options_set_metadata(TwOpenOptions *options, const char *path);
/*
 * Reads files as this one of tw_formats_list(), whatever they look like; NULL goes by their contents. Among
 * several paths, one that is plainly of another format still opens as that.
 */
TW_API void tw_open_options_set_input_format(TwOpenOptions *options, const char *name);
/* Leaves out the traces at or under these `paths`, which end in NULL. One that does not exist is an error. */
TW_API void tw_open_options_set_left_out(TwOpenOptions *options, const char *const *paths);
/* For logs whose times have no year. */
TW_API bool tw_open_options_set_log_year(TwOpenOptions *options, int year, GError **error);
/* For logs whose times have no zone: "UTC", "local", "+01:00" or "Europe/Paris". */
TW_API bool tw_open_options_set_log_zone(TwOpenOptions *options, const char *name, GError **error);
/*
 * Hears of archives being unpacked and pipes being read; for a pipe the fraction is negative until the end.
 * It is not called once opening has ended. `func` may be NULL.
 */
TW_API void tw_open_options_set_progress(TwOpenOptions *options, TwProgressFunc func, void *data);
/*
 * The most threads that a scan of the traceset uses, counting the one that steps its job. With 0, the
 * default, that is the number of processors that the process may use. Results never depend on it.
 */
TW_API void tw_open_options_set_jobs(TwOpenOptions *options, unsigned jobs);

/*
 * Opens every trace at or under the NULL-terminated `paths`, without scanning any. Fails if a path is missing
 * or holds no trace, or if no trace can be read; a bad trace among good ones becomes a notice. A log is
 * opened only when it is named. A pipe, or "-" for standard input, is read to its end first.
 */
TW_API TwTraceset *tw_traceset_open(const char *const *paths, GError **error);
/* The same; `options` may be NULL. */
TW_API TwTraceset *tw_traceset_open_with(const char *const *paths, const TwOpenOptions *options,
                                         GError **error);
/* Free all that was made from it first. All that it lent ends with it. */
TW_API void tw_traceset_free(TwTraceset *traceset);

/* How many traces it has, at any depth. */
TW_API size_t tw_traceset_trace_count(const TwTraceset *traceset);
/* In the order that breaks ties between equal times; NULL beyond the last. */
TW_API const TwTrace *tw_traceset_trace(const TwTraceset *traceset, size_t index);
/*
 * The traces (const TwTrace *) that `name` picks: those with that very name, else those that have it as whole
 * path components, else as any part. If there are none, fails with a message that lists the names.
 */
TW_API GPtrArray *tw_traceset_find_traces(const TwTraceset *traceset, const char *name, GError **error);

/* What is added to the trace's own times, by enclosing tracesets too. alignment.h tells of drift. */
TW_API TwDuration tw_traceset_offset(const TwTraceset *traceset, const TwTrace *trace);
/*
 * Replaces the trace's own alignment; the offsets of enclosing tracesets (member.h) add to it. Fails if that
 * would take the trace's times out of range.
 */
TW_API bool tw_traceset_set_offset(TwTraceset *traceset, const TwTrace *trace, TwDuration offset,
                                   GError **error);

/* How many event types its traces declare. Some may never occur. */
TW_API size_t tw_traceset_event_type_count(const TwTraceset *traceset);
/* By trace, then in each one's order; NULL beyond the last. */
TW_API const TwEventType *tw_traceset_event_type(const TwTraceset *traceset, size_t index);
/* The first event type of that very name; or NULL. Other traces may have one too: the next finds them all. */
TW_API const TwEventType *tw_traceset_find_event_type(const TwTraceset *traceset, const char *name);
/* The types (const TwEventType *) whose names match `glob`, as in the shell. There may be none. */
TW_API GPtrArray *tw_traceset_find_event_types(const TwTraceset *traceset, const char *glob);

/*
 * Adds a kallsyms or nm listing, or an ELF file, which names the functions in spans and states
 * (tracewalk-symbols(7)). Call it before those are made. It needs the traceset alone, and may add a notice to
 * it.
 */
TW_API bool tw_traceset_add_symbols(TwTraceset *traceset, const char *path, GError **error);

/* How many things were noticed while opening. Notices about event data come from cursors. */
TW_API size_t tw_traceset_notice_count(const TwTraceset *traceset);
/* NULL beyond the last. */
TW_API const TwNotice *tw_traceset_notice(const TwTraceset *traceset, size_t index);

/* The sort times of the first and last events. False if there are no events. */
TW_API bool tw_traceset_range(const TwTraceset *traceset, TwRange *range);
/* The same for one trace. */
TW_API bool tw_traceset_trace_range(const TwTraceset *traceset, const TwTrace *trace, TwRange *range);

/*
 * Some streams, such as a capture with no packets, cannot be bisected until they have been read once. Asking
 * for the range, or seeking beyond what was read, does that on the spot. A program that must not wait runs
 * this job instead, and until the traceset is ready keeps within tw_traceset_ready_range().
 */
TW_API TwJob *tw_traceset_prepare(const TwTraceset *traceset);
/* True if no range or seek needs a scan. It never scans. */
TW_API bool tw_traceset_is_ready(const TwTraceset *traceset);
/* As tw_traceset_range(), but ends where reading has got to. It never scans. */
TW_API bool tw_traceset_ready_range(const TwTraceset *traceset, TwRange *range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwOpenOptions, tw_open_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwTraceset, tw_traceset_free)

G_END_DECLS
