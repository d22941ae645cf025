/* Spreading what the index has counted over slices of time. */
#include "traceset/index_private.h"
#include "traceset/ruler.h"

static void spread_events(const StreamIndex *stream, const TwRuler *ruler, TwDensity *slices)
{
	for (guint b = 0; b < stream->blocks->len; b++) {
		const Block *block = &g_array_index(stream->blocks, Block, b);
		const TwCover cover = tw_ruler_measure(ruler, block->keys);
		for (size_t i = cover.first; i < cover.end; i++)
			slices[i].events += tw_ruler_share(ruler, &cover, i) * (double)block->events;
	}
}

static void spread_troubles(const StreamIndex *stream, const TwRuler *ruler, TwDensity *slices)
{
	for (guint t = 0; t < stream->troubles->len; t++) {
		const Trouble *trouble = &g_array_index(stream->troubles, Trouble, t);
		const TwCover cover = tw_ruler_measure(ruler, trouble->keys);
		for (size_t i = cover.first; i < cover.end; i++) {
			slices[i].has_damage |= trouble->is_damage;
			slices[i].has_loss |= !trouble->is_damage;
		}
	}
}

/* Measures a trace's own times against slices of the traceset's. */
static TwRuler own_ruler(const TwClockMap *clock, TwRange range, size_t count)
{
	TwRuler ruler = tw_ruler(range, count);
	ruler.begin = tw_clock_to_own(clock, range.begin);
	if (clock)
		ruler.per_nanosecond *= 1 + (double)clock->drift / (double)TW_DRIFT_SCALE;
	return ruler;
}

static void spread(const TwIndex *index, const bool *is_left_out, TwRange range, TwDensity *slices,
                   size_t count, bool counts_events)
{
	for (size_t i = 0; i < count; i++)
		slices[i] = (TwDensity){ 0 };
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(index->lock);
	for (guint i = 0; i < index->traceset->streams->len; i++) {
		const TwTrace *trace = tw_traceset_stream(index->traceset, i)->trace;
		if (is_left_out && is_left_out[trace->index])
			continue;
		const TwRuler ruler = own_ruler(tw_traceset_clock(index->traceset, trace), range, count);
		if (counts_events)
			spread_events(index->streams[i], &ruler, slices);
		spread_troubles(index->streams[i], &ruler, slices);
	}
}

void tw_index_density(const TwIndex *index, const bool *is_left_out, TwRange range, TwDensity *slices,
                      size_t count)
{
	spread(index, is_left_out, range, slices, count, true);
}

void tw_index_faults(const TwIndex *index, TwRange range, TwDensity *slices, size_t count)
{
	spread(index, NULL, range, slices, count, false);
}
