#include "analysis/query/pass.h"

void tw_pass_init(TwPass *pass, const TwQuery *query)
{
	*pass = (TwPass){
		.reader.sieve = tw_query_sieve(query, TW_SEARCH_WITH_NOTICES),
		.matcher = tw_matcher_new(query),
	};
}

void tw_pass_clear(TwPass *pass)
{
	tw_sieve_free(pass->reader.sieve);
	tw_matcher_free(pass->matcher);
	g_free((gpointer)pass->matches);
}

/* Lists the events whose type may match. Types come in no order that a branch could foresee, so none is used.
 */
static uint32_t list_candidates(TwPass *pass, const TwChunkSlice *slice)
{
	const TwVerdict *verdicts = pass->matcher->query->verdicts;
	const TwRecord **candidates = pass->matches;
	const TwRecord *end = slice->chunk->records + slice->end;
	uint32_t count = 0;
	for (const TwRecord *record = slice->chunk->records + slice->first; record < end; record++) {
		if (G_UNLIKELY(!record->type)) {
			tw_totals_add_notice(&pass->totals, g_ptr_array_index(slice->chunk->notices, record->start));
			continue;
		}
		candidates[count] = record;
		count += verdicts[record->type->index] != TW_VERDICT_NEVER;
	}
	return count;
}

void tw_pass_pick(TwPass *pass, const TwChunkSlice *slice)
{
	if (pass->capacity < slice->end) {
		pass->capacity = slice->end;
		pass->matches = g_renew(const TwRecord *, (gpointer)pass->matches, pass->capacity);
	}
	const uint32_t candidates = list_candidates(pass, slice);
	uint32_t count = 0;
	for (uint32_t i = 0; i < candidates; i++) {
		const TwEvent event = { slice->chunk, pass->matches[i], slice->clock };
		pass->matches[count] = event.record;
		count += tw_matcher_test(pass->matcher, &event) == TW_MATCH_YES;
	}
	pass->match_count = count;
	pass->totals.events += count;
}

void tw_pass_hand_over(TwPass *pass, TwTotals *sum)
{
	tw_totals_add(sum, pass->totals);
	pass->totals = (TwTotals){ 0 };
}
