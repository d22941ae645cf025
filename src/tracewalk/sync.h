/* Working out how the traces' clocks relate. Nothing here changes the traceset: the caller applies the
 * result. */
#pragma once

#include "tracewalk/alignment.h"
#include "tracewalk/traceset.h"

G_BEGIN_DECLS

/* Aligns the traces of each boot, and machines by the TCP segments that they exchanged. */
typedef struct TwSync TwSync;

/* It starts from the alignments in force, which must not change until its job is done. */
TW_API TwSync *tw_sync_new(const TwTraceset *traceset);
/* Free its job first, and it before the traceset. */
TW_API void tw_sync_free(TwSync *sync);
/* Once only. It prepares the traceset, and scans only if two machines recorded TCP segments. */
TW_API TwJob *tw_sync_job(TwSync *sync);

/* The rest is for when the job is done, and lasts as long as `sync`. */

/* By trace. One that could not be aligned has what it had. */
TW_API const TwAlignment *tw_sync_alignments(const TwSync *sync);
/* One line: "aligned 2 of 3 traces by 46 TCP segments". */
TW_API const char *tw_sync_summary(const TwSync *sync);
/* How the trace was aligned, or why it was not: "follows a/kernel, a trace of the same boot". */
TW_API const char *tw_sync_account(const TwSync *sync, const TwTrace *trace);
/* Lines that name the traces that were aligned badly or not at all, and say why. Ends with NULL. */
TW_API const char *const *tw_sync_warnings(const TwSync *sync);

typedef enum {
	TW_DOUBT_BOOT,      /* Traces of one boot disagree on when that was. */
	TW_DOUBT_UNRELATED, /* Some traces count from 1970, and some from a boot. */
} TwDoubtKind;

/* It may gain members. */
typedef struct {
	TwDoubtKind kind;
	char *words;             /* One line, which leaves out how to mend it. */
	char *flags;             /* The options that mend it, quoted for a shell. */
	TwAlignment *alignments; /* By trace: those in force, but for what mends it. */
} TwClockDoubt;

/* What looks wrong under the alignments in force, as TwClockDoubt: one of each kind at most. It never scans.
 */
TW_API GPtrArray *tw_traceset_list_clock_doubts(const TwTraceset *traceset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSync, tw_sync_free)

G_END_DECLS
