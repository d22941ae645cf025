#include "analysis/sync/clocks.h"

#include <string.h>

#include "analysis/sync/segments.h"
#include "trace/recorded.h"

enum {
	MOST_NAMES_LISTED = 4
};

bool tw_time_is_date(TwTime time)
{
	return time > TW_SECOND * 3600 * 24 * 3653;
}

TwRange tw_range_moved(TwRange range, TwDuration offset)
{
	return (TwRange){ tw_time_add(range.begin, offset), tw_time_add(range.end, offset) };
}

bool tw_ranges_meet(TwRange a, TwRange b, TwDuration slack)
{
	return tw_time_between(MIN(a.end, b.end), MAX(a.begin, b.begin)) <= slack;
}

char *tw_list_traces(const GPtrArray *traces)
{
	GString *names = g_string_new(NULL);
	for (guint i = 0; i < MIN(traces->len, MOST_NAMES_LISTED); i++) {
		if (i > 0)
			g_string_append(names, i + 1 == traces->len ? " and " : ", ");
		g_string_append(names, tw_trace_name(g_ptr_array_index(traces, i)));
	}
	if (traces->len > MOST_NAMES_LISTED)
		g_string_append_printf(names, " and %u more", traces->len - MOST_NAMES_LISTED);
	return g_string_free(names, FALSE);
}

/* NULL if the trace does not say. */
static const char *boot_of(const TwTrace *trace)
{
	/* GstShark writes the same UUIDs in every trace. */
	const bool is_constant = g_strcmp0(trace->uuid, "d18e6374-35a1-cd42-8e70-a9cffa712793") == 0;
	return trace->has_clock_zero && !is_constant ? trace->clock_uuid : NULL;
}

/* Syslog leaves out the domain that a tracer may keep. */
static bool is_same_host(const char *a, const char *b)
{
	const size_t length = MIN(strlen(a), strlen(b));
	const char next = (a[length] ? a : b)[length];
	return length > 0 && g_ascii_strncasecmp(a, b, length) == 0 && (next == '\0' || next == '.');
}

bool tw_traces_share_boot(const TwTrace *a, const TwTrace *b)
{
	if (!boot_of(a) || !boot_of(b) || g_ascii_strcasecmp(boot_of(a), boot_of(b)) != 0)
		return false;
	/* A container has a name of its own but no kernel. Clones of a running virtual machine have both. */
	return !(tw_trace_is_kernel(a) && tw_trace_is_kernel(b) && *a->host && *b->host &&
	         !is_same_host(a->host, b->host));
}

static void found_clock(TwClocks *clocks, const TwTrace *trace)
{
	clocks->timings[trace->index].tie = TW_TIE_LEAD;
	clocks->timings[trace->index].clock = clocks->leads->len;
	g_ptr_array_add(clocks->leads, (gpointer)trace);
}

static bool join_by_boot(TwClocks *clocks, const TwTrace *trace)
{
	TwTiming *timing = &clocks->timings[trace->index];
	for (guint clock = 0; clock < clocks->leads->len; clock++) {
		const TwTrace *lead = tw_clocks_lead(clocks, clock);
		if (!tw_traces_share_boot(lead, trace))
			continue;
		timing->tie = TW_TIE_BOOT;
		timing->clock = clock;
		timing->to_lead = tw_time_between(trace->clock_zero, lead->clock_zero);
		return true;
	}
	return false;
}

static bool has_host(const TwClocks *clocks, guint clock, const char *host)
{
	for (guint i = 0; i < clocks->traceset->traces->len; i++)
		if (clocks->timings[i].tie != TW_TIE_NONE && clocks->timings[i].clock == clock &&
		    is_same_host(tw_traceset_trace(clocks->traceset, i)->host, host))
			return true;
	return false;
}

