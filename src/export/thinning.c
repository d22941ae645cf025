/* Counts the switches that were kept, then looks for one more than that in the range. */
#include "export/thinning.h"

#include "analysis/query/matcher.h"
#include "analysis/query/switches.h"

enum {
	SWITCHES_PER_STEP = 512
};

struct TwThinning {
	TwSwitches *switches;
	TwSearch *search; /* Of all the switches in the range. */
	const char *name; /* Of one that was kept. */
	uint64_t kept;
	uint64_t found;
};

static TwQuery *query_switches(const TwSwitches *switches)
{
	const GPtrArray *types = switches->traceset->event_types;
	g_autoptr(GPtrArray) others = g_ptr_array_new();
	for (guint i = 0; i < types->len; i++)
		if (!switches->fields[i])
			g_ptr_array_add(others, types->pdata[i]);
	g_autoptr(TwQuery) all = tw_query_new(switches->traceset, NULL, NULL, NULL);
	return tw_query_without(all, (const TwEventType *const *)others->pdata, others->len);
}

TwThinning *tw_thinning_new(const TwQuery *query, TwRange range)
{
	if (tw_query_picks_all(query))
		return NULL;
	TwThinning *thinning = g_new0(TwThinning, 1);
	thinning->switches = tw_switches_new(tw_query_setting(query)->traceset);
	g_autoptr(TwQuery) switches = query_switches(thinning->switches);
	thinning->search = tw_search_new(switches, TW_SEARCH_EVENTS_ONLY);
	tw_search_set_bounds(thinning->search, range);
	if (range.begin != TW_TIME_MIN)
		tw_search_seek(thinning->search, range.begin);
	return thinning;
}

void tw_thinning_free(TwThinning *thinning)
{
	if (!thinning)
		return;
	tw_search_free(thinning->search);
	tw_switches_free(thinning->switches);
	g_free(thinning);
}

void tw_thinning_note(TwThinning *thinning, const TwEvent *event)
{
	const TwEventType *type = event->record->type;
	if (!thinning->switches->fields[type->index])
		return;
	thinning->name = type->name;
	thinning->kept++;
}

bool tw_thinning_advance(TwThinning *thinning, TwDeadline deadline)
{
	for (int i = 0; i < SWITCHES_PER_STEP; i++) {
		if (thinning->kept == 0 || thinning->found > thinning->kept)
			return false;
		const TwSearchStatus status = tw_search_next(thinning->search, deadline);
		if (status != TW_SEARCH_FOUND)
			return status == TW_SEARCH_NOT_YET;
		thinning->found++;
	}
	return true;
}

const char *tw_thinning_name(const TwThinning *thinning)
{
	return thinning->found > thinning->kept ? thinning->name : NULL;
}
