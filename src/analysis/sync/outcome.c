#include "analysis/sync/outcome.h"

#include "analysis/sync/segments.h"
#include "base/quantity.h"

#define WHAT_TO_RECORD                                                                                       \
	"record the kernel events net_dev_queue and net_if_receive_skb (LTTng 2.9 or later) on each machine "    \
	"while they talk over TCP, or give --offset"

typedef struct {
	const TwClocks *clocks;
	const TwLinks *links;
	const TwClockTree *tree;
	guint main_root; /* That of the most machines. */
	TwOutcome *outcome;
} Work;

static TwShortText spell(TwDuration duration)
{
	return tw_format_duration(duration, tw_locale_charset());
}

static const char *name_of(const Work *work, guint clock)
{
	return tw_clocks_lead(work->clocks, clock)->name;
}

static const TwTiming *lead_of(const TwClocks *clocks, guint clock)
{
	return &clocks->timings[tw_clocks_lead(clocks, clock)->index];
}

/* A root keeps its times, so it had best be one that tells the date and that nobody has moved. */
static guint *order_by_preference(const TwClocks *clocks)
{
	guint *order = g_new(guint, clocks->leads->len);
	guint count = 0;
	for (guint rank = 0; rank < 4; rank++) {
		for (guint clock = 0; clock < clocks->leads->len; clock++) {
			const TwTiming *lead = lead_of(clocks, clock);
			const bool is_dated = tw_time_is_date(tw_alignment_apply(lead->before, lead->range.end));
			if (!is_dated * 2U + (lead->before.by != TW_ALIGNED_NOT) == rank)
				order[count++] = clock;
		}
	}
	return order;
}

static guint count_joined(const TwClockTree *tree, guint root)
{
	guint count = 0;
	for (guint clock = 0; clock < tree->count; clock++)
		count += tree->branches[clock].root == root;
	return count;
}

/* A trace that only has a host in common with its lead keeps the distance from it that the user gave it. */
static TwDuration distance_to_lead(const TwTiming *timing, const TwTiming *lead)
{
	if (timing->tie == TW_TIE_LEAD || timing->tie == TW_TIE_BOOT || timing->before.by == TW_ALIGNED_NOT ||
	    timing->before.by == TW_ALIGNED_BY_STARTS)
		return timing->to_lead;
	const TwTime shown = tw_alignment_apply(timing->before, timing->range.begin);
	return tw_time_between(timing->range.begin, tw_alignment_invert(lead->before, shown));
}

static TwRange unite(TwRange a, TwRange b)
{
	return (TwRange){ MIN(a.begin, b.begin), MAX(a.end, b.end) };
}

/* On its lead's clock. One range for a whole boot gives its traces one uncertainty, which then cancels. */
static TwRange range_of_boot(const TwClocks *clocks, guint clock)
{
	TwRange all = lead_of(clocks, clock)->range;
	for (guint i = 0; i < clocks->traceset->traces->len; i++) {
		const TwTiming *timing = &clocks->timings[i];
		if (timing->tie == TW_TIE_BOOT && timing->clock == clock)
			all = unite(all, tw_range_moved(timing->range, timing->to_lead));
	}
	return all;
}

static TwAlignment align(const Work *work, const TwTiming *timing)
{
	if (timing->tie == TW_TIE_NONE)
		return timing->before;
	const TwBranch *branch = &work->tree->branches[timing->clock];
	const TwTiming *lead = lead_of(work->clocks, timing->clock);
	const bool keeps_own = timing->tie != TW_TIE_BOOT && timing->before.by != TW_ALIGNED_NOT &&
	                       timing->before.by != TW_ALIGNED_BY_STARTS;
	if (!branch->link && (timing == lead || keeps_own))
		return timing->before;

	const TwAlignment root = lead_of(work->clocks, branch->root)->before;
	const TwDuration distance = distance_to_lead(timing, lead);
	TwAlignment alignment = tw_line_then(tw_line_then(tw_line_of_offset(distance), branch->to_root), root);
	const TwRange range =
		unite(range_of_boot(work->clocks, timing->clock), tw_range_moved(timing->range, distance));
	const TwDuration error = MAX(tw_clock_tree_error(work->tree, timing->clock, range.begin),
	                             tw_clock_tree_error(work->tree, timing->clock, range.end));
	/* The scheduler's clock, which ftrace and dmesg read, is not steered as LTTng's is. */
	const TwDuration unsteered =
		timing->tie == TW_TIE_UPTIME ? tw_drifted(ABS(timing->range.end), TW_ASSUMED_DRIFT) : 0;
	alignment.uncertainty = tw_narrow((TwWideTime)error + unsteered + root.uncertainty);
	if (branch->link)
		alignment.by = TW_ALIGNED_BY_TRAFFIC;
	else
		alignment.by =
			timing->tie == TW_TIE_BOOT || timing->tie == TW_TIE_UPTIME ? TW_ALIGNED_BY_BOOT : root.by;
	return alignment;
}

