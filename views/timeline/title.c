#include "views/timeline/title.h"

#include "base/quantity.h"
#include "views/timeline/choices.h"
#include "views/timeline/interval.h"
#include "views/timeline/own_rows.h"
#include "views/timeline/user_graphs.h"

static bool is_after_host(const Browser *browser, const char *host)
{
	const TwTraceset *traceset = browser_traceset(browser);
	if (!host || !tw_traceset_is_ready(traceset) || browser_is_live(browser))
		return false;
	g_autoptr(GPtrArray) traces = browser_host_traces(browser, host);
	TwRange range;
	for (guint i = 0; i < traces->len; i++) {
		if (tw_traceset_trace_range(traceset, traces->pdata[i], &range) && range.end >= browser_time(browser))
			return false;
	}
	return traces->len > 0;
}

static const char *describe_lack(const Browser *browser, const CurrentState *state)
{
	const Line *line = state->line;
	if (line->is_provisional)
		return "not known yet";
	if (is_after_host(browser, line->host))
		return "no longer recorded";
	if (line->group->kind == TW_ROWS_STACKS)
		return line->part > 0 ? "is not this deep" : "has nothing open";
	if (line->group->kind == TW_ROWS_GRAPHS || own_rows_have(line->group))
		return "has no value";
	/* Only a row with a style for waiting has a value all its life. An interrupt has one while it is active.
	 */
	for (const TwValueStyle *style = line->group->styles; style && style->value; style++) {
		if (style->texture == TW_TEXTURE_DOTTED)
			return state->interval.begin == TW_TIME_MIN ? "not seen yet" : "gone";
	}
	return "idle";
}

/* "worker-2 blocked for 310.1 ms (futex)". */
static void describe_state(const Browser *browser, const CurrentState *state, GString *text)
{
	const Line *line = state->line;
	g_autofree char *word = tw_row_group_word(line->group, line->states, state->key, &state->interval);
	/* An event has no duration, and a row has no state between events. */
	if (line->group->counts_events) {
		g_string_append(text, line->name);
		if (word && !g_str_has_suffix(word, line->name))
			g_string_append_printf(text, " at %s", word);
		return;
	}
	if (state->interval.value.kind == TW_VALUE_NONE) {
		g_string_append_printf(text, "%s %s", line->name, describe_lack(browser, state));
		return;
	}
	static const char *const links[] = {
		[TW_ROWS_STATES] = " ", [TW_ROWS_STACKS] = " in ", [TW_ROWS_GRAPHS] = " = "
	};
	const bool is_cut = state->range.end < state->interval.end || !state->has_begin;
	const TwDuration duration = tw_time_between(state->range.begin, state->range.end);
	g_string_append_printf(text, "%s%s%s", line->name, links[line->group->kind], word ? word : "?");
	if (browser_has_clock(browser) && duration > 0)
		g_string_append_printf(text, " for %s%s", is_cut ? "over " : "",
		                       tw_format_duration(duration, browser_charset(browser)).text);
	g_autofree char *detail =
		tw_row_group_detail(line->group, line->states, state->key, browser_time(browser));
	if (detail && g_strcmp0(detail, word) != 0)
		g_string_append_printf(text, " (%s)", detail);
}

/* "active threads "work" by name". */
static void describe_rows(const Timeline *timeline, const Line *line, GString *text)
{
	const Choices *choices = &timeline->choices;
	if (line && user_graphs_find(timeline, line->group)) {
		g_string_append(text, "graph");
		return;
	}
	g_string_append_printf(text, "%s%s", choices->hides_idle_rows ? "active " : "",
	                       line ? line->group->title : "rows");
	if (line && line->host)
		g_string_append_printf(text, " on %s", line->host);
	if (choices->text)
		g_string_append_printf(text, " \"%s\"", choices->text);
	if (choices->order != TW_ROWS_BY_RELEVANCE)
		g_string_append_printf(text, " by %s",
		                       choices->order == TW_ROWS_BY_WINDOW ? "activity here"
		                                                           : order_names[choices->order]);
	if (line && line->is_provisional)
		g_string_append(text, ", provisional");
	if (timeline->rowless_state_count > 0)
		g_string_append_printf(text, " (%u more of your states in :view states)",
		                       timeline->rowless_state_count);
}

void timeline_describe(View *view, GString *title, GString *aside)
{
	const Timeline *timeline = (Timeline *)view;
	const TwCharset charset = browser_charset(view->browser);
	const Line *line = timeline_current_line(timeline);
	if (!line && timeline->groups->len == 0)
		return;
	describe_rows(timeline, line, g_string_append(title, ": "));
	CurrentState state;
	if (timeline_current_state(timeline, &state) && state.key)
		describe_state(view->browser, &state,
		               g_string_append(title, charset == TW_CHARSET_UTF8 ? " · " : " - "));
	const TwRange window = browser_window(view->browser);
	if (browser_has_clock(view->browser))
		g_string_append_printf(aside, "%s across",
		                       tw_format_duration(tw_time_between(window.begin, window.end), charset).text);
}
