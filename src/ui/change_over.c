/* Putting another traceset in the place of the one that is shown, so that the user does not notice. */
#include "ui/internal.h"

#include "traceset/follow.h"
#include "traceset/successor.h"
#include "traceset/traceset.h"

struct Lease {
	TwWorkspace *retired; /* NULL while the browser has it. */
};

Lease *lease_new(void)
{
	return g_rc_box_new0(Lease);
}

Lease *browser_lease(const Browser *browser)
{
	return g_rc_box_acquire(browser->lease);
}

static void end_lease(gpointer lease)
{
	tw_workspace_free(((Lease *)lease)->retired);
}

void lease_release(Lease *lease)
{
	g_rc_box_release_full(lease, end_lease);
}

bool lease_is_outdated(const Lease *lease)
{
	return lease->retired != NULL;
}

/* False if its stream is gone. */
static bool carry_visit(Visit *visit, const TwTraceset *old, const TwTraceset *traceset)
{
	const TwTrace *trace = tw_traceset_counterpart(traceset, visit->trace);
	const TwStream *stream = tw_trace_counterpart(trace, tw_traceset_stream(old, visit->place.stream));
	if (!stream)
		return false;
	visit->place.stream = stream->index;
	visit->trace = trace;
	return true;
}

static void carry_visits(GArray *visits, const TwTraceset *old, const TwTraceset *traceset)
{
	const TwTime kept_since =
		tw_traceset_drops_events(traceset) ? tw_traceset_kept_since(traceset) : TW_TIME_MIN;
	for (guint i = visits->len; i-- > 0;) {
		Visit *visit = &g_array_index(visits, Visit, i);
		if (visit->time < kept_since || !carry_visit(visit, old, traceset))
			g_array_remove_index(visits, i);
	}
}

static TwPosition *carry_place(Browser *browser, const TwTraceset *traceset)
{
	const TwEvent *listed = browser->navigation.unreached ? NULL : browser_event(browser);
	TwPosition *position = resume_take_place(browser);
	/* Under a filter, a new trace could have a match between the cursor and the current row. */
	if (listed)
		tw_position_set_event(position, listed);
	position->event_trace = tw_traceset_counterpart(traceset, position->event_trace);
	return position;
}

static void tell_if_dropped(Browser *browser, const TwPosition *position)
{
	TwTime kept_since = 0;
	TwPlace place;
	if (!browser_is_following(browser) && position->has_cursor && browser_kept_since(browser, &kept_since) &&
	    position->cursor < kept_since && !tw_position_find_event(position, browser_traceset(browser), &place))
		messages_tell_news(browser, "The event under the cursor was dropped; :hold keeps what is left");
}

static void renew_views(Browser *browser)
{
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->type->renew)
			view->type->renew(view);
		else if (view->type->release)
			view->type->release(view);
	}
}

void change_over(Browser *browser, TwWorkspace *workspace)
{
	const TwTraceset *old = browser_traceset(browser);
	const TwTraceset *traceset = tw_workspace_traceset(workspace);
	TwPosition *position = carry_place(browser, traceset);
	carry_visits(browser->navigation.back, old, traceset);
	carry_visits(browser->navigation.forward, old, traceset);
	Navigation former = browser->navigation;
	for (size_t i = 0; i < G_N_ELEMENTS(former.selection_traces); i++)
		former.selection_traces[i] = tw_traceset_counterpart(traceset, former.selection_traces[i]);
	browser->moment.trace = tw_traceset_counterpart(traceset, browser->moment.trace);
	narrowing_carry(browser->narrowing, traceset);
	const bool shows_search = browser->search.matcher != NULL;
	const uint64_t matches = sieve_total(narrowing_sieve(browser));
	const uint64_t finds = sieve_total(&browser->search.sieve);

	browser_release(browser);
	Roll roll = roll_of(traceset);
	roll_carry_colours(&roll, traceset, &browser->roll, old);
	roll_clear(&browser->roll);
	tw_cursor_free(browser->navigation.cursor);
	Lease *lease = browser->lease;
	tw_workspace_exchange(browser->workspace, workspace);
	lease->retired = workspace;
	browser->lease = lease_new();

	browser->roll = roll;
	browser->measured_types = 0;
	browser->widest_type_name = 0;
	browser->live.version++;
	browser->live.was_live |= browser_is_live(browser);
	browser->live.outgrown_since = 0;
	navigation_rewind(browser);
	narrowing_rebind(browser);
	if (shows_search)
		search_show(browser);
	if (browser->live.was_live) {
		narrowing_sieve(browser)->former_total = matches;
		browser->search.sieve.former_total = finds;
	}
	tell_if_dropped(browser, position);
	resume_place(browser, position);
	navigation_keep_selection_ends(&browser->navigation, &former);
	browser->navigation.is_selection_fresh = former.is_selection_fresh;
	renew_views(browser);
	lease_release(lease);
}
