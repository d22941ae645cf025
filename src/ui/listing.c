/* A run of consecutive rows, with a search at each end that makes it longer. */
#include "ui/listing.h"

enum {
	UNSETTLED = -1,
	MOST_NOTICES_SKIPPED = 256,
	/* Each row holds on to its chunk, so only this many are kept beyond those that are wanted. */
	SPARE_ROWS = 64,
};

typedef struct {
	TwSearch *search;
	bool has_ended;
} Edge;

struct Listing {
	GPtrArray *rows; /* Of TwEvent. */
	Edge edges[2];
	bool has_origin;
	TwPlace origin; /* Where the searches set out from: no row is missing between it and `rows`. */
	TwPlace target;
	int current;
	double progress;
	uint64_t version;
};

Listing *listing_new(const TwQuery *query)
{
	Listing *listing = g_new0(Listing, 1);
	listing->rows = g_ptr_array_new_with_free_func((GDestroyNotify)tw_event_free);
	listing->edges[SIDE_EARLIER].search = tw_search_new(query, TW_SEARCH_WITH_NOTICES);
	listing->edges[SIDE_LATER].search = tw_search_new(query, TW_SEARCH_WITH_NOTICES);
	listing->current = UNSETTLED;
	return listing;
}

void listing_free(Listing *listing)
{
	g_ptr_array_unref(listing->rows);
	tw_search_free(listing->edges[SIDE_EARLIER].search);
	tw_search_free(listing->edges[SIDE_LATER].search);
	g_free(listing);
}

static int row_count(const Listing *listing)
{
	return (int)listing->rows->len;
}

static TwPlace place_of(const Listing *listing, int row)
{
	return tw_event_place(listing->rows->pdata[row]);
}

/* Whether the scans have already been over `place`. */
static bool covers(const Listing *listing, TwPlace place)
{
	const int count = row_count(listing);
	const int from_origin = tw_place_compare(place, listing->origin);
	if (!listing->has_origin)
		return false;
	if (from_origin < 0)
		return listing->edges[SIDE_EARLIER].has_ended ||
		       (count > 0 && tw_place_compare(place, place_of(listing, 0)) >= 0);
	return from_origin == 0 || listing->edges[SIDE_LATER].has_ended ||
	       (count > 0 && tw_place_compare(place, place_of(listing, count - 1)) <= 0);
}

static void start_from(Listing *listing, TwPlace place)
{
	g_ptr_array_set_size(listing->rows, 0);
	listing->has_origin = true;
	listing->origin = place;
	for (Side side = SIDE_EARLIER; side <= SIDE_LATER; side++) {
		listing->edges[side].has_ended = false;
		tw_search_seek_place(listing->edges[side].search, place);
	}
}

/* As a jump does, it passes over notices on the way to an event. */
static int choose_current(const Listing *listing)
{
	const int count = row_count(listing);
	int first = 0;
	while (first < count && tw_place_compare(place_of(listing, first), listing->target) < 0)
		first++;
	if (first < count && tw_place_compare(place_of(listing, first), listing->target) == 0)
		return first;
	for (int row = first; row < count; row++) {
		if (!tw_event_notice(listing->rows->pdata[row]))
			return row;
		if (row - first == MOST_NOTICES_SKIPPED)
			return first;
	}
	return listing->edges[SIDE_LATER].has_ended ? MIN(first, count - 1) : UNSETTLED;
}

void listing_go_to(Listing *listing, TwPlace place)
{
	if (!covers(listing, place))
		start_from(listing, place);
	listing->target = place;
	listing->current = choose_current(listing);
	listing->version++;
}

static int count_on(const Listing *listing, Side side)
{
	return side == SIDE_EARLIER ? listing->current : row_count(listing) - 1 - listing->current;
}

static bool wants_more(const Listing *listing, Side side, int reach)
{
	if (listing->edges[side].has_ended)
		return false;
	if (listing->current == UNSETTLED)
		return side == SIDE_LATER || listing->edges[SIDE_LATER].has_ended;
	return count_on(listing, side) < reach;
}

/* False if time ran out. */
static bool extend(Listing *listing, Side side, TwDeadline deadline)
{
	Edge *edge = &listing->edges[side];
	const TwSearchStatus status = search_towards(edge->search, side, deadline);
	if (status == TW_SEARCH_NOT_YET) {
		listing->progress = MIN(listing->progress, tw_search_progress(edge->search));
		return false;
	}
	edge->has_ended = status == TW_SEARCH_END;
	if (!edge->has_ended)
		g_ptr_array_insert(listing->rows, side == SIDE_EARLIER ? 0 : -1,
		                   tw_event_copy(tw_search_event(edge->search)));
	listing->current = choose_current(listing);
	listing->version++;
	return true;
}

static void trim(Listing *listing, Side side, int reach)
{
	if (listing->current == UNSETTLED || count_on(listing, side) <= reach + 2 * SPARE_ROWS)
		return;
	const int excess = count_on(listing, side) - reach - SPARE_ROWS;
	Edge *edge = &listing->edges[side];
	listing->origin = place_of(listing, listing->current);
	edge->has_ended = false;
	if (side == SIDE_EARLIER) {
		g_ptr_array_remove_range(listing->rows, 0, (guint)excess);
		listing->current -= excess;
		tw_search_seek_place(edge->search, place_of(listing, 0));
	} else {
		g_ptr_array_set_size(listing->rows, row_count(listing) - excess);
		tw_search_seek_past(edge->search, place_of(listing, row_count(listing) - 1));
	}
}

static void fill_side(Listing *listing, Side side, int reach, TwDeadline deadline)
{
	while (wants_more(listing, side, reach) && extend(listing, side, deadline) &&
	       (listing->current == UNSETTLED || g_get_monotonic_time() < deadline))
		continue;
	trim(listing, side, reach);
}

void listing_fill(Listing *listing, int reach, TwDeadline deadline)
{
	/* A long gap on one side must not keep the other from filling. */
	const TwDeadline now = g_get_monotonic_time();
	const bool shares = wants_more(listing, SIDE_EARLIER, reach);
	listing->progress = 1;
	fill_side(listing, SIDE_LATER, reach, shares ? now + (deadline - now) / 2 : deadline);
	fill_side(listing, SIDE_EARLIER, reach, deadline);
}

bool listing_is_filled(const Listing *listing, int reach)
{
	return !wants_more(listing, SIDE_EARLIER, reach) && !wants_more(listing, SIDE_LATER, reach);
}

double listing_progress(const Listing *listing)
{
	return listing->progress;
}

uint64_t listing_version(const Listing *listing)
{
	return listing->version;
}

bool listing_is_settled(const Listing *listing)
{
	return listing_is_filled(listing, 0);
}

const TwEvent *listing_row(const Listing *listing, int offset)
{
	const int row = listing->current + offset;
	return listing->current != UNSETTLED && row >= 0 && row < row_count(listing) ? listing->rows->pdata[row]
	                                                                             : NULL;
}

bool listing_has_ended(const Listing *listing, Side side)
{
	return listing->edges[side].has_ended;
}
