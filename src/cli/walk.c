#include "cli/walk.h"

#include "cli/pace.h"
#include "traceset/batch.h"
#include "traceset/stretch.h"

/* Counts and writes an event, or reports a notice. False if the output has failed. */
static inline bool take_entry(Invocation *invocation, const TwEvent *entry, TwEventWriter *writer,
                              uint64_t *count)
{
	if (G_UNLIKELY(!entry->record->type)) {
		report_entry(invocation->report, entry);
		return true;
	}
	++*count;
	if (!writer)
		return true;
	writer->write(writer, entry);
	return !invocation->output->failure;
}

static TwTime just_after(TwTime time)
{
	return time == TW_TIME_MAX ? TW_TIME_MAX : time + 1;
}

/* How much of the range lies before `entry`. */
static double fraction_before(const Invocation *invocation, const TwEvent *entry)
{
	TwRange whole = { 0, 0 };
	/* Until the last event is known, only the bytes tell. */
	if (!tw_traceset_is_ready(invocation->traceset) || !tw_traceset_range(invocation->traceset, &whole))
		return (double)tw_bytes_between(0, entry->chunk->base) / ((double)entry->chunk->stream->size + 1);
	const TwTime begin = MAX(whole.begin, invocation->range.begin);
	const TwTime end = MIN(whole.end, invocation->range.end);
	return (double)tw_time_between(begin, tw_event_sort_time(entry)) /
	       ((double)tw_time_between(begin, end) + 1);
}

static uint64_t walk_matches(Invocation *invocation, bool forwards, uint64_t limit, TwEventWriter *writer)
{
	const TwRange range = invocation->range;
	g_autoptr(TwSearch) search = tw_search_new(invocation->query, TW_SEARCH_WITH_NOTICES);
	tw_search_set_bounds(search, range);
	if (!forwards || range.begin != TW_TIME_MIN)
		tw_search_seek(search, forwards ? range.begin : just_after(range.end));
	g_auto(Pace) pace = pace_begin(invocation, "Searching");
	uint64_t count = 0;
	for (bool goes_on = true; goes_on && count < limit;) {
		const TwSearchStatus status = (forwards ? tw_search_next : tw_search_previous)(search, pace.next);
		if (status == TW_SEARCH_NOT_YET) {
			goes_on = pace_report_lull(&pace, tw_search_progress(search));
			continue;
		}
		if (!pace.is_unseen)
			report_end_progress(invocation->report);
		goes_on = status == TW_SEARCH_FOUND &&
		          take_entry(invocation, tw_search_event(search), writer, &count) &&
		          (!pace_is_due(&pace, 1) || pace_report(&pace, tw_search_progress(search)));
	}
	return count;
}

static uint64_t walk_forwards(Invocation *invocation, uint64_t limit, TwEventWriter *writer)
{
	const TwRange range = invocation->range;
	g_autoptr(TwCursor) cursor = tw_cursor_new(invocation->traceset);
	if (range.begin != TW_TIME_MIN)
		tw_cursor_seek(cursor, range.begin);
	uint64_t count = 0;
	g_auto(Pace) pace = pace_begin(invocation, "Reading events");
	for (TwBatch batch; count < limit && tw_cursor_next_batch(cursor, &batch);) {
		if (pace_is_due(&pace, batch.count) && !pace_report(&pace, fraction_before(invocation, batch.events)))
			break;
		if (writer)
			tw_batch_prefetch(&batch);
		for (size_t i = 0; i < batch.count && count < limit; i++)
			if (batch.times[i] > range.end || !take_entry(invocation, &batch.events[i], writer, &count))
				return count;
	}
	return count;
}

static uint64_t walk_backwards(Invocation *invocation, uint64_t limit, TwEventWriter *writer)
{
	const TwRange range = invocation->range;
	g_autoptr(TwCursor) cursor = tw_cursor_new(invocation->traceset);
	tw_cursor_seek(cursor, just_after(range.end));
	uint64_t count = 0;
	g_auto(Pace) pace = pace_begin(invocation, "Reading events");
	while (count < limit && tw_cursor_previous(cursor) == TW_STEP_OK) {
		const TwEvent *event = tw_cursor_event(cursor);
		if (pace_is_due(&pace, 1) && !pace_report(&pace, 1 - fraction_before(invocation, event)))
			break;
		if (tw_event_sort_time(event) < range.begin || !take_entry(invocation, event, writer, &count))
			break;
	}
	return count;
}

uint64_t walk_events(Invocation *invocation, WalkDirection direction, uint64_t limit, TwEventWriter *writer)
{
	const bool forwards = direction == WALK_FORWARDS;
	if (!forwards && invocation->range.end == TW_TIME_MAX)
		invocation_find_end(invocation);
	if (invocation->options.filter)
		return walk_matches(invocation, forwards, limit, writer);
	return (forwards ? walk_forwards : walk_backwards)(invocation, limit, writer);
}
