/* The view's rows, moving among them, and what it offers to the rest of the browser. */
#include "views/states/states.h"

#include "analysis/query/switches.h"
#include "state/states.h"
#include "state/value_text.h"

static View *create(G_GNUC_UNUSED Browser *browser)
{
	StatesView *view = g_new0(StatesView, 1);
	view->lost_folds = g_ptr_array_new_with_free_func(g_free);
	return &view->base;
}

static void release(View *base)
{
	StatesView *view = (StatesView *)base;
	for (StateLayer layer = 0; layer < LAYER_COUNT; layer++)
		g_clear_pointer(&view->trees[layer], key_tree_free);
	g_clear_pointer(&view->sought, g_free);
	view->current.key = NULL;
}

static void lose_fold(gpointer key, G_GNUC_UNUSED gpointer value, gpointer paths)
{
	g_ptr_array_add(paths, tw_key_path(key));
}

static void renew(View *base)
{
	StatesView *view = (StatesView *)base;
	if (view->trees[LAYER_BUILT])
		g_hash_table_foreach(view->trees[LAYER_BUILT]->toggled, lose_fold, view->lost_folds);
	if (view->current.key && !view->lost_row) {
		view->lost_row = tw_key_path(view->current.key);
		view->lost_line = view->scroller.current - view->scroller.top;
	}
	char *sought = g_steal_pointer(&view->sought);
	release(base);
	view->sought = sought;
	view->is_search_stale = sought != NULL;
}

static void destroy(View *view)
{
	release(view);
	g_ptr_array_unref(((StatesView *)view)->lost_folds);
	g_free(((StatesView *)view)->lost_row);
	g_free(view);
}

static int rows_before(const StatesView *view, StateLayer layer)
{
	int count = 0;
	for (StateLayer earlier = 0; earlier < layer; earlier++)
		count += (int)view->trees[earlier]->rows->len;
	return count;
}

int states_row_count(const StatesView *view)
{
	return rows_before(view, LAYER_COUNT);
}

StateRow states_row(const StatesView *view, int index)
{
	for (StateLayer layer = 0; layer < LAYER_COUNT; layer++) {
		if (index < rows_before(view, layer + 1))
			return (StateRow){ layer, view->trees[layer]->rows->pdata[index - rows_before(view, layer)] };
	}
	return (StateRow){ LAYER_BUILT, NULL };
}

static void follow_scroller(StatesView *view)
{
	scroller_fit(&view->scroller, states_row_count(view), view->base.height);
	view->current = states_row(view, view->scroller.current);
}

static void follow_current(StatesView *view)
{
	const StateRow row = view->current;
	KeyTree *built = view->trees[LAYER_BUILT];
	if (tw_states_built_until(built->states) == TW_TIME_MAX &&
	    built->keys_seen == tw_states_key_count(built->states))
		key_tree_hide_absent(built, browser_time(view->base.browser),
		                     row.layer == LAYER_BUILT ? row.key : NULL);
	if (row.key)
		view->scroller.current =
			rows_before(view, row.layer) + key_tree_row_of(view->trees[row.layer], row.key);
	follow_scroller(view);
}

/* The user's states are new ones after every change. The current row and the search carry over. */
static void replace_tree(StatesView *view, StateLayer layer, const TwStates *states)
{
	if (view->current.key && view->current.layer == layer) {
		g_autofree char *path = tw_key_path(view->current.key);
		view->current.key = tw_states_descendant(states, NULL, path);
	}
	g_clear_pointer(&view->trees[layer], key_tree_free);
	view->trees[layer] = key_tree_new(states, layer == LAYER_USER);
	if (view->sought) {
		TwKeySearch *search = tw_key_search_new(states, view->sought, browser_time(view->base.browser));
		tw_key_search_step(search, SIZE_MAX);
		key_tree_narrow(view->trees[layer], search);
	}
}

static void find_lost_rows(StatesView *view)
{
	KeyTree *tree = view->trees[LAYER_BUILT];
	if (states_built_until(view) != TW_TIME_MAX)
		return;
	if (view->is_search_stale && view->sought) {
		replace_tree(view, LAYER_BUILT, tree->states);
		tree = view->trees[LAYER_BUILT];
	}
	view->is_search_stale = false;
	for (guint i = 0; i < view->lost_folds->len; i++) {
		const TwKey *folder = tw_states_descendant(tree->states, NULL, view->lost_folds->pdata[i]);
		if (folder && !g_hash_table_contains(tree->toggled, folder))
			key_tree_set_open(tree, folder, !key_tree_is_open(tree, folder));
	}
	g_ptr_array_set_size(view->lost_folds, 0);
	g_autofree char *path = g_steal_pointer(&view->lost_row);
	const StateRow row = path ? states_find(view, NULL, path) : (StateRow){ 0 };
	if (!row.key)
		return;
	view->current = row;
	follow_current(view);
	view->scroller.top = MAX(view->scroller.current - view->lost_line, 0);
}

