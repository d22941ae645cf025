/* A search for one event type, in slices short enough that Esc is heard. */
#include "views/tables/next_event.h"

#include <string.h>

#include "tracewalk/query.h"

enum {
	SLICE_US = 2000
};

typedef struct {
	Wait wait;
	TwSearch *search;
	const char *name;
	bool has_wrapped;
} Hunt;

static bool poll_hunt(Wait *wait, Browser *browser)
{
	Hunt *hunt = (Hunt *)wait;
	const TwSearchStatus status = tw_search_next(hunt->search, g_get_monotonic_time() + SLICE_US);
	if (status == TW_SEARCH_NOT_YET) {
		wait->progress = tw_search_progress(hunt->search);
		return false;
	}
	if (status == TW_SEARCH_END && !hunt->has_wrapped) {
		hunt->has_wrapped = true;
		tw_search_seek(hunt->search, TW_TIME_MIN);
		return poll_hunt(wait, browser);
	}
	if (status == TW_SEARCH_END) {
		browser_say(browser, MESSAGE_INFO, "There are no %s events", hunt->name);
		return true;
	}
	browser_remember_place(browser);
	browser_move_to_place(browser, tw_event_place(tw_search_event(hunt->search)));
	if (hunt->has_wrapped)
		browser_say(browser, MESSAGE_INFO, "No later %s; this is the first", hunt->name);
	return true;
}

static void free_hunt(Wait *wait)
{
	tw_search_free(((Hunt *)wait)->search);
	g_free(wait);
}

bool jump_to_next_event(Browser *browser, const char *name, GError **error)
{
	const TwTraceset *traceset = browser_traceset(browser);
	g_autoptr(TwQuery) everything = tw_query_new(traceset, NULL, NULL, error);
	if (!everything)
		return false;
	g_autofree const TwEventType **others =
		g_new(const TwEventType *, tw_traceset_event_type_count(traceset));
	size_t count = 0;
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++) {
		if (strcmp(tw_event_type_name(tw_traceset_event_type(traceset, i)), name) != 0)
			others[count++] = tw_traceset_event_type(traceset, i);
	}
	g_autoptr(TwQuery) query = tw_query_without(everything, others, count);
	Hunt *hunt = g_new(Hunt, 1);
	*hunt =
		(Hunt){ .wait = { .activity = "Searching", .is_working = true, .poll = poll_hunt, .free = free_hunt },
		        .search = tw_search_new(query, TW_SEARCH_EVENTS_ONLY),
		        .name = name };
	if (browser_event(browser))
		tw_search_seek_past(hunt->search, tw_event_place(browser_event(browser)));
	browser_wait(browser, &hunt->wait);
	return true;
}
