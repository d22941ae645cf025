#include "analysis/query/pass.h"

#include "traceset/sweep.h"

TwPass *tw_pass_new(const TwQuery *query, TwRange range)
{
	TwPass *pass = g_new(TwPass, 1);
	*pass = (TwPass){
		.matches = g_array_new(FALSE, FALSE, sizeof(TwEvent)),
		.matcher = tw_matcher_new(query),
		.sieve = tw_query_sieve(query, TW_SEARCH_WITH_NOTICES),
		.range = range,
		.total_bytes = tw_sweep_begin(query->setting.traceset).total_bytes,
	};
	return pass;
}

void tw_pass_free(TwPass *pass)
{
	if (!pass)
		return;
	tw_lane_clear(&pass->lane);
	tw_sieve_free(pass->sieve);
	tw_matcher_free(pass->matcher);
	g_array_unref(pass->matches);
	g_free(pass);
}

static void collect(TwPass *pass, TwDuration offset)
{
	TwChunk *chunk = pass->lane.chunk;
	const TwTime last_key = tw_time_add(pass->range.end, -offset);
	g_array_set_size(pass->matches, chunk->count);
	TwEvent *matches = &g_array_index(pass->matches, TwEvent, 0);
	guint count = 0;
	for (uint32_t i = pass->lane.index; i < chunk->count && chunk->records[i].key <= last_key; i++) {
		const TwEvent event = { chunk, &chunk->records[i], offset };
		if (G_UNLIKELY(!event.record->type))
			tw_totals_add_notice(&pass->totals, tw_event_notice(&event));
		else if (tw_matcher_test(pass->matcher, &event) == TW_MATCH_YES)
			matches[count++] = event;
	}
	g_array_set_size(pass->matches, count);
	pass->totals.events += count;
}

bool tw_pass_advance(TwPass *pass)
{
	const TwTraceset *traceset = pass->matcher->query->setting.traceset;
	TwLane *lane = &pass->lane;
	g_array_set_size(pass->matches, 0);
	const bool starts_stream = !lane->chunk;
	if (starts_stream && pass->next_stream == traceset->streams->len)
		return false;
	if (starts_stream)
		*lane = tw_lane_outside(tw_traceset_stream(traceset, pass->next_stream++), TW_BACKWARD);
	const TwDuration offset = tw_traceset_total_offset(traceset, lane->stream->trace);
	if (starts_stream && pass->range.begin != TW_TIME_MIN)
		tw_lane_seek(lane, tw_time_add(pass->range.begin, -offset));
	else
		tw_sieve_cross(pass->sieve, lane, TW_FORWARD);

	if (lane->chunk && tw_time_add(tw_lane_record(lane)->key, offset) > pass->range.end)
		tw_lane_clear(lane);
	if (lane->chunk)
		collect(pass, offset);
	else
		pass->finished_bytes += lane->stream->size;
	return true;
}

double tw_pass_progress(const TwPass *pass)
{
	return (double)(pass->finished_bytes + tw_bytes_before_chunk(pass->lane.chunk)) /
	       ((double)pass->total_bytes + 1);
}
