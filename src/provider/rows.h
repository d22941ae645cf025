/*
 * The rows of all groups as they stood at one moment: in order, and each with whether a window has a use for
 * it. A list is made by a job and never changes after that, so it can be used while the next is being made.
 */
#pragma once

#include "provider/row_group.h"
#include "tracewalk/job.h"

/* Within each group. Only the first keeps families together. */
typedef enum {
	/* By rank. Once the states are complete, the busiest families of each tier come first. */
	TW_ROWS_BY_RELEVANCE,
	TW_ROWS_BY_WINDOW, /* By the time for which they are active in the window. */
	TW_ROWS_BY_ACTIVITY,
	TW_ROWS_BY_NAME,
	TW_ROWS_BY_ID,
} TwRowOrder;

typedef struct {
	const TwStates *states;
	TwRange known; /* Where the states hold: up to its end, but not at it. */
	bool is_final; /* They will not change. */
	const GPtrArray *groups;
	TwRowOrder order;
	TwRange whole; /* The traceset's. */
	TwRange window;
	bool finds_absent;
	bool finds_idle;
	const char *text; /* What the names of rows, or of their families, must hold. May be NULL. */
} TwRowRequest;

typedef enum {
	TW_ROW_PRESENT,
	TW_ROW_ABSENT, /* It has no value in the window. */
	TW_ROW_IDLE,
	TW_ROW_UNMATCHED,
} TwRowPresence;

/* Whether a row has a value all through its lifetime. If so, no window need be read to see if it is there. */
typedef enum {
	TW_ROW_UNEXAMINED,
	TW_ROW_UNBROKEN,
	TW_ROW_MAYBE_BROKEN,
} TwRowContinuity;

/* Kept small: there is one for each thread of a trace. */
typedef struct {
	const TwKey *key; /* Of a stack, its outermost depth. */
	int64_t family;
	uint16_t group;     /* An index into the request's. */
	uint16_t depths;    /* That a stack reaches in the window; at least 1. */
	uint8_t presence;   /* A TwRowPresence. */
	uint8_t continuity; /* A TwRowContinuity. */
	bool leads_family;  /* Its id is the family's. It comes first. */
	bool joins_family;  /* It is nested with the row before it. */
} TwRow;

typedef struct {
	TwRowRequest request;
	GArray *rows; /* Of TwRow. By host, and then by group with the most telling first. */
	size_t keys_seen;
} TwRows;

/* Empty until its job is done. It copies the text; free it before the states and the groups. */
TwRows *tw_rows_new(const TwRowRequest *request);
void tw_rows_free(TwRows *rows);
/* Fills in `rows`. `previous` saves it work: NULL, or a list of the same states and groups that outlasts it.
 */
TwJob *tw_rows_list(TwRows *rows, const TwRows *previous);

static inline const TwRow *tw_rows_get(const TwRows *rows, size_t index)
{
	return &g_array_index(rows->rows, TwRow, index);
}

static inline const TwRowGroup *tw_rows_group(const TwRows *rows, const TwRow *row)
{
	return rows->request.groups->pdata[row->group];
}

typedef enum {
	TW_ROW_MATCH_NONE,
	TW_ROW_MATCH_PART,  /* Its name holds the text, in either case. */
	TW_ROW_MATCH_WHOLE, /* The text is its name or id. */
} TwRowMatch;

/* The name of its host; "" if it has none. */
const char *tw_row_host(const TwKey *key);
const char *tw_row_id(const TwRowGroup *group, const TwKey *key);
/* Its name at `time`, after its host's if there are several. */
char *tw_row_name(const TwRowGroup *group, const TwStates *states, const TwKey *key, TwTime time);
/* The same for its family. NULL if the group nests nothing. */
char *tw_row_family_name(const TwRowGroup *group, const TwStates *states, const TwKey *key, TwTime time);
/* By its name at `time` or at the end, or by its group's title or a whole word of that. */
TwRowMatch tw_row_match(const TwRowGroup *group, const TwStates *states, const TwKey *key, const char *text,
                        TwTime time);

typedef struct {
	int depth;
	TwTime time; /* Within the call, or failing that near it. */
} TwRowCall;

/*
 * Looks in a stack for a call within `range` whose name holds the text, in either case. The work is bounded,
 * so among very many calls it may miss a rare one that a narrower range would find.
 */
bool tw_row_find_call(const TwRowGroup *group, const TwStates *states, const TwKey *key, const char *text,
                      TwRange range, TwRowCall *call);

/* Whether it has a value at any time in `range`. */
bool tw_row_exists(const TwStates *states, const TwKey *key, TwRange range);
/* For how long it is active within `range`. A graph is active throughout if it changes there. */
uint64_t tw_row_activity(const TwRowGroup *group, const TwStates *states, const TwKey *key, TwRange range);
/* The key of another depth of the same stack, or NULL. */
const TwKey *tw_row_at_depth(const TwStates *states, const TwKey *key, int depth);
/* How many depths of its stack have a value within `range`; at least 1. */
int tw_row_depths(const TwStates *states, const TwKey *key, TwRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwRows, tw_rows_free)
