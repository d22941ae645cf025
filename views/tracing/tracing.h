/* This machine's tracing sessions, with their channels and tracepoints, as a tree beside the events. */
#pragma once

#include "ui/browser.h"
#include "views/scroller.h"
#include "views/tracing/steward.h"

typedef enum {
	TRACING_SESSION,
	TRACING_CHANNEL,
	TRACING_RULE,
	TRACING_GROUP, /* The tracepoints of a provider or a kernel subsystem, or the system calls. */
	TRACING_TRACEPOINT,
	TRACING_NOTE,
} TracingRowKind;

/* It borrows from the survey. */
typedef struct {
	TracingRowKind kind;
	char *key;   /* The same in every survey; a descendant's begins with its ancestor's and a newline. */
	char *label; /* A group's is its pattern. */
	int depth;
	bool can_fold;
	bool is_open;
	TwDomain domain;
	const TwSession *session;
	const TwChannel *channel;
	const TwTracingRule *rule;
	const TwTracepoint *tracepoint; /* A group's first. */
	size_t members;                 /* How many tracepoints it stands for, and how many are on. */
	size_t enabled;
} TracingRow;

typedef struct {
	View base;
	Steward *steward;     /* NULL until the view is first used. */
	TracerSurvey *survey; /* NULL until the first has come. */
	GArray *rows;         /* Of TracingRow. */
	Scroller scroller;
	char *sought;        /* The key of a row to make current once it is there; or NULL. */
	GHashTable *flipped; /* The keys of rows that are folded otherwise than at first. */
	GHashTable *toggled; /* By key, whether a row is to be on, until the tracer has answered. */
	GHashTable *allowed; /* The sessions that were made here, or that the user lets it change. */
	Errand *unconfirmed; /* It waits for `allow-changes`; or NULL. */
	guint timer;
	bool has_told_end;
} Tracing;

extern const ViewType tracing_view;
extern const Command tracing_commands[];

/* Takes over `errand`. */
void tracing_send(Tracing *tracing, Errand *errand);
/* Whether the browser has the session's trace open. */
bool tracing_is_watched(const Tracing *tracing, const TwSession *session);
/* What to tell the user of an errand that has succeeded. */
char *tracing_describe_done(const Tracing *tracing, const Errand *errand);

/* Makes the rows anew, from the survey. The current one stays so. */
void tracing_rows_build(Tracing *tracing);
GArray *tracing_rows_new(void);
/* NULL if there are none. */
const TracingRow *tracing_current(const Tracing *tracing);
/* The names of the sessions that are unfolded. */
GStrv tracing_open_sessions(const Tracing *tracing);
void tracing_fold(Tracing *tracing, const TracingRow *row);
/* The rule for just what the row stands for; NULL if that is no events. */
TwTracingRule *tracing_row_rule(const TracingRow *row);

/* How many rows fit above the details of the current one. */
int tracing_page(const Tracing *tracing);
void tracing_draw(View *view, const Canvas *canvas);
bool tracing_toggle(Tracing *tracing, GError **error);
char *tracing_advise(View *view, const Command *command);