static char *describe_link(const Work *work, const TwBranch *branch)
{
	static const char *const findings[] = {
		[TW_FIT_DRIFT] = "offset and drift",
		[TW_FIT_OFFSET] = "offset, but no bound on the drift,",
		[TW_FIT_ONE_WAY] = "a bound on one side of the offset",
		[TW_FIT_NONE] = "the line that errs least",
	};
	GString *text = g_string_new(NULL);
	g_string_printf(text, "%s from %s TCP segment%s exchanged with %s", findings[branch->fit.kind],
	                tw_format_count(branch->link->count).text, branch->link->count == 1 ? "" : "s",
	                name_of(work, branch->parent));
	if (branch->link->set_aside)
		g_string_append_printf(text, " (%u set aside as false)", branch->link->set_aside);
	g_string_append_printf(text, "; within %s of it amid that traffic",
	                       spell(branch->fit.line.uncertainty).text);
	return g_string_free(text, FALSE);
}

/* Why a clock has no link to the main root; NULL if it needs none. */
static const char *find_obstacle(const Work *work, guint clock)
{
	if (work->tree->branches[clock].root == work->main_root)
		return NULL;
	if (lead_of(work->clocks, clock)->has_namesakes)
		return "several machines have that host name; keep each machine's files in a folder of their own";
	if (!tw_clock_dialects(work->clocks, clock) &&
	    tw_trace_env(tw_clocks_lead(work->clocks, clock), "trace_clock") &&
	    !tw_time_is_date(lead_of(work->clocks, clock)->range.end))
		return "nothing tells when that machine booted; record with 'trace-cmd record --date', or give "
			   "--offset";
	if (!tw_clock_dialects(work->clocks, clock) && !*tw_clocks_lead(work->clocks, clock)->host)
		return "no host is named and no TCP segments were recorded; give --offset";
	if (!tw_clock_dialects(work->clocks, clock))
		return "no TCP segments were recorded there; " WHAT_TO_RECORD;
	return "no TCP segment was seen, just once, both there and on an aligned machine; " WHAT_TO_RECORD;
}

static char *give_account(const Work *work, const TwTiming *timing)
{
	static const char *const ties[] = {
		[TW_TIE_BOOT] = "a trace of the same boot",
		[TW_TIE_HOST] = "a trace of the same host",
		[TW_TIE_UPTIME] = "taken to count from that trace's boot",
		[TW_TIE_FOLDER] = "beside which it lies",
	};
	if (timing->tie == TW_TIE_NONE)
		return g_strdup("not aligned: it has no times");
	if (timing->tie != TW_TIE_LEAD)
		return g_strdup_printf("follows %s, %s", name_of(work, timing->clock), ties[timing->tie]);
	const TwBranch *branch = &work->tree->branches[timing->clock];
	if (branch->link)
		return describe_link(work, branch);
	const char *obstacle = find_obstacle(work, timing->clock);
	return obstacle ? g_strconcat("not aligned: ", obstacle, NULL) : g_strdup("the reference for the others");
}

/* One warning for all the traces that the same thing hinders. Returns their number. */
static guint warn_of_unaligned(const Work *work)
{
	const TwTraceset *traceset = work->clocks->traceset;
	const guint count = traceset->traces->len;
	g_autofree const char **obstacles = g_new0(const char *, count);
	guint unaligned = 0;
	for (guint i = 0; i < count; i++)
		if (work->clocks->timings[i].tie != TW_TIE_NONE)
			obstacles[i] = find_obstacle(work, work->clocks->timings[i].clock);
	for (guint i = 0; i < count; i++) {
		const char *obstacle = obstacles[i];
		g_autoptr(GPtrArray) hindered = g_ptr_array_new();
		for (guint k = i; obstacle && k < count; k++) {
			if (obstacles[k] == obstacle) {
				g_ptr_array_add(hindered, g_ptr_array_index(traceset->traces, k));
				obstacles[k] = NULL;
			}
		}
		unaligned += hindered->len;
		if (hindered->len == 0)
			continue;
		g_autofree char *names = tw_list_traces(hindered);
		g_ptr_array_add(work->outcome->warnings, g_strdup_printf("could not align %s with %s: %s", names,
		                                                         name_of(work, work->main_root), obstacle));
	}
	return unaligned;
}

