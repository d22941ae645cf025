/* Each stream has sorted, disjoint ranges. When they are too many, neighbours are joined. */
#include "analysis/spans/losses.h"

#include <string.h>

#include "base/bytes.h"
#include "provider/gaps.h"
#include "trace/recorded.h"

#define MOST_RANGES 65536
/* Enough for the rest of one packet and the next, at the sizes that tracers use. */
#define MOST_CHUNKS_AROUND 512

typedef struct {
	const TwStream *stream;
	GArray *ranges; /* Of TwRange; NULL until something is lost. */
	/* A notice that has no range lasts from `since` until the stream's next event. */
	bool is_losing;
	TwTime since;
} StreamLosses;

struct TwLosses {
	const TwTraceset *traceset;
	StreamLosses *streams;
	GPtrArray *lossy; /* Those of `streams` that have lost something. */
	GArray *gaps;
};

TwLosses *tw_losses_new(const TwTraceset *traceset)
{
	TwLosses *losses = g_new(TwLosses, 1);
	*losses = (TwLosses){ traceset, g_new0(StreamLosses, traceset->streams->len), g_ptr_array_new(),
		                  tw_gaps_find(traceset, NULL) };
	return losses;
}

void tw_losses_free(TwLosses *losses)
{
	if (!losses)
		return;
	for (guint i = 0; i < losses->lossy->len; i++)
		g_array_unref(((StreamLosses *)losses->lossy->pdata[i])->ranges);
	g_ptr_array_unref(losses->lossy);
	g_array_unref(losses->gaps);
	g_free(losses->streams);
	g_free(losses);
}

static TwRange range_at(const GArray *ranges, guint index)
{
	return g_array_index(ranges, TwRange, index);
}

static guint first_that_reaches(const GArray *ranges, TwTime time)
{
	guint low = 0;
	for (guint high = ranges->len; low < high;) {
		const guint middle = low + (high - low) / 2;
		if (range_at(ranges, middle).end < time)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static void join_neighbours(GArray *ranges)
{
	for (guint i = 0; i < ranges->len; i += 2)
		g_array_index(ranges, TwRange, i / 2) =
			(TwRange){ range_at(ranges, i).begin, range_at(ranges, i + 1).end };
	g_array_set_size(ranges, ranges->len / 2);
}

static void add_range(GArray *ranges, TwRange range)
{
	const guint index = first_that_reaches(ranges, range.begin);
	while (index < ranges->len && range_at(ranges, index).begin <= range.end) {
		const TwRange other = range_at(ranges, index);
		range = (TwRange){ MIN(range.begin, other.begin), MAX(range.end, other.end) };
		g_array_remove_index(ranges, index);
	}
	g_array_insert_val(ranges, index, range);
	if (ranges->len == MOST_RANGES)
		join_neighbours(ranges);
}

static void take_notice(TwLosses *losses, StreamLosses *own, const TwEvent *event)
{
	if (!tw_notice_hides_events(tw_event_notice(event)))
		return;
	if (!own->ranges) {
		own->stream = event->chunk->stream;
		own->ranges = g_array_new(false, false, sizeof(TwRange));
		g_ptr_array_add(losses->lossy, own);
	}
	TwRange range;
	if (tw_event_notice_range(event, &range)) {
		add_range(own->ranges, range);
	} else if (!own->is_losing || tw_event_sort_time(event) < own->since) {
		own->is_losing = true;
		own->since = tw_event_sort_time(event);
	}
}

void tw_losses_take(TwLosses *losses, const TwEvent *event)
{
	StreamLosses *own = &losses->streams[event->chunk->stream->index];
	if (G_UNLIKELY(!event->record->type)) {
		take_notice(losses, own, event);
	} else if (G_UNLIKELY(own->is_losing) && tw_event_sort_time(event) >= own->since) {
		add_range(own->ranges, (TwRange){ own->since, tw_event_sort_time(event) });
		own->is_losing = false;
	}
}

static bool share_a_packet(const TwChunk *a, const TwChunk *b)
{
	return tw_bytes_equal(a->packet, b->packet);
}

/* The last chunk that starts before `key`, or else the first. */
static TwChunk *chunk_before(TwStream *stream, TwTime key)
{
	TwChunk *chunk = tw_stream_near(stream, key);
	while (chunk && chunk->records[0].key >= key) {
		TwChunk *earlier = tw_stream_before(stream, tw_chunk_position(chunk, 0));
		if (!earlier)
			break;
		tw_chunk_unref(chunk);
		chunk = earlier;
	}
	return chunk;
}

/* A packet's losses are told after its events, and may date from the end of the packet before. */
void tw_losses_look_around(TwLosses *losses, TwStream *stream, TwTime time)
{
	const TwClockMap *clock = tw_traceset_clock(losses->traceset, stream->trace);
	const TwTime key = tw_clock_to_own(clock, time);
	g_autoptr(TwChunk) chunk = chunk_before(stream, key);
	g_autoptr(TwChunk) beyond = NULL;
	for (int count = 0; chunk && count < MOST_CHUNKS_AROUND; count++) {
		for (uint32_t i = 0; i < chunk->count; i++)
			tw_losses_take(losses, &(TwEvent){ chunk, &chunk->records[i], clock });
		if (beyond && !share_a_packet(beyond, chunk))
			return;
		if (!beyond && chunk->records[chunk->count - 1].key > key)
			beyond = tw_chunk_ref(chunk);
		TwChunk *next = chunk->is_open_ended ? NULL : tw_stream_after(stream, chunk);
		tw_chunk_unref(chunk);
		chunk = next;
	}
}

static bool is_in_reach(const TwStream *stream, TwReach reach)
{
	if (reach.cpu != TW_NO_CPU && stream->cpu != TW_NO_CPU && stream->cpu != reach.cpu)
		return false;
	return !reach.host || strcmp(reach.host, stream->trace->host) == 0;
}

/* A loss that only meets an end of the span hid nothing inside it. */
static bool overlaps(const StreamLosses *own, TwRange range)
{
	if (own->is_losing && own->since < range.end)
		return true;
	const guint index = first_that_reaches(own->ranges, tw_time_add(range.begin, 1));
	return index < own->ranges->len && range_at(own->ranges, index).begin < range.end;
}

bool tw_losses_touch(const TwLosses *losses, const bool *traces, TwReach reach)
{
	for (guint i = 0; i < losses->gaps->len; i++) {
		const TwGap *gap = &g_array_index(losses->gaps, TwGap, i);
		if (reach.range.begin < gap->range.begin && gap->range.end <= reach.range.end &&
		    (!reach.host || g_str_equal(reach.host, gap->trace->host)))
			return true;
	}
	for (guint i = 0; i < losses->lossy->len; i++) {
		const StreamLosses *own = losses->lossy->pdata[i];
		if (traces[own->stream->trace->index] && overlaps(own, reach.range) &&
		    is_in_reach(own->stream, reach))
			return true;
	}
	return false;
}
