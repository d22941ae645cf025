/* Each member keeps its own part of an alignment; a trace's clock map is the sum, worked out on each change.
 */
#include "tracewalk/alignment.h"

#include "base/text.h"
#include "traceset/traceset.h"
#include "tracewalk/error.h"

static TwClockMap map_of(TwAlignment alignment)
{
	return (TwClockMap){ alignment.offset, CLAMP(alignment.drift, -TW_DRIFT_MAX, TW_DRIFT_MAX),
		                 alignment.pivot };
}

TwTime tw_alignment_apply(TwAlignment alignment, TwTime own)
{
	const TwClockMap map = map_of(alignment);
	return tw_drifting_from_own(&map, own);
}

TwTime tw_alignment_invert(TwAlignment alignment, TwTime time)
{
	const TwClockMap map = map_of(alignment);
	return tw_drifting_to_own(&map, time);
}

bool tw_alignment_equal(TwAlignment a, TwAlignment b)
{
	return a.offset == b.offset && a.drift == b.drift && (a.drift == 0 || a.pivot == b.pivot) &&
	       a.uncertainty == b.uncertainty && a.by == b.by;
}

const char *tw_aligned_by_name(TwAlignedBy by)
{
	static const char *const names[] = {
		[TW_ALIGNED_NOT] = "none",     [TW_ALIGNED_BY_HAND] = "hand",       [TW_ALIGNED_BY_EVENTS] = "events",
		[TW_ALIGNED_BY_BOOT] = "boot", [TW_ALIGNED_BY_TRAFFIC] = "traffic", [TW_ALIGNED_BY_STARTS] = "starts",
	};
	return (size_t)by < G_N_ELEMENTS(names) ? names[by] : NULL;
}

TwAlignment tw_traceset_alignment(const TwTraceset *traceset, const TwTrace *trace)
{
	g_return_val_if_fail(tw_traceset_has_trace(traceset, trace), (TwAlignment){ 0 });
	const TwMember *member = tw_traceset_member(traceset, trace);
	TwAlignment whole = member->own;
	whole.offset = tw_time_add(whole.offset, tw_member_enclosing_offset(member));
	/* Offsets given by hand come and go at any level, and may cancel. */
	if (whole.by == TW_ALIGNED_NOT || whole.by == TW_ALIGNED_BY_HAND)
		whole.by = whole.offset || whole.drift || whole.uncertainty ? TW_ALIGNED_BY_HAND : TW_ALIGNED_NOT;
	return whole;
}

TwAlignment *tw_traceset_list_alignments(const TwTraceset *traceset)
{
	TwAlignment *by_trace = g_new0(TwAlignment, traceset->traces->len);
	for (guint i = 0; i < traceset->traces->len; i++)
		by_trace[i] = tw_traceset_alignment(traceset, tw_traceset_trace(traceset, i));
	return by_trace;
}

TwDuration tw_traceset_offset(const TwTraceset *traceset, const TwTrace *trace)
{
	return tw_traceset_alignment(traceset, trace).offset;
}

void tw_traceset_map_clocks(TwTraceset *traceset)
{
	bool has_changed = false;
	for (guint i = 0; i < traceset->traces->len; i++) {
		TwPlacing *placing = &traceset->placings[i];
		const TwClockMap former = placing->map;
		placing->map = map_of(tw_traceset_alignment(traceset, tw_traceset_trace(traceset, i)));
		placing->map.offset = tw_time_add(placing->map.offset, placing->shift);
		has_changed |= memcmp(&former, &placing->map, sizeof former) != 0;
	}
	if (has_changed)
		tw_follow_realign(traceset);
}

static bool is_in_range(TwTime time)
{
	return time > TW_TIME_MIN + 1 && time < TW_TIME_MAX - 1;
}

static bool check(const TwTraceset *traceset, const TwTrace *trace, TwAlignment alignment, GError **error)
{
	if (alignment.drift < -TW_DRIFT_MAX || alignment.drift > TW_DRIFT_MAX)
		return tw_fail(error, TW_ERROR_USAGE, "the drift of %s can be at most 100000 ppm either way",
		               trace->name);
	if (alignment.uncertainty < 0 || !tw_aligned_by_name(alignment.by))
		return tw_fail(error, TW_ERROR_USAGE,
		               "the alignment of %s has a negative uncertainty or no known source", trace->name);
	if (alignment.offset == 0 && alignment.drift == 0)
		return true;
	TwRange own = { 0, 0 };
	tw_traceset_own_ready_range(traceset, trace, &own);
	if (!is_in_range(alignment.offset) || !is_in_range(tw_alignment_apply(alignment, own.begin)) ||
	    !is_in_range(tw_alignment_apply(alignment, own.end)))
		return tw_fail(error, TW_ERROR_USAGE, "that %s would take %s outside the years 1677 to 2262",
		               alignment.drift ? "alignment" : "offset", trace->name);
	return true;
}

bool tw_traceset_check_alignments(const TwTraceset *traceset, const TwAlignment *by_trace, GError **error)
{
	for (guint i = 0; i < traceset->traces->len; i++)
		if (!check(traceset, tw_traceset_trace(traceset, i), by_trace[i], error))
			return false;
	return true;
}

static void make_whole(TwMember *leaf, TwAlignment alignment)
{
	leaf->own = alignment;
	leaf->own.offset = tw_time_between(tw_member_enclosing_offset(leaf), alignment.offset);
	leaf->own.pivot = alignment.drift ? alignment.pivot : 0;
}