static void warn_of_weak_links(const Work *work)
{
	GPtrArray *warnings = work->outcome->warnings;
	for (guint clock = 0; clock < work->tree->count; clock++) {
		const TwBranch *branch = &work->tree->branches[clock];
		if (branch->link && branch->fit.kind == TW_FIT_ONE_WAY)
			g_ptr_array_add(
				warnings,
				g_strdup_printf(
					"%s and %s share segments in one direction only, so the quickest is assumed to have "
					"taken from 0 to %s; record both sending and receiving on each machine",
					name_of(work, clock), name_of(work, branch->parent), spell(TW_ASSUMED_LATENCY).text));
		if (branch->link && branch->fit.kind == TW_FIT_NONE)
			g_ptr_array_add(
				warnings,
				g_strdup_printf(
					"no steady drift fits the segments between %s and %s, so some still arrive up to %s "
					"before they were sent; a clock may have jumped or changed pace, so export a "
					"shorter part and align that",
					name_of(work, clock), name_of(work, branch->parent), spell(branch->fit.overlap).text));
	}
	const TwLink *strained = work->tree->strained;
	if (strained)
		g_ptr_array_add(
			warnings,
			g_strdup_printf("%s and %s are aligned through other machines, and some segments between the "
		                    "two arrive up to %s before they were sent; open them alone to compare them",
		                    name_of(work, strained->ends[0]), name_of(work, strained->ends[1]),
		                    spell(work->tree->strain).text));
}

static char *summarise(const Work *work, guint unaligned)
{
	const guint count = work->clocks->traceset->traces->len;
	guint timed = 0;
	uint64_t segments = 0;
	for (guint i = 0; i < count; i++)
		timed += work->clocks->timings[i].tie != TW_TIE_NONE;
	for (guint i = 0; i < work->links->links->len; i++)
		segments += ((const TwLink *)g_ptr_array_index(work->links->links, i))->count;
	if (timed - unaligned < 2)
		return g_strdup(unaligned ? "no traces could be aligned" : "there is only one clock");
	if (segments == 0)
		return g_strdup_printf("aligned %u of %u traces, as they are of one machine", timed - unaligned,
		                       count);
	return g_strdup_printf("aligned %u of %u traces by %s TCP segment%s", timed - unaligned, count,
	                       tw_format_count(segments).text, segments == 1 ? "" : "s");
}

TwOutcome tw_outcome(const TwClocks *clocks, const TwLinks *links, int failure)
{
	const guint count = clocks->traceset->traces->len;
	g_autofree guint *preference = order_by_preference(clocks);
	TwClockTree *tree = tw_clock_tree_new(links->links, preference, clocks->leads->len);
	TwOutcome outcome = {
		.alignments = g_new(TwAlignment, count),
		.accounts = g_ptr_array_new_with_free_func(g_free),
		.warnings = g_ptr_array_new_with_free_func(g_free),
	};
	Work work = { .clocks = clocks, .links = links, .tree = tree, .outcome = &outcome };
	for (guint i = 0; i < tree->count; i++)
		if (i == 0 || count_joined(tree, preference[i]) > count_joined(tree, work.main_root))
			work.main_root = preference[i];

	for (guint i = 0; i < count; i++) {
		outcome.alignments[i] = align(&work, &clocks->timings[i]);
		g_ptr_array_add(outcome.accounts, give_account(&work, &clocks->timings[i]));
	}
	outcome.summary = summarise(&work, warn_of_unaligned(&work));
	warn_of_weak_links(&work);
	if (failure)
		g_ptr_array_add(
			outcome.warnings,
			g_strdup_printf("only a sample of the segments was used, since a temporary file in %s failed: %s",
		                    g_get_tmp_dir(), g_strerror(failure)));
	g_ptr_array_add(outcome.warnings, NULL);
	tw_clock_tree_free(tree);
	return outcome;
}

void tw_outcome_clear(TwOutcome *outcome)
{
	g_clear_pointer(&outcome->alignments, g_free);
	g_clear_pointer(&outcome->accounts, g_ptr_array_unref);
	g_clear_pointer(&outcome->warnings, g_ptr_array_unref);
	g_clear_pointer(&outcome->summary, g_free);
}
