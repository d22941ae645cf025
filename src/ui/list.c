/*
 * The list of events as the cursor meets it. If nothing narrows it, the cursor's neighbours are a step away;
 * otherwise a Listing finds them, between keys.
 */
#include "ui/internal.h"

#define LOOKING_ACTIVITY "Looking for matches"

enum {
	/* Enough to fill a screen with matches that are close together, so that it does not flicker. */
	FIRST_LOOK_US = 3000
};

static int reach(const Browser *browser)
{
	return browser->panes.request.height;
}

static bool can_scan(const Browser *browser)
{
	return browser->list.listing && !browser->list.is_stopped &&
	       tw_query_is_ready(narrowing_sieve(browser)->query);
}

static Growth growth(const Browser *browser)
{
	return (Growth){ tw_query_horizon(narrowing_sieve(browser)->query), browser_data_version(browser) };
}

static void arrive(Browser *browser)
{
	List *list = &browser->list;
	const Arrival arrival = list->arrival;
	const TwEvent *event = listing_row(list->listing, 0);
	const TwEvent *wanted = tw_cursor_event(browser_cursor(browser));
	list->arrival = ARRIVE_QUIETLY;
	if (!event || tw_place_compare(tw_event_place(event), tw_event_place(wanted)) == 0)
		return;
	if (arrival == ARRIVE_WITH_CURSOR)
		browser_move_to_place(browser, tw_event_place(event));
	else if (arrival == ARRIVE_WITH_EXCUSE && !tw_event_notice(wanted))
		browser_say(browser, MESSAGE_INFO, "The list leaves out the %s here, so it shows the nearest match",
		            tw_event_type_name(tw_event_type(wanted)));
}

static void scan(Browser *browser, TwDeadline deadline)
{
	if (!can_scan(browser))
		return;
	listing_grow(browser->list.listing, growth(browser), browser_is_following(browser));
	listing_fill(browser->list.listing, reach(browser), deadline);
	if (listing_is_settled(browser->list.listing))
		arrive(browser);
}

void list_scan(Browser *browser)
{
	scan(browser, slice_deadline());
}

void list_arrive(Browser *browser, Arrival arrival)
{
	browser->list.arrival = arrival;
	scan(browser, g_get_monotonic_time() + FIRST_LOOK_US);
}

static void carry_on(Browser *browser)
{
	browser->list.is_stopped = false;
	sieve_resume(narrowing_sieve(browser));
}

void list_follow_cursor(Browser *browser)
{
	if (!browser->list.listing)
		return;
	listing_grow(browser->list.listing, growth(browser), browser_is_following(browser));
	listing_go_to(browser->list.listing, tw_event_place(tw_cursor_event(browser_cursor(browser))));
	carry_on(browser);
	list_arrive(browser, ARRIVE_QUIETLY);
}

void list_release(Browser *browser)
{
	List *list = &browser->list;
	list->earlier_versions = browser_list_version(browser) + 1;
	g_clear_pointer(&list->listing, listing_free);
}

void list_restart(Browser *browser)
{
	const TwQuery *query = narrowing_sieve(browser)->query;
	list_release(browser);
	if (query && tw_cursor_event(browser_cursor(browser)))
		browser->list.listing = listing_new(query, growth(browser));
	list_follow_cursor(browser);
}

static bool is_unfinished(const Browser *browser)
{
	const Listing *listing = browser->list.listing;
	return listing && !listing_is_filled(listing, reach(browser)) && !listing_is_catching_up(listing);
}

bool list_has_work(const Browser *browser)
{
	const Listing *listing = browser->list.listing;
	return can_scan(browser) && (!listing_is_filled(listing, reach(browser)) || listing_is_scouting(listing));
}

bool list_stop(Browser *browser)
{
	if (!is_unfinished(browser) || browser->list.is_stopped)
		return false;
	browser->list.is_stopped = true;
	sieve_stop(narrowing_sieve(browser));
	return true;
}

const TwEvent *browser_event(const Browser *browser)
{
	return browser->list.listing ? listing_row(browser->list.listing, 0)
	                             : tw_cursor_event(browser_cursor(browser));
}

const LossRun *browser_loss_run(const Browser *browser, const TwEvent *row)
{
	return browser->list.listing ? listing_loss_run(browser->list.listing, tw_event_place(row)) : NULL;
}

uint64_t browser_list_version(const Browser *browser)
{
	const List *list = &browser->list;
	return list->earlier_versions + (list->listing ? listing_version(list->listing) : 0);
}

