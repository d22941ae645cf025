#include "views/timeline/own_rows.h"

#include "base/value.h"
#include "state/query.h"

/* A program may set thousands, which would bury the trace's own rows. */
#define MOST_OWN_ROWS 16

static char *name_row(const TwRowGroup *group, G_GNUC_UNUSED const TwStates *states,
                      G_GNUC_UNUSED const TwKey *row, G_GNUC_UNUSED TwTime time)
{
	return tw_key_path(((const OwnRow *)group)->key);
}

bool own_rows_have(const TwRowGroup *group)
{
	return group->name == name_row;
}

bool own_rows_is_numeric(const TwStates *states, const TwKey *key)
{
	const TwRange life = tw_states_lifetime(states, key);
	if (life.begin > life.end)
		return false;
	const TwValue first = tw_states_at(states, key, life.begin).value;
	const TwValue last = tw_states_last_known(states, key, TW_TIME_MAX);
	return (tw_value_is_integer(&first) || first.kind == TW_VALUE_FLOAT) &&
	       (tw_value_is_integer(&last) || last.kind == TW_VALUE_FLOAT);
}

bool own_rows_update(Timeline *timeline)
{
	const TwStates *states = tw_workspace_user_states(browser_workspace(timeline->view.browser));
	if (states == timeline->user_states)
		return false;
	own_rows_release(timeline);
	timeline->user_states = states;
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, "*");
	guint count = 0;
	for (guint i = 0; i < keys->len; i++) {
		const TwKey *key = keys->pdata[i];
		if (tw_states_change_count(states, key) == 0 || ++count > MOST_OWN_ROWS)
			continue;
		const OwnRow row = {
			.group = { .title = "your states",
			           .kind = own_rows_is_numeric(states, key) ? TW_ROWS_GRAPHS : TW_ROWS_STATES,
			           .folder = "",
			           .state = tw_key_name(key),
			           .name = name_row },
			.key = key,
		};
		g_ptr_array_add(timeline->own_rows, g_memdup2(&row, sizeof row));
	}
	timeline->rowless_state_count = count - timeline->own_rows->len;
	return true;
}

void own_rows_release(Timeline *timeline)
{
	g_ptr_array_set_size(timeline->own_rows, 0);
	timeline->user_states = NULL;
}
