/* Putting a cursor at a time or a place. */
#include "traceset/cursor_private.h"

#include "base/text.h"
#include "base/time_format.h"

void tw_cursor_seek(TwCursor *cursor, TwTime time)
{
	cursor->horizon = cursor->traceset->horizon;
	const TwTime reachable = cursor->horizon == TW_TIME_MAX ? time : MIN(time, cursor->horizon + 1);
	cursor->sought = time == TW_TIME_MAX ? reachable : time;
	for (uint32_t i = 0; i < cursor->count; i++)
		tw_lane_seek(&cursor->entrants[i].lane, tw_clock_to_own(cursor->entrants[i].clock, reachable));
	tw_cursor_start_over(cursor, TW_FORWARD);
}

bool tw_cursor_seek_checked(TwCursor *cursor, TwTime time, GError **error)
{
	const TwMember *member = cursor->is_partial ? cursor->member : cursor->traceset->root;
	TwRange range;
	if (!member || !tw_traceset_member_range(cursor->traceset, member, &range))
		return tw_fail(error, TW_ERROR_RANGE, "that time is out of range: there are no events");
	if (!tw_range_contains(range, time))
		return tw_fail(error, TW_ERROR_RANGE, "that time is out of range: the events run from %s to %s",
		               tw_format_time(range.begin, TW_TIME_SECONDS, TW_ZONE_UTC).text,
		               tw_format_time(range.end, TW_TIME_SECONDS, TW_ZONE_UTC).text);
	tw_cursor_seek(cursor, time);
	return true;
}

void tw_cursor_seek_place(TwCursor *cursor, TwPlace place)
{
	cursor->horizon = cursor->traceset->horizon;
	if (place.time > cursor->horizon) {
		tw_cursor_seek(cursor, place.time);
		return;
	}
	cursor->sought = place.time;
	for (uint32_t i = 0; i < cursor->count; i++)
		tw_lane_seek_place(&cursor->entrants[i].lane, place, cursor->entrants[i].clock);
	tw_cursor_start_over(cursor, TW_FORWARD);
}

TwPlace tw_event_place(const TwEvent *event)
{
	return (TwPlace){
		.time = tw_event_sort_time(event),
		.stream = event->chunk->stream->index,
		.position = tw_chunk_position(event->chunk, (uint32_t)(event->record - event->chunk->records)),
	};
}

int tw_place_compare(TwPlace a, TwPlace b)
{
	if (a.time != b.time)
		return a.time < b.time ? -1 : 1;
	if (a.stream != b.stream)
		return a.stream < b.stream ? -1 : 1;
	return (a.position > b.position) - (a.position < b.position);
}
