/* Commands that align clocks by hand. */
#include "ui/internal.h"

#include <string.h>

#include "base/time_parse.h"
#include "trace/trace.h"
#include "tracewalk/member.h"
#include "ui/fail.h"

enum {
	NUDGES_IN_WINDOW = 100 /* At least; about a column of the timeline. */
};

/* Both the name and the duration may hold spaces, so the name ends at the first space that a duration
 * follows. */
static char *split_offset(const char *argument, TwDuration *offset, GError **error)
{
	const char *last_space = strrchr(argument, ' ');
	if (!last_space) {
		fail(error, "offset needs a trace and a duration, as in :offset ust -1.5ms");
		return NULL;
	}
	const char *space = strchr(argument, ' ');
	while (space != last_space && !tw_duration_from_string(space + 1, offset, NULL))
		space = strchr(space + 1, ' ');
	if (!tw_duration_from_string(space + 1, offset, error))
		return NULL;
	return g_strchomp(g_strndup(argument, (size_t)(space - argument)));
}

/* A trace's offset and its traceset's add up, so what was typed may be only a part. */
static void say_offset(Browser *browser, const GPtrArray *traces, TwDuration offset)
{
	const TwTraceset *traceset = browser_traceset(browser);
	g_autofree char *what = traces_describe(traces);
	g_autofree char *whole = NULL;
	for (guint i = 0; i < traces->len && !whole; i++) {
		const TwDuration total = tw_traceset_offset(traceset, traces->pdata[i]);
		if (total != offset)
			whole = g_strdup_printf(", which makes %s in all for %s", tw_format_duration_exact(total).text,
			                        browser_trace_label(browser, traces->pdata[i]));
	}
	browser_say(browser, MESSAGE_INFO, "The offset of %s is %s%s", what,
	            tw_format_duration_exact(offset).text, whole ? whole : "");
}

static bool run_offset(const Call *call, GError **error)
{
	TwDuration offset = 0;
	g_autofree char *name = split_offset(call->argument, &offset, error);
	g_autoptr(GPtrArray) traces =
		name ? tw_traceset_find_traces(browser_traceset(call->browser), name, error) : NULL;
	if (!traces || !resume_with_offset(call->browser, name, offset, error))
		return false;
	say_offset(call->browser, traces, offset);
	return true;
}

static void complete_offset(const Call *call, GPtrArray *candidates)
{
	const TwTraceset *traceset = browser_traceset(call->browser);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++)
		g_ptr_array_add(
			candidates,
			g_strconcat(browser_trace_label(call->browser, tw_traceset_trace(traceset, i)), " ", NULL));
}

static bool run_edit_offset(const Call *call, GError **error)
{
	g_autoptr(GPtrArray) traces = browser_pick_traces(call->browser, "", error);
	if (!traces)
		return false;
	const TwMember *member = tw_traceset_member(browser_traceset(call->browser), traces->pdata[0]);
	g_autofree char *name = traces->len == 1 ? g_strdup(browser_trace_label(call->browser, traces->pdata[0]))
	                                         : traces_name_traceset(tw_member_parent(member));
	g_autofree char *line = g_strconcat("offset ", name, " ", NULL);
	browser_prompt(call->browser, line);
	return true;
}

