#include "workspace/home.h"

const TwTrace *tw_home_at(const TwTraceset *traceset, TwCursor **scout, TwTime time)
{
	if (tw_traceset_trace_count(traceset) == 1 || !tw_traceset_is_ready(traceset))
		return tw_traceset_trace(traceset, 0);
	if (!*scout)
		*scout = tw_cursor_new(traceset);
	tw_cursor_seek(*scout, time);
	if (tw_cursor_next(*scout) == TW_STEP_OK && tw_event_sort_time(tw_cursor_event(*scout)) == time)
		return tw_event_trace(tw_cursor_event(*scout));

	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		TwRange range;
		if (tw_traceset_trace_range(traceset, trace, &range) && range.begin <= time && time <= range.end)
			return trace;
	}
	return tw_traceset_trace(traceset, 0);
}
