/* Graphs of what the user asks for. Each has states of its own, which a worker fills in. */
#pragma once

#include "views/timeline/model.h"

typedef struct {
	TwRowGroup group; /* Its title is `text`. */
	char *text;       /* "EXPR" or "EXPR ; FILTER". */
	/* The rest is NULL while offsets change. */
	const TwStates *states; /* `series`, or the user's states if it is just one of those. */
	TwStates *series;
	const TwStates *user_states; /* As they were when it was made, if it may read them. */
	const TwKey *key;
	TwJob *job; /* Until the worker takes it, which may have to wait for the history. */
	bool needs_history;
	TwWorker *worker; /* Until it is done. */
	/* A series cannot take late events, so it is built again for them. */
	uint64_t late_arrivals; /* When it was begun. */
	int64_t began;
	int64_t rests_until; /* 0 until it has caught up. */
} UserGraph;

/* `text` is parsed at the next update, which drops the graph with a message if it cannot be. */
void user_graphs_add(Timeline *timeline, const char *text);
/* Adds a graph, or removes the one that has this text. */
bool user_graphs_toggle(Timeline *timeline, const char *text, GError **error);
void user_graph_free(gpointer data);

/* Starts and finishes work. Returns true if a graph has come or gone. */
bool user_graphs_update(Timeline *timeline);
void user_graphs_release(Timeline *timeline);
bool user_graphs_are_busy(const Timeline *timeline);
/* NULL if the group is a provider's. */
UserGraph *user_graphs_find(const Timeline *timeline, const TwRowGroup *group);
double user_graph_progress(const UserGraph *graph);
