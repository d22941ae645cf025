/*
 * The rows that there are: of the history, or of provisional states where it has not reached the cursor. Many
 * rows are listed on a worker, and the last list serves meanwhile.
 */
#pragma once

#include "provider/rows.h"
#include "ui/browser.h"
#include "workspace/provisional.h"

typedef struct {
	const TwStates *history; /* NULL until the first update, and while offsets change. */
	TwProvisional *provisional;
	TwWindowStates latest;

	TwRows *rows;          /* NULL until the first list is made. */
	TwWindowStates source; /* Of `rows`. */
	bool is_settled;       /* They answer the last request, though the history may have grown since. */

	TwRows *next_rows; /* Being made from `latest`. */
	TwWorker *worker;
	int64_t started;
	int64_t rests_until; /* Growth alone starts no new list before this. */
} Roster;

/* Of `request`, it takes the groups, order, `finds_idle` and text. Returns true if `rows` is new. */
bool roster_update(Roster *roster, Browser *browser, TwRowRequest request);
void roster_release(Roster *roster);
bool roster_is_busy(const Roster *roster);
/* Whether `rows` answers the last request from the complete history. */
bool roster_is_final(const Roster *roster);
