/* Keeping up with a live traceset: polling it, sticking to its newest event, and renewing it. */
#include "ui/internal.h"

enum {
	/* A renewal would disturb these, so it gives them time to finish. */
	PATIENCE_WITH_DRAG_US = 2 * G_TIME_SPAN_SECOND,
	PATIENCE_WITH_WAIT_US = 20 * G_TIME_SPAN_SECOND,
	RETRY_US = G_TIME_SPAN_SECOND,
	REST_FACTOR = 4, /* Renewing may take one part of the time in this many. */
	LONGEST_SETTLING_US = 80 * G_TIME_SPAN_MILLISECOND,
};

bool browser_is_live(const Browser *browser)
{
	return tw_traceset_is_live(browser_traceset(browser));
}

bool browser_is_following(const Browser *browser)
{
	return browser->live.is_following;
}

uint64_t browser_data_version(const Browser *browser)
{
	return browser->live.version;
}

uint64_t browser_late_arrivals(const Browser *browser)
{
	return browser->live.late_arrivals;
}

void browser_set_alarm(Browser *browser, int64_t time)
{
	Live *live = &browser->live;
	live->alarm = live->alarm ? MIN(live->alarm, time) : time;
}

void live_start(Browser *browser)
{
	Live *live = &browser->live;
	TwRange range;
	live->was_live = browser_is_live(browser);
	live->is_following = live->was_live && !browser->options.go_to;
	if (live->was_live &&
	    (!browser_range(browser, &range) || !tw_traceset_is_caught_up(browser_traceset(browser))))
		live->pending_goto = g_strdup(browser->options.go_to);
}

void live_clear(Live *live)
{
	g_clear_pointer(&live->hold, tw_hold_free);
	g_free(live->pending_goto);
	g_free(live->renewal_error);
}

bool live_hold(Browser *browser, GError **error)
{
	TwTraceset *traceset = tw_workspace_own_traceset(browser->workspace);
	browser->live.hold =
		tw_traceset_hold(traceset, (TwRange){ tw_traceset_kept_since(traceset), TW_TIME_MAX }, error);
	return browser->live.hold != NULL;
}

void live_follow(Browser *browser)
{
	Live *live = &browser->live;
	browser->navigation.is_zoomed &= !live->is_window_pinned;
	live->is_window_pinned = false;
	live->is_following = true;
	g_clear_pointer(&live->pending_goto, g_free);
	navigation_move_along(browser);
	list_follow_cursor(browser);
}

static void go_where_asked(Browser *browser)
{
	g_autofree char *text = g_steal_pointer(&browser->live.pending_goto);
	g_autoptr(GError) error = NULL;
	if (!jump_to_text(browser, text, NULL, &error))
		browser_say(browser, MESSAGE_ERROR, "--goto: %s", error->message);
}

void live_catch_up(Browser *browser)
{
	Live *live = &browser->live;
	/* A command acts on the cursor as it was when its key was pressed. */
	if (!live->was_live || browser_is_waiting(browser) || browser->dispatch.is_asking)
		return;
	const bool is_ready = tw_traceset_is_ready(browser_traceset(browser));
	if (live->is_following && live->is_behind) {
		navigation_move_along(browser);
		list_scan(browser);
	}
	live->is_behind &= !is_ready;
	if (live->pending_goto && !browser_awaited(browser) && !live->outgrown_since &&
	    tw_traceset_is_caught_up(browser_traceset(browser)))
		go_where_asked(browser);
	if (!browser_wants_polls(browser) && is_ready && !list_has_work(browser))
		live->is_following = false;
}

/* `before` is the window that the user has been looking at. */
static void pin_window(Browser *browser, TwRange before)
{
	Navigation *navigation = &browser->navigation;
	if (browser->live.is_following || browser->live.pending_goto || navigation->is_zoomed ||
	    before.begin == before.end)
		return;
	browser_set_window(browser, before);
	browser->live.is_window_pinned = navigation->is_zoomed;
}

/* A cursor that is older than late events would give them out of order. */
static void find_cursor_again(Browser *browser)
{
	Navigation *navigation = &browser->navigation;
	const TwEvent *event = tw_cursor_event(navigation->cursor);
	tw_cursor_seek_place(navigation->cursor,
	                     event ? tw_event_place(event) : (TwPlace){ .time = TW_TIME_MIN });
	if (tw_cursor_next(navigation->cursor) != TW_STEP_OK)
		tw_cursor_previous(navigation->cursor);
	if (!event && tw_cursor_event(navigation->cursor))
		navigation->time = tw_event_sort_time(tw_cursor_event(navigation->cursor));
}

