/* What an event says of itself, whatever its format. */
#include "trace/stream.h"

const TwEventType *tw_event_type(const TwEvent *event)
{
	g_return_val_if_fail(event, NULL);
	return event->record->type;
}

const TwNotice *tw_event_notice(const TwEvent *event)
{
	g_return_val_if_fail(event, NULL);
	return event->record->type ? NULL : g_ptr_array_index(event->chunk->notices, event->record->start);
}

bool tw_event_notice_range(const TwEvent *event, TwRange *range)
{
	const TwNotice *notice = tw_event_notice(event);
	if (!notice || !notice->has_range)
		return false;
	*range = tw_clock_range_from_own(event->clock, notice->range);
	return true;
}

const TwTrace *tw_event_trace(const TwEvent *event)
{
	g_return_val_if_fail(event, NULL);
	return event->chunk->stream->trace;
}

const char *tw_event_name(const TwEvent *event)
{
	g_return_val_if_fail(event, NULL);
	return event->record->type ? event->record->type->name : NULL;
}

const char *tw_event_host(const TwEvent *event)
{
	g_return_val_if_fail(event, NULL);
	return tw_trace_host(tw_event_trace(event));
}

const char *tw_event_tracer(const TwEvent *event)
{
	g_return_val_if_fail(event, NULL);
	return tw_trace_tracer(tw_event_trace(event));
}

bool tw_event_time(const TwEvent *event, TwTime *time)
{
	g_return_val_if_fail(event, false);
	const TwChunk *chunk = event->chunk;
	*time = tw_clock_from_own(event->clock, tw_record_time(chunk, event->record));
	return chunk->stream->has_clock;
}

TwTime tw_event_sort_time(const TwEvent *event)
{
	g_return_val_if_fail(event, TW_TIME_MIN);
	return tw_clock_from_own(event->clock, event->record->key);
}

bool tw_event_cycles(const TwEvent *event, uint64_t *cycles)
{
	g_return_val_if_fail(event, false);
	const TwStreamOps *ops = event->chunk->stream->ops;
	return event->record->type && ops->cycles && ops->cycles(event->chunk, event->record, cycles);
}

bool tw_event_cpu(const TwEvent *event, uint32_t *cpu)
{
	g_return_val_if_fail(event, false);
	*cpu = tw_event_cpu_number(event);
	return *cpu != TW_NO_CPU;
}

TwBytes tw_event_raw(const TwEvent *event)
{
	const TwChunk *chunk = event->chunk;
	if (!event->record->type || !chunk->data)
		return (TwBytes){ "", 0 };
	const size_t first_byte = event->record->start / 8;
	const size_t end_bit = tw_record_end(chunk, event->record);
	return (TwBytes){ (const char *)chunk->data + first_byte, (end_bit + 7) / 8 - first_byte };
}

TwEvent *tw_event_copy(const TwEvent *event)
{
	g_return_val_if_fail(event, NULL);
	tw_chunk_ref(event->chunk);
	return g_memdup2(event, sizeof *event);
}

void tw_event_free(TwEvent *event)
{
	if (!event)
		return;
	tw_chunk_unref(event->chunk);
	g_free(event);
}
