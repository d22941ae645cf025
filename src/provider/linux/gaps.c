#include "provider/linux/gaps.h"

#include "provider/linux/loss.h"
#include "provider/linux/thread.h"

static int compare_beginnings(const TwRange *a, const TwRange *b)
{
	return (a->begin > b->begin) - (a->begin < b->begin);
}

static int compare_latest_first(const Gap *a, const Gap *b)
{
	return compare_beginnings(&b->range, &a->range);
}

static void add_gaps(GArray *gaps, const TwTraceset *traceset, Machine *machine, const GPtrArray *traces)
{
	g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(TwRange));
	/* A trace's range can take a scan to find, so a lone one is not asked. */
	for (guint i = 0; traces->len > 1 && i < traces->len; i++) {
		TwRange range;
		if (tw_traceset_trace_range(traceset, traces->pdata[i], &range))
			g_array_append_val(ranges, range);
	}
	g_array_sort(ranges, (GCompareFunc)compare_beginnings);
	TwTime after = TW_TIME_MIN;
	for (guint i = 0; i < ranges->len; i++) {
		const TwRange range = g_array_index(ranges, TwRange, i);
		const Gap gap = { machine, { after, range.begin } };
		if (i > 0 && after < range.begin)
			g_array_append_val(gaps, gap);
		after = MAX(after, tw_time_add(range.end, 1));
	}
}

GArray *gaps_find(const TwTraceset *traceset, Machine *const *machines)
{
	GArray *gaps = g_array_new(FALSE, FALSE, sizeof(Gap));
	g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
	const size_t count = tw_traceset_trace_count(traceset);
	for (size_t first = 0; first < count; first++) {
		if (!machines[first] || !g_hash_table_add(seen, machines[first]))
			continue;
		g_autoptr(GPtrArray) traces = g_ptr_array_new();
		for (size_t i = first; i < count; i++) {
			if (machines[i] == machines[first])
				g_ptr_array_add(traces, (gpointer)tw_traceset_trace(traceset, i));
		}
		add_gaps(gaps, traceset, machines[first], traces);
	}
	g_array_sort(gaps, (GCompareFunc)compare_latest_first);
	return gaps;
}

/* The next recording then reads as it would alone. */
static void enter_gap(const Gap *gap)
{
	Machine *machine = gap->machine;
	machine->now = gap->range.begin;
	machine_lose_events(machine, NULL, gap->range.end);
	machine_forget_threads(machine);
	machine->has_lost_events = false;
}

TwTime gaps_pass(GArray *gaps, TwTime time)
{
	for (; gaps->len > 0; g_array_set_size(gaps, gaps->len - 1)) {
		const Gap *gap = &g_array_index(gaps, Gap, gaps->len - 1);
		if (gap->range.begin > time)
			return gap->range.begin;
		enter_gap(gap);
	}
	return TW_TIME_MAX;
}