/* How many folders up from `trace` the nearest one is that holds `other` too. */
static guint folders_apart(const TwTrace *trace, const TwTrace *other)
{
	g_autofree char *path = g_canonicalize_filename(trace->path, NULL);
	g_autofree char *other_folder = g_canonicalize_filename(other->path, NULL);
	g_autofree char *other_path = g_strconcat(other_folder, "/", NULL);
	size_t shared = 0;
	while (path[shared] && path[shared] == other_path[shared])
		shared++;
	guint count = 1;
	for (const char *rest = path + shared; *rest; rest++)
		count += *rest == '/';
	return count;
}

/* Of the clocks that have the trace's host, or of all if it names none: the only one, or the only nearest. */
static bool find_machine(TwClocks *clocks, const TwTrace *trace, guint *found)
{
	guint nearest = G_MAXUINT;
	guint ties = 0;
	for (guint clock = 0; clock < clocks->leads->len; clock++) {
		const TwTrace *lead = tw_clocks_lead(clocks, clock);
		if (*trace->host ? !has_host(clocks, clock, trace->host) : !*lead->host)
			continue;
		const guint apart = folders_apart(trace, lead);
		ties = apart < nearest ? 1 : ties + (apart == nearest);
		if (apart < nearest)
			*found = clock;
		nearest = MIN(nearest, apart);
	}
	clocks->timings[trace->index].has_namesakes = *trace->host && ties > 1;
	return ties == 1 && (*trace->host || nearest == 1);
}

static bool join_by_host(TwClocks *clocks, const TwTrace *trace)
{
	guint clock = 0;
	if (!find_machine(clocks, trace, &clock))
		return false;
	TwTiming *timing = &clocks->timings[trace->index];
	const TwTrace *lead = tw_clocks_lead(clocks, clock);
	const TwRange lead_range = clocks->timings[lead->index].range;
	if (tw_time_is_date(timing->range.end) == tw_time_is_date(lead_range.end)) {
		timing->tie = *trace->host ? TW_TIE_HOST : TW_TIE_FOLDER;
	} else if (*trace->host && boot_of(lead) && !tw_time_is_date(timing->range.end) &&
	           tw_ranges_meet(tw_range_moved(timing->range, lead->clock_zero), lead_range, TW_SECOND)) {
		timing->tie = TW_TIE_UPTIME;
		timing->to_lead = lead->clock_zero;
	} else {
		return false;
	}
	timing->clock = clock;
	return true;
}

/* Such a trace is not taken for another's merely because their hosts have one name. */
static bool knows_its_machine(const TwTrace *trace)
{
	return boot_of(trace) || tw_trace_dialects(trace);
}

/* Traces are placed in this order, so the lowest of a clock leads it. */
enum {
	RANK_COUNT = 8
};

static guint rank_of(const TwTrace *trace, const TwTiming *timing)
{
	if (knows_its_machine(trace))
		return (timing->before.by != TW_ALIGNED_NOT) * 2U + !tw_trace_is_kernel(trace);
	return 4 + !*trace->host * 2U + !tw_trace_is_kernel(trace);
}

TwClocks *tw_clocks_new(const TwTraceset *traceset)
{
	const guint count = traceset->traces->len;
	TwClocks *clocks = g_new(TwClocks, 1);
	*clocks = (TwClocks){ traceset, g_new0(TwTiming, count), g_ptr_array_new() };
	for (guint i = 0; i < count; i++)
		clocks->timings[i].before = tw_traceset_alignment(traceset, tw_traceset_trace(traceset, i));
	for (guint rank = 0; rank < RANK_COUNT; rank++) {
		for (guint i = 0; i < count; i++) {
			const TwTrace *trace = tw_traceset_trace(traceset, i);
			TwTiming *timing = &clocks->timings[i];
			if (rank_of(trace, timing) != rank || !tw_trace_has_clock(trace) ||
			    !tw_traceset_own_ready_range(traceset, trace, &timing->range))
				continue;
			if (!(knows_its_machine(trace) ? join_by_boot(clocks, trace) : join_by_host(clocks, trace)))
				found_clock(clocks, trace);
		}
	}
	return clocks;
}

void tw_clocks_free(TwClocks *clocks)
{
	if (!clocks)
		return;
	g_free(clocks->timings);
	g_ptr_array_unref(clocks->leads);
	g_free(clocks);
}
