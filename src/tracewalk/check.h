/* Reading a whole traceset strictly, as when debugging a tracer. */
#pragma once

#include "tracewalk/traceset.h"

G_BEGIN_DECLS

typedef struct TwCheck TwCheck;

/* So many notices of each kind are kept. The rest are only counted. */
#define TW_CHECK_MOST_NOTICES 100000

/* Empty until its job is done. Free it before the traceset. */
TW_API TwCheck *tw_check_new(const TwTraceset *traceset);
/* Free its job first. Its notices end with it. */
TW_API void tw_check_free(TwCheck *check);
/* One job at a time, and nothing else may use the check during a step. */
TW_API TwJob *tw_check_job(TwCheck *check);

/* How many events were read. */
TW_API uint64_t tw_check_events(const TwCheck *check);
/* How many notices of that kind were met, kept or not. */
TW_API uint64_t tw_check_occurrences(const TwCheck *check, TwNoticeKind kind);
/* The sum of their tw_notice_count(): the events or packets lost, or the bytes damaged. */
TW_API uint64_t tw_check_total(const TwCheck *check, TwNoticeKind kind);
/* How many notices were kept. */
TW_API size_t tw_check_notice_count(const TwCheck *check);
/* Those from opening, then each stream's in turn; NULL beyond the last. */
TW_API const TwNotice *tw_check_notice(const TwCheck *check, size_t index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwCheck, tw_check_free)

G_END_DECLS
