/* Going from match to match of a search, within what the list shows. */
#include "ui/internal.h"

#include "ui/fail.h"

void search_release(Search *search)
{
	g_clear_pointer(&search->matcher, tw_matcher_free);
	sieve_clear(&search->sieve);
}

void search_clear(Search *search)
{
	search_release(search);
	g_clear_pointer(&search->text, g_free);
}

static bool bind(Browser *browser, const char *text, GError **error)
{
	Search *search = &browser->search;
	const TwQuery *narrowing = narrowing_sieve(browser)->query;
	g_autoptr(TwQuery) query = narrowing_parse(browser, text, text != search->text, error);
	if (!query)
		return false;
	search_release(search);
	search->sieve.query = narrowing ? tw_query_within(query, narrowing) : tw_query_ref(query);
	/* It is asked only about rows of the list, which have passed the filter already. */
	search->matcher = tw_matcher_new(query);
	return true;
}

void search_show(Browser *browser)
{
	if (!bind(browser, browser->search.text, NULL))
		search_release(&browser->search);
}

void search_rebind(Browser *browser)
{
	if (browser->search.matcher)
		search_show(browser);
}

bool browser_is_found(const Browser *browser, const TwEvent *event)
{
	const Search *search = &browser->search;
	return search->matcher && tw_query_is_ready(search->sieve.query) &&
	       tw_matcher_matches(search->matcher, event);
}

const char *browser_found_text(const Browser *browser, bool *ignores_case)
{
	const TwQuery *query = browser->search.sieve.query;
	return query ? tw_expression_highlight(tw_query_expression(query), ignores_case) : NULL;
}

char *browser_describe_search(const Browser *browser)
{
	const Sieve *sieve = &browser->search.sieve;
	return sieve->query ? sieve_describe_count(sieve) : NULL;
}

const TwMatches *browser_search_matches(const Browser *browser)
{
	return browser->search.sieve.matches;
}

const TwMatches *browser_filter_matches(const Browser *browser)
{
	return narrowing_sieve(browser)->matches;
}

typedef struct {
	Wait wait;
	TwSearch *search;
	Side side;
	TwTime start;
	TwTime horizon; /* A search that chased a live end might never wrap. */
	bool has_wrapped;
} Hunt;

static void wrap(Hunt *hunt)
{
	const bool is_later = hunt->side == SIDE_LATER;
	hunt->has_wrapped = true;
	tw_search_seek(hunt->search, is_later ? TW_TIME_MIN : tw_time_add(hunt->horizon, 1));
	tw_search_set_bounds(hunt->search, is_later ? (TwRange){ TW_TIME_MIN, hunt->start }
	                                            : (TwRange){ hunt->start, TW_TIME_MAX });
}

static void land(const Hunt *hunt, Browser *browser)
{
	const TwPlace place = tw_event_place(tw_search_event(hunt->search));
	const TwEvent *before = browser_event(browser);
	if (hunt->has_wrapped && before && tw_place_compare(place, tw_event_place(before)) == 0)
		browser_say(browser, MESSAGE_INFO, "This is the only match");
	else if (hunt->has_wrapped)
		browser_say(browser, MESSAGE_INFO, "%s",
		            hunt->side == SIDE_LATER ? "No later match; wrapped round to the first"
		                                     : "No earlier match; wrapped round to the last");
	browser_remember_place(browser);
	browser_move_to_place(browser, place);
}

/* Whether what the next scan needs is still being made. */
static bool is_held_up(Hunt *hunt, Browser *browser)
{
	Wait *wait = &hunt->wait;
	if (!tw_query_is_ready(browser->search.sieve.query)) {
		wait->activity = STATES_ACTIVITY;
		wait->progress = tw_workspace_progress(browser->workspace, TW_TASK_STATES);
		return true;
	}
	wait->activity = READING_ACTIVITY;
	wait->progress = tw_workspace_progress(browser->workspace, TW_TASK_PREPARE);
	return !tw_traceset_is_ready(browser_traceset(browser));
}

static bool poll_hunt(Wait *wait, Browser *browser)
{
	Hunt *hunt = (Hunt *)wait;
	const Sieve *sieve = &browser->search.sieve;
	const bool is_hopeless = !browser_is_live(browser) && sieve_is_counted(sieve) && sieve_total(sieve) == 0;
	wait->is_working = !is_held_up(hunt, browser);
	if (!wait->is_working)
		return false;
	const TwSearchStatus status =
		is_hopeless ? TW_SEARCH_END : search_towards(hunt->search, hunt->side, slice_deadline());
	if (status == TW_SEARCH_NOT_YET) {
		wait->activity = hunt->has_wrapped ? "Searching from the other end" : "Searching";
		wait->progress = tw_search_progress(hunt->search);
		return false;
	}
	if (status == TW_SEARCH_END && !hunt->has_wrapped) {
		wrap(hunt);
		return poll_hunt(wait, browser);
	}
	if (status == TW_SEARCH_FOUND)
		land(hunt, browser);
	else
		browser_say(browser, MESSAGE_ERROR, "No event %smatches %s%s",
		            *browser_narrowing(browser) ? "in the narrowed list " : "", browser->search.text,
		            browser_is_live(browser) ? " yet" : "");
	return true;
}

static void free_hunt(Wait *wait)
{
	tw_search_free(((Hunt *)wait)->search);
	g_free(wait);
}

static void hunt_towards(Browser *browser, Side side)
{
	const TwEvent *from =
		browser_event(browser) ? browser_event(browser) : tw_cursor_event(browser_cursor(browser));
	Hunt *hunt = g_new(Hunt, 1);
	*hunt = (Hunt){
		.wait = { .poll = poll_hunt, .free = free_hunt },
		.search = tw_search_new(browser->search.sieve.query, TW_SEARCH_EVENTS_ONLY),
		.side = side,
		.start = from ? tw_event_sort_time(from) : 0,
		.horizon = tw_traceset_horizon(browser_traceset(browser)),
	};
	tw_search_set_bounds(hunt->search, (TwRange){ TW_TIME_MIN, hunt->horizon });
	if (from && side == SIDE_LATER)
		tw_search_seek_past(hunt->search, tw_event_place(from));
	else if (from)
		tw_search_seek_place(hunt->search, tw_event_place(from));
	browser_wait(browser, &hunt->wait);
}

bool search_start(Browser *browser, const char *text, Side side, GError **error)
{
	Search *search = &browser->search;
	if (!bind(browser, text, error))
		return false;
	g_free(search->text);
	search->text = g_strdup(text);
	search->side = side;
	hunt_towards(browser, side);
	return true;
}

bool search_again(Browser *browser, bool is_reversed, GError **error)
{
	Search *search = &browser->search;
	if (!search->text) {
		g_autofree char *key = browser_key_for(browser, browser_focused_view(browser), "search");
		return fail(error, "nothing has been searched for; %s searches", key);
	}
	if (!search->matcher && !bind(browser, search->text, error))
		return false;
	sieve_resume(&search->sieve);
	hunt_towards(browser, (search->side == SIDE_LATER) != is_reversed ? SIDE_LATER : SIDE_EARLIER);
	return true;
}
