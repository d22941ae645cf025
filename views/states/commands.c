/* Commands on the tree and its intervals. One that needs states that are not built yet waits for them. */
#include "views/states/states.h"

#include <inttypes.h>

#include "ui/fail.h"

#define KEYS_PER_POLL 8192

typedef void IntervalAction(StatesView *view, const Holding *holding);

typedef struct {
	Wait wait;
	StatesView *view;
	IntervalAction *act;
} IntervalWait;

typedef struct {
	Wait wait;
	StatesView *view;
	char *text;
	TwKeySearch *search; /* Of the built states. */
} SearchWait;

StatesView *states_view_of(const Call *call)
{
	StatesView *view = (StatesView *)call->view;
	states_refresh(view);
	return view;
}

static bool toggle_view(const Call *call, G_GNUC_UNUSED GError **error)
{
	StatesView *view = states_view_of(call);
	ThreadOffer thread;
	if (!view->base.focused && !view->sought && browser_current_thread(call->browser, &thread)) {
		g_autofree char *path = g_strdup_printf("threads/%" PRId64 "/status", thread.tid);
		const StateRow row = states_find(view, thread.host, path);
		states_reveal(view, row);
		if (row.key)
			view->scroller.top = key_tree_row_of(view->trees[row.layer], tw_key_parent(row.key));
	}
	browser_toggle(call->browser, call->view);
	return true;
}

static bool poll_interval(Wait *wait, Browser *browser)
{
	const IntervalWait *self = (const IntervalWait *)wait;
	Holding holding;
	wait->progress = tw_workspace_progress(browser_workspace(browser), TW_TASK_STATES);
	states_refresh(self->view);
	if (!states_holding(self->view, self->view->current, &holding))
		return true;
	if (holding.is_complete)
		self->act(self->view, &holding);
	return holding.is_complete;
}

static bool on_interval(View *base, IntervalAction *act, GError **error)
{
	StatesView *view = (StatesView *)base;
	Holding holding;
	states_refresh(view);
	if (!states_holding(view, view->current, &holding))
		return fail(error, "pick a key that has values in the states view first");
	const IntervalWait wait = { { .activity = "Building states", .poll = poll_interval }, view, act };
	browser_wait(base->browser, g_memdup2(&wait, sizeof wait));
	return true;
}

static void go_to_change(const StatesView *view, TwTime change)
{
	Browser *browser = view->base.browser;
	if (change == TW_TIME_MIN || change == TW_TIME_MAX)
		browser_say(browser, MESSAGE_INFO, "This key has no %s change",
		            change == TW_TIME_MIN ? "earlier" : "later");
	else
		browser_jump_to(browser, change);
}

static void go_to_begin(StatesView *view, const Holding *holding)
{
	const TwStates *states = view->trees[view->current.layer]->states;
	const TwTime begin = holding->interval.begin;
	const bool is_there = begin == browser_time(view->base.browser) && begin != TW_TIME_MIN;
	go_to_change(view, is_there ? tw_states_at(states, view->current.key, begin - 1).begin : begin);
}

static void go_to_end(StatesView *view, const Holding *holding)
{
	go_to_change(view, holding->interval.end);
}

static void select_holding(StatesView *view, const Holding *holding)
{
	const TwRange range = states_holding_range(view, holding);
	browser_select(view->base.browser, range.begin, range.end);
}

static void zoom_to_holding(StatesView *view, const Holding *holding)
{
	browser_remember_place(view->base.browser);
	browser_zoom_to(view->base.browser, states_holding_range(view, holding));
}

bool states_select(View *view, GError **error)
{
	return on_interval(view, select_holding, error);
}

static bool interval_begin(const Call *call, GError **error)
{
	return on_interval(call->view, go_to_begin, error);
}

static bool interval_end(const Call *call, GError **error)
{
	return on_interval(call->view, go_to_end, error);
}

static bool select_interval(const Call *call, GError **error)
{
	return states_select(call->view, error);
}

static bool zoom_to_interval(const Call *call, GError **error)
{
	return on_interval(call->view, zoom_to_holding, error);
}