void states_refresh(StatesView *view)
{
	TwWorkspace *workspace = browser_workspace(view->base.browser);
	const TwStates *states[] = {
		[LAYER_USER] = tw_workspace_user_states(workspace), [LAYER_BUILT] = tw_workspace_states(workspace)
	};
	for (StateLayer layer = 0; layer < LAYER_COUNT; layer++) {
		if (!view->trees[layer] || view->trees[layer]->states != states[layer])
			replace_tree(view, layer, states[layer]);
		key_tree_update(view->trees[layer]);
	}
	find_lost_rows(view);
	follow_current(view);
}

void states_reveal(StatesView *view, StateRow row)
{
	if (!row.key)
		return;
	key_tree_reveal(view->trees[row.layer], row.key);
	if (view->sought && !view->trees[row.layer]->search) {
		g_clear_pointer(&view->sought, g_free);
		key_tree_narrow(view->trees[row.layer == LAYER_USER ? LAYER_BUILT : LAYER_USER], NULL);
	}
	view->current = row;
	follow_current(view);
}

StateRow states_find(const StatesView *view, const char *host, const char *path)
{
	const TwKey *key = host ? NULL : tw_states_descendant(view->trees[LAYER_USER]->states, NULL, path);
	if (key)
		return (StateRow){ LAYER_USER, key };
	const TwStates *states = view->trees[LAYER_BUILT]->states;
	const TwTraceset *traceset = browser_traceset(view->base.browser);
	key = tw_states_descendant(states, NULL, path);
	for (size_t i = 0; !key && i < tw_traceset_trace_count(traceset); i++) {
		const char *name = host ? host : tw_host_of(tw_traceset_trace(traceset, i));
		g_autofree char *whole = g_strjoin("/", TW_HOSTS_FOLDER, name, path, NULL);
		key = tw_states_descendant(states, NULL, whole);
	}
	return (StateRow){ LAYER_BUILT, key };
}

TwTime states_built_until(const StatesView *view)
{
	const bool is_done = tw_workspace_progress(browser_workspace(view->base.browser), TW_TASK_STATES) == 1;
	return is_done ? TW_TIME_MAX : tw_states_built_until(view->trees[LAYER_BUILT]->states);
}

bool states_holding(const StatesView *view, StateRow row, Holding *holding)
{
	const TwStates *states = view->trees[row.layer]->states;
	if (!row.key || tw_states_change_count(states, row.key) == 0)
		return false;
	const TwTime time = browser_time(view->base.browser);
	const TwTime built_until = tw_states_built_until(states);
	holding->interval = tw_states_at(states, row.key, time);
	holding->is_known = time < built_until;
	holding->is_complete = built_until == TW_TIME_MAX || states_built_until(view) == TW_TIME_MAX ||
	                       holding->interval.end < built_until;
	return true;
}

TwRange states_holding_range(const StatesView *view, const Holding *holding)
{
	TwRange whole = { TW_TIME_MIN, TW_TIME_MAX };
	browser_range(view->base.browser, &whole);
	const TwTime begin = MAX(holding->interval.begin, whole.begin);
	return (TwRange){ begin, MAX(begin, MIN(holding->interval.end, whole.end)) };
}

static void describe(View *base, GString *title, GString *aside)
{
	StatesView *view = (StatesView *)base;
	states_refresh(view);
	if (view->sought)
		g_string_append_printf(title, " matching %s", view->sought);
	if (!view->current.key)
		return;
	g_autofree char *name = tw_states_key_name(view->trees[view->current.layer]->states, view->current.key);
	g_string_printf(aside, "%s  %d of %d", name, view->scroller.current + 1, states_row_count(view));
}

static void fold_or_leave(StatesView *view, KeyTree *tree, const TwKey *key)
{
	if (key_tree_is_folder(tree, key) && key_tree_is_open(tree, key))
		key_tree_set_open(tree, key, false);
	else if (key_tree_parent(tree, key))
		view->current.key = key_tree_parent(tree, key);
	follow_current(view);
}