bool tw_traceset_set_alignment(TwTraceset *traceset, const TwTrace *trace, TwAlignment alignment,
                               GError **error)
{
	g_return_val_if_fail(tw_traceset_has_trace(traceset, trace), false);
	if (!check(traceset, trace, alignment, error))
		return false;
	make_whole(traceset->placings[trace->index].member, alignment);
	tw_traceset_map_clocks(traceset);
	return true;
}

/* A traceset whose traces all go back to no offset loses its own, rather than have each of them cancel it. */
static bool drop_unused_offsets(TwMember *member, const TwAlignment *by_trace)
{
	bool is_unused = !member->trace || by_trace[member->trace->index].offset == 0;
	for (guint i = 0; i < member->children->len; i++)
		is_unused &= drop_unused_offsets(g_ptr_array_index(member->children, i), by_trace);
	if (is_unused)
		member->own.offset = 0;
	return is_unused;
}

bool tw_traceset_set_alignments(TwTraceset *traceset, const TwAlignment *by_trace, GError **error)
{
	if (!tw_traceset_check_alignments(traceset, by_trace, error))
		return false;
	drop_unused_offsets(traceset->root, by_trace);
	for (guint i = 0; i < traceset->traces->len; i++)
		make_whole(traceset->placings[i].member, by_trace[i]);
	tw_traceset_map_clocks(traceset);
	return true;
}

/* Checks the traces in `member`, were its alignment `own` and the offsets around it `enclosing`. */
static bool check_member(const TwTraceset *traceset, const TwMember *member, TwAlignment own,
                         TwDuration enclosing, GError **error)
{
	own.offset = tw_time_add(own.offset, enclosing);
	for (guint i = 0; i < member->children->len; i++) {
		const TwMember *child = tw_member_child(member, i);
		if (!check_member(traceset, child, child->own, own.offset, error))
			return false;
	}
	return !member->trace || check(traceset, member->trace, own, error);
}

bool tw_traceset_check_member_offsets(const TwTraceset *traceset, const GPtrArray *members, TwDuration offset,
                                      GError **error)
{
	for (guint i = 0; i < members->len; i++) {
		const TwMember *member = g_ptr_array_index(members, i);
		if (!check_member(traceset, member, (TwAlignment){ .offset = offset },
		                  tw_member_enclosing_offset(member), error))
			return false;
	}
	return true;
}

bool tw_traceset_set_member_offsets(TwTraceset *traceset, const GPtrArray *members, TwDuration offset,
                                    GError **error)
{
	if (!tw_traceset_check_member_offsets(traceset, members, offset, error))
		return false;
	for (guint i = 0; i < members->len; i++)
		((TwMember *)g_ptr_array_index(members, i))->own = (TwAlignment){ .offset = offset };
	tw_traceset_map_clocks(traceset);
	return true;
}

bool tw_traceset_set_member_offset(TwTraceset *traceset, const TwMember *member, TwDuration offset,
                                   GError **error)
{
	g_return_val_if_fail(tw_traceset_has_member(traceset, member), false);
	g_autoptr(GPtrArray) members = g_ptr_array_new();
	g_ptr_array_add(members, (gpointer)member);
	return tw_traceset_set_member_offsets(traceset, members, offset, error);
}

bool tw_traceset_set_offset(TwTraceset *traceset, const TwTrace *trace, TwDuration offset, GError **error)
{
	return tw_traceset_set_member_offset(traceset, tw_traceset_member(traceset, trace), offset, error);
}

TwDuration tw_traceset_uncertainty(const TwTraceset *traceset, const TwTrace *trace)
{
	return tw_time_add(trace->uncertainty, tw_traceset_alignment(traceset, trace).uncertainty);
}

TwDuration tw_event_uncertainty(const TwEvent *event, const TwTraceset *traceset)
{
	return tw_traceset_uncertainty(traceset, tw_event_trace(event));
}

bool tw_event_moment(const TwEvent *event, const TwTraceset *traceset, TwMoment *moment)
{
	g_return_val_if_fail(event, false);
	moment->uncertainty = tw_event_uncertainty(event, traceset);
	return tw_event_time(event, &moment->time);
}

/* One measurement moves all the traces of a host, though each may have its own correction beneath it. */
static bool share_alignment(const TwTraceset *traceset, const TwTrace *a, const TwTrace *b)
{
	const TwAlignment of_a = tw_traceset_alignment(traceset, a);
	const TwAlignment of_b = tw_traceset_alignment(traceset, b);
	if (tw_alignment_equal(of_a, of_b))
		return true;
	const bool is_one_clock = a->clock_uuid && b->clock_uuid ? g_str_equal(a->clock_uuid, b->clock_uuid)
	                                                         : *a->host && g_str_equal(a->host, b->host);
	return is_one_clock && of_a.by == of_b.by && of_a.drift == of_b.drift &&
	       of_a.uncertainty == of_b.uncertainty;
}

TwDuration tw_traceset_uncertainty_between(const TwTraceset *traceset, const TwTrace *a, const TwTrace *b)
{
	if (share_alignment(traceset, a, b))
		return tw_time_add(a->uncertainty, b->uncertainty);
	return tw_time_add(tw_traceset_uncertainty(traceset, a), tw_traceset_uncertainty(traceset, b));
}
