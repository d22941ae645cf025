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

void tw_summary_add(TwSummary *summary, TwAtom value, uint64_t duration)
{
	for (size_t i = 0; i < summary->count; i++) {
		if (tw_atom_equal(summary->values[i], value)) {
			summary->durations[i] += duration;
			return;
		}
	}
	if (summary->count == TW_SUMMARY_VALUES) {
		replace_briefest(summary, value, duration);
		return;
	}
	summary->values[summary->count] = value;
	summary->durations[summary->count++] = duration;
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
