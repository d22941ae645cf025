#include "views/timeline/user_graphs.h"

#include <string.h>

#include "analysis/series.h"
#include "base/value.h"
#include "filter/spell.h"
#include "filter/split.h"
#include "state/query.h"
#include "ui/fail.h"
#include "views/timeline/address.h"
#include "views/timeline/own_rows.h"

/* Each has a thread and a file. */
#define MOST_GRAPHS 16
/* Building a graph again may take one part of the time in this many. */
#define REST_FACTOR 5
#define SHORTEST_REST_US G_TIME_SPAN_SECOND

static char *name_graph(const TwRowGroup *group, G_GNUC_UNUSED const TwStates *states,
                        G_GNUC_UNUSED const TwKey *row, G_GNUC_UNUSED TwTime time)
{
	return g_strdup(group->title);
}

static UserGraph *graph_new(const char *text)
{
	UserGraph *graph = g_new0(UserGraph, 1);
	graph->text = g_strdup(text);
	graph->group = (TwRowGroup){
		.title = graph->text,
		.kind = TW_ROWS_GRAPHS,
		.folder = "graphs",
		.state = "value",
		.name = name_graph,
	};
	return graph;
}

static void release(UserGraph *graph)
{
	g_clear_pointer(&graph->worker, tw_worker_free);
	g_clear_pointer(&graph->job, tw_job_free);
	g_clear_pointer(&graph->series, tw_states_free);
	graph->states = NULL;
	graph->user_states = NULL;
	graph->key = NULL;
}

void user_graph_free(gpointer data)
{
	UserGraph *graph = data;
	release(graph);
	g_free(graph->text);
	g_free(graph);
}

/* An event's name alone would be searched for in values too, and in longer names. */
static char *spell_filter(const TwTraceset *traceset, const char *text)
{
	for (size_t i = 0; text && i < tw_traceset_event_type_count(traceset); i++) {
		if (strcmp(tw_event_type_name(tw_traceset_event_type(traceset, i)), text) == 0) {
			const TwValue name = tw_value_string(text);
			return tw_spell_term("name", &name, NULL, false);
		}
	}
	return g_strdup(text);
}

