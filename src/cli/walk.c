#include "cli/walk.h"

#include "trace/stream.h"

uint64_t walk_events(Invocation *invocation, WalkDirection direction, TwEventWriter *writer)
{
	const TwRange range = invocation->range;
	const bool forwards = direction == WALK_FORWARDS;
	g_autoptr(TwCursor) cursor = tw_cursor_new(invocation->traceset);
	if (!forwards)
		tw_cursor_seek(cursor, range.end == TW_TIME_MAX ? TW_TIME_MAX : range.end + 1);
	else if (range.begin != TW_TIME_MIN)
		tw_cursor_seek(cursor, range.begin);

	/* With no writer this loop is the merge's benchmark, so it asks as little of each event as it can. */
	TwStep (*const step)(TwCursor *) = forwards ? tw_cursor_next : tw_cursor_previous;
	const bool is_bounded = forwards ? range.end != TW_TIME_MAX : range.begin != TW_TIME_MIN;
	const uint64_t limit = invocation->options.limit;
	uint64_t count = 0;
	while (count < limit && step(cursor) == TW_STEP_OK) {
		const TwEvent *event = tw_cursor_event(cursor);
		if (is_bounded &&
		    (forwards ? tw_event_sort_time(event) > range.end : tw_event_sort_time(event) < range.begin))
			break;
		if (G_UNLIKELY(!event->record->type)) {
			report_entry(invocation->report, event);
			continue;
		}
		count++;
		if (writer) {
			writer->write(writer, event);
			if (invocation->output->failure)
				break;
		}
	}
	return count;
}