ListStatus browser_list_status(const Browser *browser, double *progress)
{
	const Sieve *sieve = narrowing_sieve(browser);
	*progress = 1;
	if (!is_unfinished(browser))
		return browser->list.listing && sieve_is_counted(sieve) && sieve_total(sieve) == 0 &&
		               !browser_is_live(browser)
		           ? LIST_WITHOUT_MATCHES
		           : LIST_WHOLE;
	if (browser->list.is_stopped)
		return LIST_STOPPED;
	*progress = can_scan(browser) ? listing_progress(browser->list.listing)
	                              : tw_workspace_progress(browser->workspace, TW_TASK_STATES);
	return can_scan(browser) ? LIST_FILLING : LIST_NEEDS_STATES;
}

static TwStep step_cursor(TwCursor *cursor, int direction)
{
	return direction < 0 ? tw_cursor_previous(cursor) : tw_cursor_next(cursor);
}

static Side side_of(int count)
{
	return count < 0 ? SIDE_EARLIER : SIDE_LATER;
}

GPtrArray *browser_neighbours(const Browser *browser, int count, bool *are_all)
{
	const Listing *listing = browser->list.listing;
	const int direction = count < 0 ? -1 : 1;
	GPtrArray *events = g_ptr_array_new_with_free_func((GDestroyNotify)tw_event_free);
	g_autoptr(TwCursor) cursor = listing ? NULL : tw_cursor_copy(browser_cursor(browser));
	while ((int)events->len < ABS(count)) {
		if (cursor)
			step_cursor(cursor, direction);
		const TwEvent *event =
			cursor ? tw_cursor_event(cursor) : listing_row(listing, direction * ((int)events->len + 1));
		if (!event)
			break;
		g_ptr_array_add(events, tw_event_copy(event));
	}
	if (are_all)
		*are_all = (int)events->len < ABS(count) && (!listing || listing_has_ended(listing, side_of(count)));
	return events;
}

static void step_unnarrowed(Browser *browser, int count)
{
	g_autoptr(TwCursor) cursor = tw_cursor_copy(browser_cursor(browser));
	const int direction = count < 0 ? -1 : 1;
	int taken = 0;
	while (taken != count && step_cursor(cursor, direction) == TW_STEP_OK)
		taken += direction;
	if (taken != count)
		step_cursor(cursor, -direction);
	if (taken != 0)
		browser_move_to_event(browser, cursor);
}

typedef struct {
	Wait wait;
	int count; /* The steps that are left. */
} Steps;

/* Takes as many of the steps as lead to rows that are known. True if no more will be taken. */
static bool take_steps(Steps *steps, Browser *browser)
{
	const Listing *listing = browser->list.listing;
	int possible = steps->count;
	while (possible != 0 && !listing_row(listing, possible))
		possible += possible < 0 ? 1 : -1;
	if (possible == 0)
		return listing_is_settled(listing) &&
		       (steps->count == 0 || listing_has_ended(listing, side_of(steps->count)));
	steps->count -= possible;
	browser_move_to_place(browser, tw_event_place(listing_row(listing, possible)));
	return take_steps(steps, browser);
}

static bool poll_steps(Wait *wait, Browser *browser)
{
	if (!browser->list.listing || take_steps((Steps *)wait, browser))
		return true;
	const bool needs_states = browser_list_status(browser, &wait->progress) == LIST_NEEDS_STATES;
	wait->activity = needs_states ? STATES_ACTIVITY : LOOKING_ACTIVITY;
	return false;
}

void browser_step(Browser *browser, int count)
{
	if (!browser->list.listing) {
		step_unnarrowed(browser, count);
		return;
	}
	const Steps steps = { { .poll = poll_steps }, count };
	carry_on(browser);
	browser_wait(browser, g_memdup2(&steps, sizeof steps));
}

void list_await_event(Browser *browser)
{
	const List *list = &browser->list;
	const View *view = browser_focused_view(browser);
	const bool shows_event = view->type->slot != SLOT_TOP && !panes_can_close(&browser->panes, view);
	if (list->listing && !list->is_stopped && !listing_is_settled(list->listing) && shows_event &&
	    !browser_is_following(browser) && !listing_is_catching_up(list->listing) &&
	    !browser_is_waiting(browser) && !prompt_is_open(browser->prompt))
		browser_step(browser, 0);
}
