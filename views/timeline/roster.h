/*
 * The rows that there are: of the history, or of provisional states where it has not reached the cursor. Many
 * rows are listed and laid out on a worker, and the last list serves meanwhile.
 */
#pragma once

#include "provider/rows.h"
#include "ui/browser.h"
#include "workspace/provisional.h"

typedef struct Choices Choices;
typedef struct Outline Outline;

typedef struct {
	const TwStates *history; /* NULL until the first update, and while offsets change. */
	TwProvisional *provisional;
	TwWindowStates latest;

	TwRows *rows;          /* NULL until the first list is made. */
	Outline *outline;      /* Of `rows`. */
	TwWindowStates source; /* Of `rows`. */
	bool is_settled;       /* They answer the last request, though the history may have grown since. */

	TwRows *next_rows; /* Being made from `latest`. */
	Outline *next_outline;
	TwJob *listing; /* Of `next_rows`; the worker steps it. */
	TwWorker *worker;
	GMutex *gate; /* The worker passes through it before each step. */
	int64_t started;
	int64_t rests_until; /* Growth alone starts no new list before this. */
} Roster;

/* Returns true if `rows` is new. */
bool roster_update(Roster *roster, Browser *browser, const GPtrArray *groups, const Choices *choices);
/* Lays the rows out again at once, if the choices call for that. */
void roster_rearrange(Roster *roster, const Choices *choices);
/*
 * The worker rests between these two, which must have no other call to the roster between them. It would
 * otherwise take the states' lock so often that a frame could hardly get it.
 */
void roster_hold(Roster *roster);
void roster_let_go(Roster *roster);
void roster_release(Roster *roster);
bool roster_is_busy(const Roster *roster);
/* Whether `rows` answers the last request from the complete history. */
bool roster_is_final(const Roster *roster);
