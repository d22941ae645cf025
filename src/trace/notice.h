/* Making notices. */
#pragma once

#include "tracewalk/notice.h"

#define TW_NO_OFFSET UINT64_MAX

struct TwNotice {
	TwNoticeKind kind;
	uint64_t count;
	char *cause;
	char *path;
	uint64_t offset; /* Or TW_NO_OFFSET. */
	uint64_t line;
	bool is_by_keeping; /* A gap that is none of the tracer's doing. */
	bool has_range;
	TwRange range;     /* In the trace's own time. */
	uint64_t position; /* In its stream, if it is in one. */
};

TwNotice *tw_notice_new(TwNoticeKind kind, const char *path, uint64_t offset, const char *format, ...)
	G_GNUC_PRINTF(4, 5);
TwNotice *tw_notice_from_error(TwNoticeKind kind, const char *path, const GError *error);
/* A loss stays a gap that nothing may be inferred across, but is no longer counted. */
void tw_notice_put_down_to_keeping(TwNotice *notice);
TwNotice *tw_notice_copy(const TwNotice *notice);
void tw_notice_free(TwNotice *notice);
/* An empty array that owns the notices added to it. */
GPtrArray *tw_notice_array_new(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwNotice, tw_notice_free)
