/* Commands that narrow the list and search it. */
#include "ui/internal.h"

#include <inttypes.h>
#include <string.h>

#include "ui/fail.h"

static bool run_filter(const Call *call, GError **error)
{
	Browser *browser = call->browser;
	if (!browser_set_filter(browser, call->argument, error))
		return false;
	/* On the timeline, it is the time that the user is looking at. */
	if (*call->argument && call->view->type->slot != SLOT_TOP && !browser_is_following(browser)) {
		browser_remember_place(browser);
		list_arrive(browser, ARRIVE_WITH_CURSOR);
	}
	return true;
}

static bool run_edit_filter(const Call *call, G_GNUC_UNUSED GError **error)
{
	g_autofree char *line = g_strconcat("filter ", browser_filter_text(call->browser), NULL);
	browser_prompt(call->browser, line);
	return true;
}

static bool stop_following(Browser *browser, GError **error)
{
	const bool was_followed = g_strcmp0(browser->following.filter, browser_filter_text(browser)) == 0;
	if (!browser_set_filter(browser, was_followed ? browser->following.displaced : "", error))
		return false;
	browser_say(browser, MESSAGE_INFO, "No longer following a thread");
	return true;
}

static bool fail_to_follow(const Browser *browser, GError **error)
{
	const TwEvent *event = browser_event(browser);
	if (!event)
		return fail(error, "the list is empty, so there is no thread to follow");
	if (tw_event_notice(event))
		return fail(error, "a notice has no thread to follow; move to an event");
	return fail(error,
	            "the trace does not say which thread this is; record sched_switch, or add the vtid context");
}

/* An id names a thread only on its host. */
static char *spell_thread_filter(const Browser *browser, const ThreadOffer *thread)
{
	g_autofree char *by_id = g_strdup_printf("tid == %" PRId64, thread->tid);
	g_autoptr(GPtrArray) traces = thread->host && browser_has_several_hosts(browser)
	                                  ? browser_host_traces(browser, thread->host)
	                                  : NULL;
	if (!traces || traces->len == 0)
		return g_steal_pointer(&by_id);
	g_autofree char *by_host = traces_spell_filter(traces);
	return g_strconcat(by_id, " && ", by_host, NULL);
}

static bool run_follow(const Call *call, GError **error)
{
	Browser *browser = call->browser;
	Following *following = &browser->following;
	g_autofree char *before = g_strdup(browser_filter_text(browser));
	const bool is_following = g_strcmp0(following->filter, before) == 0;
	ThreadOffer thread;
	if (!browser_current_thread(browser, &thread))
		return is_following ? stop_following(browser, error) : fail_to_follow(browser, error);
	g_autofree char *filter = spell_thread_filter(browser, &thread);
	if (strcmp(filter, before) == 0)
		return stop_following(browser, error);
	if (!browser_set_filter(browser, filter, error))
		return false;
	g_free(following->filter);
	following->filter = g_steal_pointer(&filter);
	if (!is_following) {
		g_free(following->displaced);
		following->displaced = g_steal_pointer(&before);
	}
	g_autofree char *key = browser_key_for(browser, call->view, "follow-thread");
	browser_say(browser, MESSAGE_INFO, "Following thread %" PRId64 "; %s again stops", thread.tid, key);
	return true;
}

static bool run_search(const Call *call, GError **error)
{
	return search_start(call->browser, call->argument, SIDE_LATER, error);
}

static bool run_search_back(const Call *call, GError **error)
{
	return search_start(call->browser, call->argument, SIDE_EARLIER, error);
}

static bool run_next_match(const Call *call, GError **error)
{
	return search_again(call->browser, false, error);
}

static bool run_previous_match(const Call *call, GError **error)
{
	return search_again(call->browser, true, error);
}

const Command find_commands[] = {
	{ "filter", "[EXPR]", "List only the events that match; alone, list them all", run_filter, NULL },
	{ "edit-filter", NULL, "Type a filter, starting from the present one", run_edit_filter, NULL },
	{ "follow-thread", NULL, "List only this thread's events, or stop that", run_follow, NULL },
	{ "search", "EXPR", "Go to the next event with this text, or that matches", run_search, NULL },
	{ "search-back", "EXPR", "The same, backwards", run_search_back, NULL },
	{ "next-match", NULL, "Search again", run_next_match, NULL },
	{ "previous-match", NULL, "Search again, the other way", run_previous_match, NULL },
	{ 0 },
};
