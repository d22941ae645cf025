/* Setting and unsetting the user's own states. */
#include "views/states/states.h"

#include "state/value_text.h"
#include "ui/fail.h"

static bool assign(const Call *call, const TwAssignment *assignment, const char *when, GError **error)
{
	if (!tw_workspace_set_state(browser_workspace(call->browser), assignment, error))
		return false;
	StatesView *view = states_view_of(call);
	const StateRow row = states_find(view, NULL, assignment->key);
	if (row.layer == LAYER_USER)
		states_reveal(view, row);
	browser_say(call->browser, MESSAGE_INFO, "%s %s %s",
	            assignment->interval.value.kind == TW_VALUE_NONE ? "Unset" : "Set", assignment->key, when);
	/* A filter reads the states as they were when it was made. */
	g_autofree char *filter = g_strdup(browser_filter_text(call->browser));
	return !strstr(filter, assignment->key) || browser_set_filter(call->browser, filter, error);
}

static bool take_selection(const Call *call, TwInterval *interval)
{
	TwRange selection;
	if (!browser_selection(call->browser, &selection) || selection.end == selection.begin)
		return false;
	interval->begin = selection.begin;
	interval->end = selection.end;
	return true;
}

bool states_set(const Call *call, GError **error)
{
	const size_t key_length = strcspn(call->argument, " ");
	g_autofree char *key = g_strndup(call->argument, key_length);
	g_autofree char *text = g_strstrip(g_strdup(call->argument + key_length));
	if (!*text)
		return fail(error, "give a key and a value, as in :set-state test/phase warm-up");
	const size_t length = strlen(text);
	const bool is_quoted = length >= 2 && text[0] == '"' && text[length - 1] == '"';
	if (is_quoted)
		text[length - 1] = '\0';
	g_autoptr(GString) bytes = g_string_new(NULL);
	TwAssignment assignment = { .key = key,
		                        .interval = { .begin = browser_time(call->browser), .end = TW_TIME_MAX } };
	const bool has_selection = take_selection(call, &assignment.interval);
	return tw_value_parse_as(text + is_quoted, is_quoted ? "string" : NULL, bytes, &assignment.interval.value,
	                         error) &&
	       assign(call, &assignment, has_selection ? "over the selection" : "from the cursor on", error);
}

/* Without a key it only offers the command, so that Enter confirms. */
static bool offer_unset(const Call *call, GError **error)
{
	const StatesView *view = states_view_of(call);
	if (!view->current.key || view->current.layer != LAYER_USER)
		return fail(error, "only a state that you have set can be unset; pick one, or give its key");
	g_autofree char *path = tw_key_path(view->current.key);
	g_autofree char *line = g_strconcat("unset-state ", path, NULL);
	browser_prompt(call->browser, line);
	return true;
}

bool states_unset(const Call *call, GError **error)
{
	if (!*call->argument)
		return offer_unset(call, error);
	TwAssignment assignment = { .key = call->argument,
		                        .interval = { .begin = TW_TIME_MIN, .end = TW_TIME_MAX } };
	if (take_selection(call, &assignment.interval))
		return assign(call, &assignment, "over the selection", error);
	const StatesView *view = states_view_of(call);
	const StateRow row = states_find(view, NULL, call->argument);
	Holding holding;
	if (row.layer == LAYER_USER && states_holding(view, row, &holding)) {
		if (holding.interval.value.kind == TW_VALUE_NONE)
			return fail(error, "%s has no value at the cursor; select the range to unset", call->argument);
		assignment.interval.begin = holding.interval.begin;
		assignment.interval.end = holding.interval.end;
	}
	return assign(call, &assignment, "over its interval at the cursor", error);
}

void states_complete_user_key(const Call *call, GPtrArray *candidates)
{
	g_autoptr(GPtrArray) keys =
		tw_states_find_keys(tw_workspace_user_states(browser_workspace(call->browser)), "*");
	for (guint i = 0; i < keys->len; i++)
		g_ptr_array_add(candidates, tw_key_path(keys->pdata[i]));
}
