/* The notice of a loss comes after the events about it, so spans are checked against losses late. */
#include "analysis/spans/tally.h"

#include <string.h>

typedef struct {
	TwSpan span;
	TwReach reach;
	char strings[];
} Kept;

void tw_span_tally_init(TwSpanTally *tally, size_t limit, const TwLosses *losses, const bool *traces)
{
	*tally = (TwSpanTally){
		.limit = MIN(limit, G_MAXINT),
		.longest = g_ptr_array_new_with_free_func(g_free),
		.recent = g_array_new(false, false, sizeof(TwReach)),
		.losses = losses,
		.traces = traces,
	};
}

void tw_span_tally_clear(TwSpanTally *tally)
{
	tw_durations_clear(&tally->durations);
	g_clear_pointer(&tally->longest, g_ptr_array_unref);
	g_clear_pointer(&tally->recent, g_array_unref);
}

bool tw_span_tally_count(TwSpanTally *tally, TwDuration duration, TwReach reach)
{
	if (tally->recent->len < TW_SPANS_EXACT_COUNT) {
		g_array_append_val(tally->recent, reach);
	} else {
		TwReach *oldest = &g_array_index(tally->recent, TwReach, tally->summary.count % TW_SPANS_EXACT_COUNT);
		tally->summary.across_loss += tw_losses_touch(tally->losses, tally->traces, *oldest);
		*oldest = reach;
	}
	tw_durations_add(&tally->durations, duration, &tally->summary);
	return tally->limit > 0 && duration >= tally->floor;
}

static int longest_first(gconstpointer first, gconstpointer second)
{
	const TwSpan *a = &(*(const Kept *const *)first)->span;
	const TwSpan *b = &(*(const Kept *const *)second)->span;
	if (a->duration != b->duration)
		return a->duration > b->duration ? -1 : 1;
	return tw_place_compare(a->begin_place, b->begin_place);
}

static void keep_only_the_longest(TwSpanTally *tally)
{
	g_ptr_array_sort(tally->longest, longest_first);
	if (tally->longest->len <= tally->limit)
		return;
	g_ptr_array_set_size(tally->longest, (gint)tally->limit);
	tally->floor = tw_span_tally_span(tally, tally->limit - 1)->duration;
}

/* Copies `*text` to `room` and points it there. Returns the room that is left. */
static char *move_text(const char **text, char *room)
{
	char *end = g_stpcpy(room, *text);
	*text = room;
	return end + 1;
}

void tw_span_tally_keep(TwSpanTally *tally, const TwSpan *span, TwReach reach)
{
	const size_t length = strlen(span->name) + strlen(span->comm) + (span->id ? strlen(span->id) : 0);
	Kept *kept = g_malloc(sizeof *kept + length + 3);
	kept->span = *span;
	kept->reach = reach;
	char *room = move_text(&kept->span.comm, move_text(&kept->span.name, kept->strings));
	if (span->id)
		move_text(&kept->span.id, room);
	g_ptr_array_add(tally->longest, kept);
	if (tally->longest->len > tally->limit + tally->limit / 4 + 64)
		keep_only_the_longest(tally);
}

void tw_span_tally_finish(TwSpanTally *tally, const bool *scheduler_traces)
{
	for (guint i = 0; i < tally->recent->len; i++) {
		const TwReach reach = g_array_index(tally->recent, TwReach, i);
		tally->summary.across_loss += tw_losses_touch(tally->losses, tally->traces, reach);
	}
	g_clear_pointer(&tally->recent, g_array_unref);
	tw_durations_summarise(&tally->durations, &tally->summary);
	tw_durations_clear(&tally->durations);

	tally->is_finished = true;
	keep_only_the_longest(tally);
	for (guint i = 0; i < tally->longest->len; i++) {
		Kept *kept = tally->longest->pdata[i];
		kept->span.across_loss = tw_losses_touch(tally->losses, tally->traces, kept->reach);
		kept->reach.host = kept->span.host;
		if (tw_losses_touch(tally->losses, scheduler_traces, kept->reach)) {
			kept->span.has_on_cpu = false;
			kept->span.on_cpu = 0;
		}
	}
}

const TwSpan *tw_span_tally_span(const TwSpanTally *tally, size_t index)
{
	return &((const Kept *)tally->longest->pdata[index])->span;
}
