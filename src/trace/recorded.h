/* What a trace has recorded, and what it has missed. */
#pragma once

#include "trace/trace.h"

/*
 * Most traces declare only what was switched on. A trace.dat may declare all that the kernel has, so there
 * the start of each stream is looked at: ask only about events that would be frequent.
 */
bool tw_event_type_seems_recorded(const TwEventType *type);

static inline bool tw_trace_is_kernel(const TwTrace *trace)
{
	return g_strcmp0(tw_trace_env_string(trace, "domain"), "kernel") == 0;
}

/* Whether events may be missing where the notice stands, so that nothing can be inferred across it. */
static inline bool tw_notice_hides_events(const TwNotice *notice)
{
	return notice->kind != TW_NOTICE_VIOLATION && notice->kind != TW_NOTICE_REMARK;
}