static void show_matches(SearchWait *self, Browser *browser)
{
	StatesView *view = self->view;
	TwKeySearch *own = tw_key_search_new(view->trees[LAYER_USER]->states, self->text, browser_time(browser));
	tw_key_search_step(own, SIZE_MAX);
	const size_t count = tw_key_search_count(own) + tw_key_search_count(self->search);
	if (count == 0) {
		tw_key_search_free(own);
		browser_say(browser, MESSAGE_ERROR, "No key, and no value at the cursor, matches \"%s\"", self->text);
		return;
	}
	const StateRow first = tw_key_search_first(own)
	                           ? (StateRow){ LAYER_USER, tw_key_search_first(own) }
	                           : (StateRow){ LAYER_BUILT, tw_key_search_first(self->search) };
	key_tree_narrow(view->trees[LAYER_USER], own);
	key_tree_narrow(view->trees[LAYER_BUILT], g_steal_pointer(&self->search));
	g_free(view->sought);
	view->sought = g_steal_pointer(&self->text);
	view->scroller.top = 0;
	states_reveal(view, first);
	g_autofree char *key = browser_key_for(browser, &view->base, "all-states");
	browser_say(browser, MESSAGE_INFO, "%zu match%s; %s shows every state again", count,
	            count == 1 ? "" : "es", key);
}

static bool poll_search(Wait *wait, Browser *browser)
{
	SearchWait *self = (SearchWait *)wait;
	wait->is_working = states_built_until(self->view) > browser_time(browser);
	wait->activity = wait->is_working ? "Searching states" : "Building states";
	wait->progress = wait->is_working ? tw_key_search_step(self->search, KEYS_PER_POLL)
	                                  : tw_workspace_progress(browser_workspace(browser), TW_TASK_STATES);
	if (!wait->is_working || wait->progress < 1)
		return false;
	states_refresh(self->view);
	show_matches(self, browser);
	return true;
}

static void free_search_wait(Wait *wait)
{
	SearchWait *self = (SearchWait *)wait;
	tw_key_search_free(self->search);
	g_free(self->text);
	g_free(self);
}

static bool find_state(const Call *call, G_GNUC_UNUSED GError **error)
{
	StatesView *view = states_view_of(call);
	const SearchWait wait = {
		{ .activity = "Searching states", .poll = poll_search, .free = free_search_wait },
		view,
		g_strdup(call->argument),
		tw_key_search_new(view->trees[LAYER_BUILT]->states, call->argument, browser_time(call->browser)),
	};
	if (!view->base.focused)
		browser_toggle(call->browser, call->view);
	browser_wait(call->browser, g_memdup2(&wait, sizeof wait));
	return true;
}

static bool all_states(const Call *call, G_GNUC_UNUSED GError **error)
{
	StatesView *view = states_view_of(call);
	g_clear_pointer(&view->sought, g_free);
	for (StateLayer layer = 0; layer < LAYER_COUNT; layer++)
		key_tree_narrow(view->trees[layer], NULL);
	states_reveal(view, view->current);
	return true;
}

const Command states_commands[] = {
	{ "states", NULL, "Open or close the tree of states", toggle_view, NULL },
	{ "find-state", "TEXT", "Show only the keys and values that match", find_state, NULL },
	{ "all-states", NULL, "Show every state again", all_states, NULL },
	{ "interval-begin", NULL, "Go to where the key's value began", interval_begin, NULL },
	{ "interval-end", NULL, "Go to where the key's value ends", interval_end, NULL },
	{ "select-interval", NULL, "Select the range over which the value holds", select_interval, NULL },
	{ "zoom-to-interval", NULL, "Zoom to that range", zoom_to_interval, NULL },
	{ "set-state", "KEY VALUE", "Set a state, over the selection or from here on", states_set,
	  states_complete_user_key },
	{ "unset-state", "[KEY]", "Unset it, over the selection or its interval", states_unset,
	  states_complete_user_key },
	{ 0 },
};
