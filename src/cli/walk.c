#include "cli/walk.h"

#include "traceset/batch.h"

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

static uint64_t walk_matches(Invocation *invocation, bool forwards, uint64_t limit, TwEventWriter *writer)
{
	const TwRange range = invocation->range;
	g_autoptr(TwSearch) search = tw_search_new(invocation->query, TW_SEARCH_WITH_NOTICES);
	tw_search_set_bounds(search, range);
	if (!forwards || range.begin != TW_TIME_MIN)
		tw_search_seek(search, forwards ? range.begin : just_after(range.end));
	TwDeadline deadline = g_get_monotonic_time() + PROGRESS_AFTER;
	uint64_t count = 0;
	for (bool goes_on = true; goes_on && count < limit;) {
		const TwSearchStatus status = (forwards ? tw_search_next : tw_search_previous)(search, deadline);
		if (status == TW_SEARCH_NOT_YET) {
			/* The next match may be far off, so show those that there are. */
			goes_on = tw_output_flush(invocation->output);
			report_progress(invocation->report, "Searching", tw_search_progress(search));
			deadline = g_get_monotonic_time() + PROGRESS_EVERY;
			continue;
		}
		report_end_progress(invocation->report);
		goes_on =
			status == TW_SEARCH_FOUND && take_entry(invocation, tw_search_event(search), writer, &count);
	}
	report_end_progress(invocation->report);
	return count;
}

static uint64_t walk_forwards(Invocation *invocation, uint64_t limit, TwEventWriter *writer)
{
	const TwRange range = invocation->range;
	g_autoptr(TwCursor) cursor = tw_cursor_new(invocation->traceset);
	if (range.begin != TW_TIME_MIN)
		tw_cursor_seek(cursor, range.begin);
	uint64_t count = 0;
	for (TwBatch batch; count < limit && tw_cursor_next_batch(cursor, &batch);) {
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
	while (count < limit && tw_cursor_previous(cursor) == TW_STEP_OK) {
		const TwEvent *event = tw_cursor_event(cursor);
		if (tw_event_sort_time(event) < range.begin || !take_entry(invocation, event, writer, &count))
			break;
	}
	return count;
}

uint64_t walk_events(Invocation *invocation, WalkDirection direction, uint64_t limit, TwEventWriter *writer)
{
	const bool forwards = direction == WALK_FORWARDS;
	if (invocation->options.filter)
		return walk_matches(invocation, forwards, limit, writer);
	return (forwards ? walk_forwards : walk_backwards)(invocation, limit, writer);
}
