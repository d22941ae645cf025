#include "provider/gaps.h"

#include "provider/provider.h"
#include "tracewalk/live.h"

typedef struct {
	const TwTrace *trace;
	TwRange range;
} Recording;

static int compare_recordings(const Recording *a, const Recording *b)
{
	return (a->range.begin > b->range.begin) - (a->range.begin < b->range.begin);
}

static int compare_latest_first(const TwGap *a, const TwGap *b)
{
	return (a->range.begin < b->range.begin) - (a->range.begin > b->range.begin);
}

static void add_gaps(GArray *gaps, const TwTraceset *traceset, const GPtrArray *traces)
{
	g_autoptr(GArray) recordings = g_array_new(FALSE, FALSE, sizeof(Recording));
	/* A trace's range can take a scan to find, so a lone one is not asked. */
	for (guint i = 0; traces->len > 1 && i < traces->len; i++) {
		Recording recording = { .trace = traces->pdata[i] };
		if (tw_traceset_trace_range(traceset, recording.trace, &recording.range))
			g_array_append_val(recordings, recording);
	}
	g_array_sort(recordings, (GCompareFunc)compare_recordings);
	TwTime after = TW_TIME_MIN;
	for (guint i = 0; i < recordings->len; i++) {
		const Recording *recording = &g_array_index(recordings, Recording, i);
		const TwGap gap = { recording->trace, { after, recording->range.begin } };
		if (i > 0 && after < recording->range.begin)
			g_array_append_val(gaps, gap);
		after = MAX(after, tw_time_add(recording->range.end, 1));
	}
}

/* The time of a host's last event, in whichever of its traces; TW_TIME_MIN if it has none. */
static TwTime end_of_host(const TwTraceset *traceset, const char *host)
{
	TwTime end = TW_TIME_MIN;
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		g_autofree char *own = tw_provider_host_name(trace);
		TwRange range;
		if (g_str_equal(own, host) && tw_traceset_trace_range(traceset, trace, &range))
			end = MAX(end, range.end);
	}
	return end;
}

/* `hosts` has the traces of each. While events still come, a host that is behind may only be quiet. */
static void add_last_gaps(GArray *gaps, const TwTraceset *traceset, GHashTable *hosts)
{
	if (g_hash_table_size(hosts) < 2 || tw_traceset_is_live(traceset))
		return;
	TwRange whole;
	GHashTableIter each;
	gpointer host = NULL;
	gpointer traces = NULL;
	if (!tw_traceset_range(traceset, &whole))
		return;
	for (g_hash_table_iter_init(&each, hosts); g_hash_table_iter_next(&each, &host, &traces);) {
		const TwTime end = end_of_host(traceset, host);
		if (end == TW_TIME_MIN || end >= whole.end)
			continue;
		const TwGap gap = { ((GPtrArray *)traces)->pdata[0], { end + 1, TW_TIME_MAX } };
		g_array_append_val(gaps, gap);
	}
}

GArray *tw_gaps_find(const TwTraceset *traceset, const bool *counts)
{
	g_autoptr(GHashTable) hosts =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		if (counts && !counts[i])
			continue;
		g_autofree char *host = tw_provider_host_name(trace);
		if (!g_hash_table_contains(hosts, host))
			g_hash_table_insert(hosts, g_strdup(host), g_ptr_array_new());
		g_ptr_array_add(g_hash_table_lookup(hosts, host), (gpointer)trace);
	}
	GArray *gaps = g_array_new(FALSE, FALSE, sizeof(TwGap));
	g_autoptr(GList) lists = g_hash_table_get_values(hosts);
	for (const GList *traces = lists; traces; traces = traces->next)
		add_gaps(gaps, traceset, traces->data);
	add_last_gaps(gaps, traceset, hosts);
	g_array_sort(gaps, (GCompareFunc)compare_latest_first);
	return gaps;
}

bool tw_gaps_still_hold(const TwTraceset *traceset, const bool *counts, const GArray *found)
{
	g_autoptr(GArray) gaps = tw_gaps_find(traceset, counts);
	for (guint i = 0; i < MIN(gaps->len, found->len); i++) {
		const TwRange now = g_array_index(gaps, TwGap, i).range;
		const TwRange before = g_array_index(found, TwGap, i).range;
		if (!tw_range_equal(now, before))
			return false;
	}
	return gaps->len == found->len;
}
