#include "views/timeline/interval.h"

#include "views/timeline/user_graphs.h"
#include "views/timeline/waiting.h"

/* Where provisional states have no value, or an unknown one, the history may know better. */
static bool is_sure(const Line *line, const TwKey *key, TwTime time)
{
	const TwInterval interval = tw_states_at(line->states, key, time);
	const TwValueStyle *style = tw_row_group_style(line->group, &interval.value);
	return time >= line->known.begin && style && style->texture != TW_TEXTURE_DOUBTFUL;
}

static void take_key(CurrentState *state, const TwKey *key, TwTime time)
{
	const Line *line = state->line;
	const TwInterval interval = tw_states_at(line->states, key, time);
	state->interval.begin = MAX(state->interval.begin, interval.begin);
	state->interval.end = MIN(state->interval.end, interval.end);
	if (line->kind == LINE_ROW && (!state->key || interval.value.kind != TW_VALUE_NONE)) {
		state->key = key;
		state->interval.value = interval.value;
	}
}

static bool state_at(const Timeline *timeline, TwTime time, CurrentState *state)
{
	const Line *line = timeline_current_line(timeline);
	if (!line || time < line->known.begin || time >= line->known.end)
		return false;
	*state = (CurrentState){ .line = line, .interval = { .begin = TW_TIME_MIN, .end = TW_TIME_MAX } };
	if (line->member_count == 0)
		take_key(state, line->key, time);
	for (int i = 0; i < line->member_count; i++)
		take_key(state, line->members[i], time);
	const TwInterval *interval = &state->interval;
	const bool is_known = !line->is_provisional || (state->key && is_sure(line, state->key, time));
	state->has_end = is_known && (interval->end < line->known.end || line->is_whole);
	state->has_begin =
		is_known && (!line->is_provisional || is_sure(line, state->key, tw_time_add(interval->begin, -1)));
	TwRange whole = { TW_TIME_MIN, TW_TIME_MAX };
	browser_range(timeline->view.browser, &whole);
	state->range.begin = MAX(interval->begin, MAX(whole.begin, line->known.begin));
	state->range.end = MAX(state->range.begin, MIN(interval->end, MIN(whole.end, line->known.end)));
	return true;
}

bool timeline_current_state(const Timeline *timeline, CurrentState *state)
{
	return state_at(timeline, browser_time(timeline->view.browser), state);
}

static bool whole_state(const Timeline *timeline, CurrentState *state)
{
	return timeline_current_state(timeline, state) && state->has_begin && state->has_end;
}

/* Rows are sorted again as the states are built, so the one that the user sees is chosen first. */
static bool on_current_row(Timeline *timeline, Attempt *attempt, GError **error)
{
	timeline_choose(timeline, timeline->current);
	return timeline_attempt(timeline, attempt, NULL, error);
}

static void go_to_change(Timeline *timeline, TwTime change)
{
	/* The row must stay current if the window moves on and rows come and go. */
	timeline_choose(timeline, timeline->current);
	if (change == TW_TIME_MIN || change == TW_TIME_MAX)
		browser_say(timeline->view.browser, MESSAGE_INFO, "This row has no %s change",
		            change == TW_TIME_MIN ? "earlier" : "later");
	else
		browser_move_to(timeline->view.browser, change);
}

static bool try_next_change(Timeline *timeline, G_GNUC_UNUSED const char *argument,
                            G_GNUC_UNUSED bool is_final)
{
	CurrentState state;
	if (!timeline_current_state(timeline, &state) || !state.has_end)
		return false;
	go_to_change(timeline, state.interval.end);
	return true;
}

static bool try_previous_change(Timeline *timeline, G_GNUC_UNUSED const char *argument,
                                G_GNUC_UNUSED bool is_final)
{
	CurrentState state;
	if (!state_at(timeline, tw_time_add(browser_time(timeline->view.browser), -1), &state) ||
	    !state.has_begin)
		return false;
	go_to_change(timeline, state.interval.begin);
	return true;
}

static bool try_select_state(Timeline *timeline, G_GNUC_UNUSED const char *argument,
                             G_GNUC_UNUSED bool is_final)
{
	CurrentState state;
	if (!whole_state(timeline, &state))
		return false;
	browser_select(timeline->view.browser, state.range.begin, state.range.end);
	return true;
}

static bool try_zoom_to_state(Timeline *timeline, G_GNUC_UNUSED const char *argument,
                              G_GNUC_UNUSED bool is_final)
{
	CurrentState state;
	if (!whole_state(timeline, &state))
		return false;
	timeline_choose(timeline, timeline->current);
	browser_remember_place(timeline->view.browser);
	browser_zoom_to(timeline->view.browser, state.range);
	return true;
}

bool timeline_go_to_change(Timeline *timeline, bool is_forward, GError **error)
{
	return on_current_row(timeline, is_forward ? try_next_change : try_previous_change, error);
}

bool timeline_select_state(Timeline *timeline, GError **error)
{
	return on_current_row(timeline, try_select_state, error);
}

bool timeline_zoom_to_state(Timeline *timeline, GError **error)
{
	return on_current_row(timeline, try_zoom_to_state, error);
}

/* A graph of the user's is no state of the traceset's, so it has no key to offer. */
bool timeline_offer_state(View *view, StateOffer *offer)
{
	const Timeline *timeline = (Timeline *)view;
	CurrentState state;
	if (!whole_state(timeline, &state) || state.interval.value.kind == TW_VALUE_NONE ||
	    user_graphs_find(timeline, state.line->group))
		return false;
	const Line *line = state.line;
	const TwValueStyle *style = tw_row_group_style(line->group, &state.interval.value);
	offer->key = tw_states_key_name(line->states, state.key);
	offer->value = style->value ? g_strdup(style->value)
	                            : tw_row_group_word(line->group, line->states, state.key, &state.interval);
	offer->range = state.range;
	return true;
}

bool timeline_await_state(View *view)
{
	Timeline *timeline = (Timeline *)view;
	CurrentState state;
	if (timeline->groups->len == 0)
		return false;
	timeline_choose(timeline, timeline->current);
	return !roster_is_final(&timeline->roster) && !whole_state(timeline, &state);
}
