/* Graphs of what the user asks for. Each has states of its own, which a worker fills in. */
#pragma once

#include "views/timeline/model.h"

typedef struct {
	TwRowGroup group; /* Its title is `text`. */
	char *text;       /* "EXPR" or "EXPR ; FILTER". */
	/* The rest is NULL while offsets change. */
	TwStates *states;
	const TwKey *key;
	TwJob *job; /* Until the worker takes it, which may have to wait for the history. */
	bool needs_history;
	TwWorker *worker; /* Until it is done. */
} Graph;

/* `text` is parsed at the next update, which drops the graph with a message if it cannot be. */
void graphs_add(Timeline *timeline, const char *text);
/* Adds a graph, or removes the one that has this text. */
bool graphs_toggle(Timeline *timeline, const char *text, GError **error);
void graph_free(gpointer data);

/* Starts and finishes work. Returns true if a graph has come or gone. */
bool graphs_update(Timeline *timeline);
void graphs_release(Timeline *timeline);
bool graphs_are_busy(const Timeline *timeline);
/* NULL if the group is a provider's. */
Graph *graphs_find(const Timeline *timeline, const TwRowGroup *group);
double graph_progress(const Graph *graph);
