/* What can be told about the clocks from the traces' ends alone. */
#include "analysis/sync/clocks.h"
#include "base/quantity.h"
#include "base/text.h"
#include "tracewalk/sync.h"

/* LTTng's measurements of one offset always differ a little. */
#define HARMLESS_DISAGREEMENT (TW_SECOND / 1000)

static void free_doubt(TwClockDoubt *doubt)
{
	g_free(doubt->words);
	g_free(doubt->flags);
	g_free(doubt->alignments);
	g_free(doubt);
}

static TwClockDoubt *add_doubt(GPtrArray *doubts, const TwTraceset *traceset, TwDoubtKind kind)
{
	TwClockDoubt *doubt = g_new(TwClockDoubt, 1);
	*doubt = (TwClockDoubt){ .kind = kind, .alignments = tw_traceset_list_alignments(traceset) };
	g_ptr_array_add(doubts, doubt);
	return doubt;
}

/* Spares most tracesets the reading of their ranges. */
static bool any_zeros_differ(const TwTraceset *traceset)
{
	for (guint i = 0; i < traceset->traces->len; i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		for (guint k = 0; trace->clock_uuid && k < i; k++) {
			const TwTrace *other = tw_traceset_trace(traceset, k);
			if (ABS(tw_time_between(trace->clock_zero, other->clock_zero)) > HARMLESS_DISAGREEMENT &&
			    tw_traces_share_boot(trace, other))
				return true;
		}
	}
	return false;
}

/*
 * Not if one was moved against the other, which is the user's word on the matter; nor if they were recorded
 * at different times, between which the machine may have slept or had its clock set.
 */
static bool disagrees(const TwTiming *timing, const TwTiming *lead)
{
	return timing->tie == TW_TIE_BOOT && ABS(timing->to_lead) > HARMLESS_DISAGREEMENT &&
	       timing->before.offset == lead->before.offset && timing->before.pivot == lead->before.pivot &&
	       tw_ranges_meet(tw_range_moved(timing->range, timing->to_lead), lead->range, 60 * TW_SECOND);
}

static void doubt_boots(const TwTraceset *traceset, GPtrArray *doubts)
{
	TwClocks *clocks = tw_clocks_new(traceset);
	g_autoptr(GPtrArray) strays = g_ptr_array_new();
	g_autoptr(GPtrArray) leads = g_ptr_array_new();
	TwClockDoubt *doubt = NULL;
	TwDuration widest = 0;
	for (guint i = 0; i < traceset->traces->len; i++) {
		const TwTiming *timing = &clocks->timings[i];
		const TwTrace *lead = timing->tie == TW_TIE_BOOT ? tw_clocks_lead(clocks, timing->clock) : NULL;
		if (!lead || !disagrees(timing, &clocks->timings[lead->index]))
			continue;
		doubt = doubt ? doubt : add_doubt(doubts, traceset, TW_DOUBT_BOOT);
		const TwAlignment leads_own = doubt->alignments[lead->index];
		doubt->alignments[i] = tw_line_then(tw_line_of_offset(timing->to_lead), leads_own);
		doubt->alignments[i].uncertainty = leads_own.uncertainty;
		doubt->alignments[i].by = TW_ALIGNED_BY_BOOT;
		widest = MAX(widest, ABS(timing->to_lead));
		g_ptr_array_add(strays, g_ptr_array_index(traceset->traces, i));
		if (!g_ptr_array_find(leads, lead, NULL))
			g_ptr_array_add(leads, (gpointer)lead);
	}
	tw_clocks_free(clocks);
	if (!doubt)
		return;
	g_autofree char *stray_names = tw_list_traces(strays);
	g_autofree char *lead_names = tw_list_traces(leads);
	doubt->words = g_strdup_printf("%s %s %s%s out of step with %s, of the same boot", stray_names,
	                               strays->len > 1 ? "are" : "is", strays->len > 1 ? "up to " : "",
	                               tw_format_duration(widest, tw_locale_charset()).text, lead_names);
	doubt->flags = g_strdup("--sync");
}

/* On the traceset's clock. */
static bool find_range(const TwTraceset *traceset, const TwTrace *trace, TwRange *range)
{
	if (!tw_trace_has_clock(trace) || !tw_traceset_own_ready_range(traceset, trace, range))
		return false;
	const TwAlignment alignment = tw_traceset_alignment(traceset, trace);
	*range =
		(TwRange){ tw_alignment_apply(alignment, range->begin), tw_alignment_apply(alignment, range->end) };
	return true;
}

