/* Adding up and coding summaries. */
#include "state/summary.h"

static void replace_briefest(TwSummary *summary, TwAtom value, uint64_t duration)
{
	size_t briefest = 0;
	for (size_t i = 1; i < summary->count; i++) {
		if (summary->durations[i] < summary->durations[briefest])
			briefest = i;
	}
	if (summary->durations[briefest] < duration) {
		summary->values[briefest] = value;
		summary->durations[briefest] = duration;
	}
}

void tw_summary_search_and_add(TwSummary *summary, TwAtom value, uint64_t duration)
{
	size_t place = 0;
	while (place < summary->count && !tw_atom_equal(summary->values[place], value))
		place++;
	if (place == TW_SUMMARY_VALUES) {
		replace_briefest(summary, value, duration);
		return;
	}
	if (place == summary->count) {
		summary->values[summary->count] = value;
		summary->durations[summary->count++] = 0;
	}
	summary->durations[place] += duration;
	summary->last_places[value.bits % TW_SUMMARY_HINTS] = (uint8_t)place;
}

void tw_summary_add_coded(TwSummary *summary, TwByteReader coded)
{
	while (tw_reader_has_more(&coded)) {
		const TwAtom value = tw_atom_get(&coded);
		tw_summary_add(summary, value, tw_varint_get(&coded));
	}
}

uint8_t *tw_summary_put(uint8_t *out, const TwSummary *summary)
{
	for (size_t i = 0; i < summary->count; i++)
		out = tw_varint_put(tw_atom_put(out, summary->values[i]), summary->durations[i]);
	return out;
}
