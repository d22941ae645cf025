/* What a reader has to say besides events: losses, damage and oddities. Any thread may read a notice. */
#pragma once

#include "tracewalk/time.h"

G_BEGIN_DECLS

typedef struct TwNotice TwNotice;

typedef enum {
	TW_NOTICE_LOST_EVENTS,  /* The tracer dropped events. */
	TW_NOTICE_LOST_PACKETS, /* Whole packets were overwritten or deleted. */
	TW_NOTICE_DAMAGE,       /* Event data could not be read. */
	TW_NOTICE_VIOLATION,    /* Breaks the format's specification, but nothing was lost. */
	TW_NOTICE_REMARK,       /* Harmless, such as a stray file or a stale index. */
} TwNoticeKind;

/* What sort of trouble it tells of. */
TW_API TwNoticeKind tw_notice_kind(const TwNotice *notice);
/* How many events or packets were lost, or how many bytes are damaged; 0 if that is not known. */
TW_API uint64_t tw_notice_count(const TwNotice *notice);
/* In words, without the place: "312 events lost", "unknown event id 77". May hold text from the trace. */
TW_API const char *tw_notice_cause(const TwNotice *notice);
/* The file concerned. */
TW_API const char *tw_notice_path(const TwNotice *notice);
/* The byte offset in that file, if the notice has one. */
TW_API bool tw_notice_offset(const TwNotice *notice, uint64_t *offset);
/* The line in that file, from 1; 0 if the notice has none. */
TW_API uint64_t tw_notice_line(const TwNotice *notice);
/* "PATH: byte 4096: CAUSE", "PATH:12: CAUSE" or "PATH: CAUSE". */
TW_API char *tw_notice_describe(const TwNotice *notice);

G_END_DECLS
