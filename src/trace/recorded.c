#include "trace/recorded.h"

#define CHUNKS_LOOKED_AT 8

static bool is_near_start(TwStream *stream, const TwEventType *type)
{
	g_autoptr(TwChunk) chunk = NULL;
	for (unsigned looked = 0; looked < CHUNKS_LOOKED_AT; looked++) {
		TwChunk *next = tw_stream_after(stream, chunk);
		tw_chunk_unref(chunk);
		chunk = next;
		if (!chunk)
			break;
		for (uint32_t i = 0; i < chunk->count; i++)
			if (chunk->records[i].type == type)
				return true;
	}
	return false;
}

bool tw_event_type_seems_recorded(const TwEventType *type)
{
	if (!type->trace->declares_unrecorded)
		return true;
	for (guint i = 0; i < type->trace->streams->len; i++)
		if (is_near_start(tw_trace_stream(type->trace, i), type))
			return true;
	return false;
}