/* Adds the traces that have times to one list or the other. */
static void sort_by_origin(const TwTraceset *traceset, GPtrArray *dated, GPtrArray *undated)
{
	for (guint i = 0; i < traceset->traces->len; i++) {
		TwTrace *trace = g_ptr_array_index(traceset->traces, i);
		TwRange range;
		if (trace->has_clock_zero &&
		    tw_time_is_date(tw_alignment_apply(tw_traceset_alignment(traceset, trace), trace->clock_zero)))
			g_ptr_array_add(dated, trace);
		else if (find_range(traceset, trace, &range))
			g_ptr_array_add(tw_time_is_date(range.end) ? dated : undated, trace);
	}
}

/* A log may reach back for months, so the others say better when the recording began. */
static TwTime find_start(const TwTraceset *traceset, const GPtrArray *traces)
{
	TwTime of_any = TW_TIME_MAX;
	TwTime of_tracers = TW_TIME_MAX;
	for (guint i = 0; i < traces->len; i++) {
		const TwTrace *trace = g_ptr_array_index(traces, i);
		TwRange range;
		if (!find_range(traceset, trace, &range))
			continue;
		of_any = MIN(of_any, range.begin);
		if (trace->has_clock_zero)
			of_tracers = MIN(of_tracers, range.begin);
	}
	return of_tracers != TW_TIME_MAX ? of_tracers : of_any;
}

/* Traces of one host count from one boot, so they keep their distances. */
static TwTime start_of_host(const TwTraceset *traceset, const GPtrArray *undated, const TwTrace *trace)
{
	g_autoptr(GPtrArray) kin = g_ptr_array_new();
	for (guint i = 0; i < undated->len; i++) {
		TwTrace *other = g_ptr_array_index(undated, i);
		if (other == trace || (*trace->host && g_str_equal(trace->host, other->host)) ||
		    tw_traces_share_boot(trace, other))
			g_ptr_array_add(kin, other);
	}
	return find_start(traceset, kin);
}

static void append_offset_flag(GString *flags, const TwTrace *trace, TwDuration offset)
{
	g_autofree char *setting = g_strconcat(trace->name, "=", tw_format_duration_exact(offset).text, NULL);
	g_autofree char *word = tw_shell_quote(setting);
	g_string_append_printf(flags, "%s--offset %s", flags->len ? " " : "", word);
}

static void doubt_origins(const TwTraceset *traceset, GPtrArray *doubts)
{
	g_autoptr(GPtrArray) dated = g_ptr_array_new();
	g_autoptr(GPtrArray) undated = g_ptr_array_new();
	sort_by_origin(traceset, dated, undated);
	const TwTime start = undated->len ? find_start(traceset, dated) : TW_TIME_MAX;
	if (start == TW_TIME_MAX)
		return;

	TwClockDoubt *doubt = add_doubt(doubts, traceset, TW_DOUBT_UNRELATED);
	GString *flags = g_string_new(NULL);
	for (guint i = 0; i < undated->len; i++) {
		const TwTrace *trace = g_ptr_array_index(undated, i);
		TwAlignment *alignment = &doubt->alignments[trace->index];
		const TwDuration distance = tw_time_between(start_of_host(traceset, undated, trace), start);
		TwRange range = { 0, 0 };
		find_range(traceset, trace, &range);
		alignment->offset = tw_narrow((TwWideTime)alignment->offset + distance);
		/* All that is known is that the recordings overlap. */
		alignment->uncertainty = tw_time_between(range.begin, range.end);
		alignment->by = TW_ALIGNED_BY_STARTS;
		const TwDuration enclosing = tw_member_enclosing_offset(tw_traceset_member(traceset, trace));
		append_offset_flag(flags, trace, tw_time_between(enclosing, alignment->offset));
	}
	g_autofree char *undated_names = tw_list_traces(undated);
	g_autofree char *dated_names = tw_list_traces(dated);
	doubt->words = g_strdup_printf("unrelated clocks: %s count%s from a boot, %s from 1970", undated_names,
	                               undated->len > 1 ? "" : "s", dated_names);
	doubt->flags = g_string_free(flags, FALSE);
}

GPtrArray *tw_traceset_list_clock_doubts(const TwTraceset *traceset)
{
	GPtrArray *doubts = g_ptr_array_new_with_free_func((GDestroyNotify)free_doubt);
	if (any_zeros_differ(traceset))
		doubt_boots(traceset, doubts);
	if (traceset->traces->len > 1)
		doubt_origins(traceset, doubts);
	return doubts;
}