TwDuration browser_nudge_step(const Browser *browser)
{
	const TwRange window = browser_window(browser);
	const TwDuration most = MAX(tw_time_between(window.begin, window.end) / NUDGES_IN_WINDOW, 1);
	TwDuration power = 1;
	while (power <= most / 10)
		power *= 10;
	return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

static bool check_clock(const TwTrace *trace, GError **error)
{
	return tw_trace_has_clock(trace) || fail(error, "%s has no clock to align", tw_trace_name(trace));
}

/* The traces of a host share its clock, so against another host they move together. */
static GPtrArray *list_companions(const Browser *browser, const TwTrace *trace, bool is_against_other_host)
{
	if (is_against_other_host)
		return browser_host_traces(browser, browser_trace_names(browser, trace)->host);
	GPtrArray *alone = g_ptr_array_new();
	g_ptr_array_add(alone, (gpointer)trace);
	return alone;
}

static TwAlignment *list_shifted(const Browser *browser, const GPtrArray *traces, TwDuration shift,
                                 TwAlignedBy by)
{
	TwAlignment *alignments = tw_traceset_list_alignments(browser_traceset(browser));
	for (guint i = 0; i < traces->len; i++) {
		TwAlignment *alignment = &alignments[((const TwTrace *)traces->pdata[i])->index];
		alignment->offset = tw_time_add(alignment->offset, shift);
		alignment->by = by;
	}
	return alignments;
}

static void say_shifted(Browser *browser, const GPtrArray *traces, TwDuration shift)
{
	g_autofree char *what = traces_describe(traces);
	const TwDuration offset = tw_traceset_offset(browser_traceset(browser), traces->pdata[0]);
	browser_say(
		browser, MESSAGE_INFO, "Moved %s %s by %s; the offset%s is %s", what, shift < 0 ? "earlier" : "later",
		tw_format_duration(shift < 0 ? tw_time_between(shift, 0) : shift, browser_charset(browser)).text,
		traces->len > 1 ? " of the first" : "", tw_format_duration_exact(offset).text);
}

static GPtrArray *pick_nudged(Browser *browser, GError **error)
{
	g_autoptr(GPtrArray) traces = browser_pick_traces(browser, "", error);
	if (!traces || !check_clock(traces->pdata[0], error))
		return NULL;
	if (browser_focused_view(browser)->type->offer_traces)
		return g_steal_pointer(&traces);
	return list_companions(browser, traces->pdata[0], browser_has_several_hosts(browser));
}

static bool nudge(const Call *call, int direction, GError **error)
{
	Browser *browser = call->browser;
	TwDuration step = browser_nudge_step(browser);
	if (*call->argument && !tw_duration_from_string(call->argument, &step, error))
		return false;
	g_autoptr(GPtrArray) traces = pick_nudged(browser, error);
	if (!traces)
		return false;
	const TwDuration shift = direction < 0 ? tw_time_between(step, 0) : step;
	const TwRange window = browser_window(browser);
	const bool was_zoomed = browser->navigation.is_zoomed;
	g_autofree TwAlignment *alignments = list_shifted(browser, traces, shift, TW_ALIGNED_BY_HAND);
	if (!browser_align(browser, alignments, error))
		return false;
	/* It is the trace that should be seen to move, so the window stays while the cursor is in it. */
	if (was_zoomed && !browser_is_waiting(browser) && browser_time(browser) >= window.begin &&
	    browser_time(browser) <= window.end)
		browser_set_window(browser, window);
	say_shifted(browser, traces, shift);
	return true;
}

static bool run_nudge_earlier(const Call *call, GError **error)
{
	return nudge(call, -1, error);
}

static bool run_nudge_later(const Call *call, GError **error)
{
	return nudge(call, 1, error);
}

static bool meet_moment(Browser *browser, const TwTrace *trace, TwTime time, GError **error)
{
	const TwTraceset *traceset = browser_traceset(browser);
	const Moment moment = browser->moment;
	const TwTime marked = tw_alignment_apply(tw_traceset_alignment(traceset, moment.trace), moment.own_time);
	const TwDuration shift = tw_time_between(time, marked);
	const bool is_other_host = strcmp(browser_trace_names(browser, trace)->host,
	                                  browser_trace_names(browser, moment.trace)->host) != 0;
	g_autoptr(GPtrArray) traces = list_companions(browser, trace, is_other_host);
	g_autofree TwAlignment *alignments = list_shifted(browser, traces, shift, TW_ALIGNED_BY_EVENTS);
	/* The result is as good as the two times were. */
	for (guint i = 0; i < traces->len; i++)
		alignments[((const TwTrace *)traces->pdata[i])->index].uncertainty =
			tw_time_add(tw_traceset_uncertainty(traceset, moment.trace), tw_trace_uncertainty(trace));
	if (!browser_align(browser, alignments, error))
		return false;
	browser->moment = (Moment){ 0 };
	say_shifted(browser, traces, shift);
	return true;
}

static bool run_same_moment(const Call *call, GError **error)
{
	Browser *browser = call->browser;
	const TwEvent *event = browser_event(browser);
	TwTime time = 0;
	if (browser->roll.trace_count < 2)
		return fail(error, "only one trace is open; :add-trace opens another to align it with");
	if (!event || tw_event_notice(event) || !tw_event_time(event, &time))
		return fail(error, "move to an event that has a time");
	const TwTrace *trace = tw_event_trace(event);
	if (browser->moment.trace && browser->moment.trace != trace)
		return meet_moment(browser, trace, time, error);
	const TwTime own = tw_alignment_invert(tw_traceset_alignment(browser_traceset(browser), trace), time);
	if (browser->moment.trace && browser->moment.own_time == own) {
		browser->moment = (Moment){ 0 };
		browser_say(browser, MESSAGE_INFO, "The moment is no longer marked");
		return true;
	}
	browser->moment = (Moment){ trace, own };
	g_autofree char *key = browser_key_for(browser, call->view, "same-moment");
	browser_say(browser, MESSAGE_INFO, "Go to the same moment in the trace that is to move, then %s again",
	            key);
	return true;
}

static bool reset(Browser *browser, const GPtrArray *traces, GError **error)
{
	g_autofree TwAlignment *alignments = tw_traceset_list_alignments(browser_traceset(browser));
	for (guint i = 0; i < traces->len; i++)
		alignments[((const TwTrace *)traces->pdata[i])->index] = (TwAlignment){ 0 };
	if (!browser_align(browser, alignments, error))
		return false;
	g_autofree char *what = traces_describe(traces);
	browser_say(browser, MESSAGE_INFO, "Put %s back on %s", what,
	            traces->len == 1 ? "its own clock" : "their own clocks");
	return true;
}

static bool run_reset(const Call *call, GError **error)
{
	g_autoptr(GPtrArray) traces = browser_pick_traces(call->browser, call->argument, error);
	return traces && reset(call->browser, traces, error);
}

static bool run_reset_all(const Call *call, GError **error)
{
	g_autoptr(GPtrArray) traces = tw_member_list_traces(tw_traceset_root(browser_traceset(call->browser)));
	return reset(call->browser, traces, error);
}

const Command clock_commands[] = {
	{ "offset", "TRACE DURATION", "Shift a trace's clock; 0 undoes it", run_offset, complete_offset },
	{ "edit-offset", NULL, "Type an offset for the current trace", run_edit_offset, NULL },
	{ "nudge-earlier", "[DURATION]", "Move the current trace back by a step that follows the zoom",
	  run_nudge_earlier, NULL },
	{ "nudge-later", "[DURATION]", "The same, forward", run_nudge_later, NULL },
	{ "same-moment", NULL, "Mark an event; on one of another trace, move that to the mark", run_same_moment,
	  NULL },
	{ "reset-alignment", "[TRACE]", "Put a trace back on its own clock", run_reset, traces_complete },
	{ "reset-all-alignments", NULL, "The same for every trace", run_reset_all, NULL },
	{ 0 },
};
