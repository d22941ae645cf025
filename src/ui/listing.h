/*
 * The rows of a narrowed list around some place. Matches may be far apart, so they are found in slices of
 * time, and kept. Losses that follow one another are one row, which has the first of them for its event.
 */
#pragma once

#include "tracewalk/query.h"
#include "ui/loss_run.h"

typedef struct Listing Listing;

typedef enum {
	SIDE_EARLIER,
	SIDE_LATER,
} Side;

/* How far a live trace has come. More events may yet have the very time of `limit`; `version` then changes.
 */
typedef struct {
	TwTime limit;
	uint64_t version;
} Growth;

Listing *listing_new(const TwQuery *query, Growth growth);
void listing_free(Listing *listing);

/* The current row will be the first event at or after `place`, or else the last row before it. */
void listing_go_to(Listing *listing, TwPlace place);
/* The current row stays, unless it `sticks` to the last, which is then looked for first. */
void listing_grow(Listing *listing, Growth growth, bool sticks);
/* True while it lacks no rows but those that the limit had kept out. */
bool listing_is_catching_up(const Listing *listing);
/* True while listing_fill() is looking for the last rows. Those that there were serve meanwhile. */
bool listing_is_scouting(const Listing *listing);
/* Looks for the current row, and then for `reach` rows on each side of it. */
void listing_fill(Listing *listing, int reach, TwDeadline deadline);
bool listing_is_filled(const Listing *listing, int reach);
/* Of the scan that is under way, from 0 to 1. */
double listing_progress(const Listing *listing);
/* Changes whenever rows are found, or an end is. */
uint64_t listing_version(const Listing *listing);

/* True once the current row is known, or that there is none. */
bool listing_is_settled(const Listing *listing);
/* The row that many from the current one; NULL if it is not known. */
const TwEvent *listing_row(const Listing *listing, int offset);
/* What the row at `place` stands for, if that is several losses; else NULL. */
const LossRun *listing_loss_run(const Listing *listing, TwPlace place);
/* True if there is nothing more on that side than listing_row() gives. */
bool listing_has_ended(const Listing *listing, Side side);

static inline TwSearchStatus search_towards(TwSearch *search, Side side, TwDeadline deadline)
{
	return side == SIDE_LATER ? tw_search_next(search, deadline) : tw_search_previous(search, deadline);
}