static void move(View *base, Move how)
{
	StatesView *view = (StatesView *)base;
	states_refresh(view);
	KeyTree *tree = view->trees[view->current.layer];
	const TwKey *key = view->current.key;
	if (!key)
		return;
	if (how == MOVE_LEFT) {
		fold_or_leave(view, tree, key);
	} else if (how == MOVE_RIGHT && key_tree_is_folder(tree, key)) {
		view->scroller.current += key_tree_is_open(tree, key);
		key_tree_set_open(tree, key, true);
	} else {
		scroller_move(&view->scroller, how, states_row_count(view), base->height);
	}
	follow_scroller(view);
}

static bool open_row(View *base, GError **error)
{
	StatesView *view = (StatesView *)base;
	states_refresh(view);
	KeyTree *tree = view->trees[view->current.layer];
	if (!key_tree_is_folder(tree, view->current.key))
		return states_select(base, error);
	key_tree_set_open(tree, view->current.key, !key_tree_is_open(tree, view->current.key));
	return true;
}

static void use_mouse(View *base, const Mouse *mouse)
{
	StatesView *view = (StatesView *)base;
	states_refresh(view);
	const bool is_on_row = scroller_mouse(&view->scroller, mouse, states_row_count(view), base->height);
	follow_scroller(view);
	if (is_on_row && mouse->action == MOUSE_DOUBLE_CLICK)
		open_row(base, NULL);
}

static bool offer_state(View *base, StateOffer *offer)
{
	StatesView *view = (StatesView *)base;
	Holding holding;
	states_refresh(view);
	if (!states_holding(view, view->current, &holding) || !holding.is_complete)
		return false;
	const TwValue *value = &holding.interval.value;
	offer->key = tw_states_key_name(view->trees[view->current.layer]->states, view->current.key);
	offer->value = value->kind == TW_VALUE_NONE ? g_strdup("none") : tw_value_spell(value);
	offer->range = states_holding_range(view, &holding);
	return true;
}

static bool await_state(View *base)
{
	StatesView *view = (StatesView *)base;
	Holding holding;
	states_refresh(view);
	return states_holding(view, view->current, &holding) && !holding.is_complete;
}

static void reveal_state(View *base, const char *key)
{
	StatesView *view = (StatesView *)base;
	states_refresh(view);
	states_reveal(view, states_find(view, NULL, key));
}

static bool offer_thread(View *base, ThreadOffer *thread)
{
	StatesView *view = (StatesView *)base;
	states_refresh(view);
	for (const TwKey *key = view->current.key; key && tw_key_host(key); key = tw_key_parent(key)) {
		gint64 tid = 0;
		if (g_str_equal(tw_key_name(tw_key_parent(key)), "threads") &&
		    g_ascii_string_to_signed(tw_key_name(key), 10, 0, INT64_MAX, &tid, NULL)) {
			*thread = (ThreadOffer){ tid, tw_key_name(tw_key_host(key)) };
			return true;
		}
	}
	return false;
}

static void equivalent(View *base, Equivalent *line)
{
	StatesView *view = (StatesView *)base;
	states_refresh(view);
	const KeyTree *tree = view->trees[view->current.layer];
	const TwKey *key = view->current.key;
	g_autofree char *name = key ? tw_states_key_name(tree->states, key) : g_strdup("*");
	g_autofree char *glob = g_strconcat(name, key_tree_is_folder(tree, key) ? "/*" : "", NULL);
	line->subcommand = "state";
	g_strv_builder_add_many(line->flags, "--key", glob, NULL);
	equivalent_add_time(line, "--at", browser_time(base->browser));
}

const ViewType states_view = {
	.name = "states",
	.title = "States",
	.slot = SLOT_LIST,
	.commands = states_commands,
	.hints = "find-state=find,interval-begin=begin,interval-end=end,select-interval=select,mark-state=mark,"
			 "set-state=set",
	.create = create,
	.free = destroy,
	.draw = states_draw,
	.release = release,
	.renew = renew,
	.describe = describe,
	.move = move,
	.open = open_row,
	.mouse = use_mouse,
	.offer_state = offer_state,
	.await_state = await_state,
	.reveal_state = reveal_state,
	.offer_thread = offer_thread,
	.equivalent = equivalent,
};