static void take_events(Browser *browser, bool are_late)
{
	const bool was_empty = !tw_cursor_event(browser_cursor(browser));
	browser->live.version++;
	browser->live.late_arrivals += are_late;
	browser->live.is_behind = true;
	browser->list.earlier_versions++;
	if (are_late || was_empty || !browser->live.is_following)
		find_cursor_again(browser);
	if (are_late || was_empty)
		list_restart(browser);
}

static bool take_messages(Browser *browser)
{
	for (bool has_any = false;; has_any = true) {
		g_autofree char *text = tw_traceset_take_message(tw_workspace_own_traceset(browser->workspace));
		if (!text)
			return has_any;
		messages_tell_news(browser, text);
	}
}

static bool is_disturbed_by_renewal(const Wait *wait)
{
	return wait && !wait->outlasts_renewal;
}

static bool may_renew(const Browser *browser, int64_t now)
{
	const int64_t waited = now - browser->live.outgrown_since;
	return browser->live.outgrown_since && now >= browser->live.rests_until &&
	       (!browser->dispatch.dragged_view || waited > PATIENCE_WITH_DRAG_US) &&
	       (!is_disturbed_by_renewal(browser->dispatch.wait) || waited > PATIENCE_WITH_WAIT_US);
}

static void report_failure(Browser *browser, const GError *error)
{
	Live *live = &browser->live;
	g_autofree char *text =
		g_strconcat("Could not take in what is new, and will try again: ", error->message, NULL);
	if (g_strcmp0(live->renewal_error, error->message) != 0)
		messages_tell_news(browser, text);
	g_free(live->renewal_error);
	live->renewal_error = g_strdup(error->message);
	live->rests_until = g_get_monotonic_time() + RETRY_US;
}

static void renew(Browser *browser, int64_t began)
{
	Live *live = &browser->live;
	g_autoptr(GError) error = NULL;
	TwWorkspace *successor = tw_workspace_open_successor(browser->workspace, &error);
	if (!successor) {
		report_failure(browser, error);
		return;
	}
	if (is_disturbed_by_renewal(browser->dispatch.wait)) {
		browser_say(browser, MESSAGE_WARNING, "%s: given up, as new events could wait no longer",
		            browser->dispatch.wait->activity);
		dispatch_clear(browser);
	}
	g_clear_pointer(&live->renewal_error, g_free);
	change_over(browser, successor);
	live->is_behind = true;
	live->renewed_at = g_get_monotonic_time();
	live->rests_until = began + REST_FACTOR * (live->renewed_at - began);
}

bool browser_wants_polls(const Browser *browser)
{
	return browser_is_live(browser) || browser->live.outgrown_since ||
	       tw_workspace_states_are_stale(browser->workspace);
}

bool browser_poll(Browser *browser)
{
	Live *live = &browser->live;
	const TwRange window = browser_window(browser);
	const TwNews news = tw_workspace_poll(browser->workspace);
	const int64_t now = g_get_monotonic_time();
	const bool is_alarmed = live->alarm && now >= live->alarm;
	const bool has_expired = messages_expire(&browser->messages, now);
	const bool has_changed =
		take_messages(browser) || has_expired || is_alarmed || (news & ~(unsigned)TW_NEWS_OUTGROWN);
	if (is_alarmed)
		live->alarm = 0;
	if (news & (TW_NEWS_EVENTS | TW_NEWS_LATE_EVENTS | TW_NEWS_END))
		take_events(browser, news & TW_NEWS_LATE_EVENTS);
	/* Stale states are replaced by a renewal too, as that keeps what is on the screen meanwhile. */
	if (!live->outgrown_since &&
	    ((news & TW_NEWS_OUTGROWN) || tw_workspace_states_are_stale(browser->workspace)))
		live->outgrown_since = now;
	const bool renews = may_renew(browser, now);
	if (renews)
		renew(browser, now);
	if (!has_changed && !renews)
		return false;
	pin_window(browser, window);
	browser_tick(browser);
	return true;
}

bool browser_is_settling(const Browser *browser)
{
	return browser->live.renewed_at &&
	       g_get_monotonic_time() - browser->live.renewed_at < LONGEST_SETTLING_US &&
	       (browser_is_busy(browser) || browser_has_work(browser));
}