/* Such a state changes between events, so it is drawn as it is rather than sampled at them. */
static const TwKey *find_own_state(const TwStates *user_states, const char *text)
{
	g_autoptr(GRegex) call = g_regex_new("^state\\(\"([^\"]+)\"\\)$", G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	if (!user_states || !g_regex_match(call, text, 0, &match))
		return NULL;
	g_autofree char *path = g_match_info_fetch(match, 1);
	const TwKey *key = tw_states_descendant(user_states, NULL, path);
	return key && own_rows_is_numeric(user_states, key) ? key : NULL;
}

static bool prepare(UserGraph *graph, Browser *browser, GError **error)
{
	TwWorkspace *workspace = browser_workspace(browser);
	g_auto(GStrv) parts = tw_split_expressions(graph->text);
	if (g_strv_length(parts) > 2 || g_strv_contains((const char *const *)parts, ""))
		return fail(error, "give a field, and perhaps an event's name or a filter, as in "
		                   ":graph ret ; syscall_exit_read");
	graph->user_states = tw_workspace_user_states_for(workspace, graph->text);
	graph->key = find_own_state(graph->user_states, graph->text);
	if (graph->key) {
		graph->states = graph->user_states;
		return true;
	}
	g_autoptr(TwValueReader) reader = tw_workspace_reader(workspace, parts[0], TW_OWNERS_EXACT, NULL, error);
	g_autofree char *filter = spell_filter(browser_traceset(browser), parts[1]);
	g_autoptr(TwQuery) query = reader ? tw_workspace_query(workspace, filter, NULL, NULL, error) : NULL;
	if (!query)
		return false;
	graph->needs_history = tw_query_needs_states(query) || tw_value_reader_needs_states(reader);
	graph->late_arrivals = browser_late_arrivals(browser);
	graph->began = g_get_monotonic_time();
	graph->rests_until = 0;
	graph->states = graph->series = tw_states_new();
	graph->key = tw_series_add_key(graph->series, graph->group.folder, graph->group.state);
	graph->job = tw_series_build(graph->series, graph->key, query, g_steal_pointer(&reader));
	return true;
}

void user_graphs_add(Timeline *timeline, const char *text)
{
	if (timeline->graphs->len < MOST_GRAPHS)
		g_ptr_array_add(timeline->graphs, graph_new(text));
}

bool user_graphs_toggle(Timeline *timeline, const char *text, GError **error)
{
	g_auto(GStrv) parts = tw_split_expressions(text);
	g_autofree char *tidy = g_strjoinv(" ; ", parts);
	for (guint i = 0; i < timeline->graphs->len; i++) {
		if (strcmp(((const UserGraph *)timeline->graphs->pdata[i])->text, tidy) == 0) {
			g_ptr_array_remove_index(timeline->graphs, i);
			return true;
		}
	}
	if (timeline->graphs->len == MOST_GRAPHS)
		return fail(error, "there are %d graphs already; remove one first", MOST_GRAPHS);
	UserGraph *graph = graph_new(tidy);
	if (!prepare(graph, timeline->view.browser, error)) {
		user_graph_free(graph);
		return false;
	}
	g_ptr_array_add(timeline->graphs, graph);
	g_free(timeline->choices.chosen);
	timeline->choices.chosen = address_of_row(&graph->group, graph->key);
	timeline->choices.chosen_part = 0;
	timeline->choices.is_pin_chosen = true;
	return true;
}

/* Returns false, having said why, if there will be nothing to draw. */
static bool carry_on(UserGraph *graph, Browser *browser)
{
	g_autoptr(GError) error = NULL;
	if (!graph->states && !prepare(graph, browser, &error)) {
		browser_say(browser, MESSAGE_WARNING, "The graph of %s is dropped: %s", graph->text, error->message);
		return false;
	}
	if (graph->job &&
	    (!graph->needs_history || tw_states_have_caught_up(tw_workspace_states(browser_workspace(browser)))))
		graph->worker = tw_worker_start(g_steal_pointer(&graph->job), browser_listener(browser));
	if (!graph->worker || !tw_worker_is_done(graph->worker))
		return true;
	g_clear_pointer(&graph->worker, tw_worker_free);
	if (tw_states_change_count(graph->states, graph->key) > 0)
		return true;
	browser_say(browser, MESSAGE_WARNING, "No event has a number for %s, so there is no graph", graph->text);
	return false;
}

static bool is_due_again(UserGraph *graph, Browser *browser)
{
	if (!graph->series || graph->job || (graph->worker && tw_worker_is_busy(graph->worker)))
		return false;
	const int64_t now = g_get_monotonic_time();
	if (!graph->rests_until)
		graph->rests_until = graph->began + MAX(SHORTEST_REST_US, REST_FACTOR * (now - graph->began));
	if (graph->late_arrivals == browser_late_arrivals(browser))
		return false;
	if (now >= graph->rests_until || !browser_is_live(browser))
		return true;
	browser_set_alarm(browser, graph->rests_until);
	return false;
}

bool user_graphs_update(Timeline *timeline)
{
	bool has_changed = false;
	for (guint i = timeline->graphs->len; i-- > 0;) {
		UserGraph *graph = timeline->graphs->pdata[i];
		Browser *browser = timeline->view.browser;
		if (is_due_again(graph, browser) ||
		    (graph->user_states &&
		     graph->user_states != tw_workspace_user_states(browser_workspace(browser))))
			release(graph);
		has_changed |= !graph->states;
		if (!carry_on(graph, browser)) {
			g_ptr_array_remove_index(timeline->graphs, i);
			has_changed = true;
		}
	}
	return has_changed;
}

void user_graphs_release(Timeline *timeline)
{
	for (guint i = 0; i < timeline->graphs->len; i++)
		release(timeline->graphs->pdata[i]);
}

bool user_graphs_are_busy(const Timeline *timeline)
{
	for (guint i = 0; i < timeline->graphs->len; i++) {
		const UserGraph *graph = timeline->graphs->pdata[i];
		if (graph->worker && tw_worker_is_busy(graph->worker))
			return true;
	}
	return false;
}

UserGraph *user_graphs_find(const Timeline *timeline, const TwRowGroup *group)
{
	for (guint i = 0; i < timeline->graphs->len; i++) {
		UserGraph *graph = timeline->graphs->pdata[i];
		if (&graph->group == group)
			return graph;
	}
	return NULL;
}

double user_graph_progress(const UserGraph *graph)
{
	if (graph->worker)
		return tw_worker_progress(graph->worker);
	return graph->job ? 0 : 1;
}
