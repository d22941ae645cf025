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

typedef struct {
	TwEvent *event;
	TwPlace last; /* Of the last loss in `run`; or else of `event`. */
	LossRun run;
} Row;

struct Listing {
	GPtrArray *rows; /* Of Row. */
	Edge edges[2];
	bool has_origin;
	TwPlace origin; /* Where the searches set out from: no row is missing between it and `rows`. */
	TwPlace target;
	int current;
	double progress;
	uint64_t version;

	Growth known;  /* Where the later edge ends. */
	Growth newest; /* What that is to become. */
	int reach;     /* As last asked for. */
	bool sticks;
	bool is_catching_up;
	/* Goes back from `scouted` to the limit, as most of a torrent of new matches would never be shown. */
	TwSearch *scout;
	Growth scouted;
	GPtrArray *fresh; /* What it has found, the last first; NULL unless it is under way. */
};

static Row *row_new(const TwEvent *event)
{
	const Row row = { tw_event_copy(event), tw_event_place(event), loss_run_of(event) };
	return g_memdup2(&row, sizeof row);
}

static void row_free(gpointer data)
{
	Row *row = data;
	tw_event_free(row->event);
	g_free(row);
}

/* Takes over `row`. */
static void add_row(GPtrArray *rows, Side side, Row *row)
{
	Row *end = rows->len == 0 ? NULL : rows->pdata[side == SIDE_EARLIER ? 0 : rows->len - 1];
	if (!end || end->run.losses == 0 || row->run.losses == 0) {
		g_ptr_array_insert(rows, side == SIDE_EARLIER ? 0 : -1, row);
		return;
	}
	loss_run_add(&end->run, &row->run);
	if (side == SIDE_LATER) {
		end->last = row->last;
	} else {
		TwEvent *displaced = end->event;
		end->event = row->event;
		row->event = displaced;
	}
	row_free(row);
}

static void set_limit(Listing *listing, Growth growth)
{
	listing->known = growth;
	tw_search_set_bounds(listing->edges[SIDE_LATER].search, (TwRange){ TW_TIME_MIN, growth.limit });
}

Listing *listing_new(const TwQuery *query, Growth growth)
{
	Listing *listing = g_new0(Listing, 1);
	listing->newest = growth;
	listing->scout = tw_search_new(query, TW_SEARCH_WITH_NOTICES);
	listing->rows = g_ptr_array_new_with_free_func(row_free);
	listing->edges[SIDE_EARLIER].search = tw_search_new(query, TW_SEARCH_WITH_NOTICES);
	listing->edges[SIDE_LATER].search = tw_search_new(query, TW_SEARCH_WITH_NOTICES);
	listing->current = UNSETTLED;
	return listing;
}

void listing_free(Listing *listing)
{
	g_clear_pointer(&listing->fresh, g_ptr_array_unref);
	tw_search_free(listing->scout);
	g_ptr_array_unref(listing->rows);
	tw_search_free(listing->edges[SIDE_EARLIER].search);
	tw_search_free(listing->edges[SIDE_LATER].search);
	g_free(listing);
}

static int row_count(const Listing *listing)
{
	return (int)listing->rows->len;
}

static const Row *row_at(const Listing *listing, int row)
{
	return listing->rows->pdata[row];
}

static TwPlace place_of(const Listing *listing, int row)
{
	return tw_event_place(row_at(listing, row)->event);
}

/* Whether the scans have already been over `place`. */
static bool covers(const Listing *listing, TwPlace place)
{
	const int count = row_count(listing);
	const int from_origin = tw_place_compare(place, listing->origin);
	if (!listing->has_origin ||
	    (place.time > listing->known.limit && listing->known.limit < listing->newest.limit))
		return false;
	if (from_origin < 0)
		return listing->edges[SIDE_EARLIER].has_ended ||
		       (count > 0 && tw_place_compare(place, place_of(listing, 0)) >= 0);
	return from_origin == 0 || listing->edges[SIDE_LATER].has_ended ||
	       (count > 0 && tw_place_compare(place, row_at(listing, count - 1)->last) <= 0);
}

static void start_from(Listing *listing, TwPlace place)
{
	if (place.time > listing->newest.limit)
		place = (TwPlace){ .time = listing->newest.limit + 1 };
	g_ptr_array_set_size(listing->rows, 0);
	listing->has_origin = true;
	listing->origin = place;
	listing->is_catching_up = false;
	set_limit(listing, listing->newest);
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
	while (first < count && tw_place_compare(row_at(listing, first)->last, listing->target) < 0)
		first++;
	if (first < count && tw_place_compare(place_of(listing, first), listing->target) == 0)
		return first;
	for (int row = first; row < count; row++) {
		if (!tw_event_notice(row_at(listing, row)->event))
			return row;
		if (row - first == MOST_NOTICES_SKIPPED)
			return first;
	}
	return listing->edges[SIDE_LATER].has_ended ? MIN(first, count - 1) : UNSETTLED;
}

void listing_go_to(Listing *listing, TwPlace place)
{
	g_clear_pointer(&listing->fresh, g_ptr_array_unref);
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
	const int count = row_count(listing);
	const bool is_on_first = listing->current == 0;
	edge->has_ended = status == TW_SEARCH_END;
	listing->is_catching_up &= !(edge->has_ended && side == SIDE_LATER);
	if (!edge->has_ended)
		add_row(listing->rows, side, row_new(tw_search_event(edge->search)));
	/* A run of losses that grows backwards takes the target along. */
	if (is_on_first && side == SIDE_EARLIER && row_count(listing) == count)
		listing->target = place_of(listing, 0);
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
		tw_search_seek_past(edge->search, row_at(listing, row_count(listing) - 1)->last);
	}
}

static void fill_side(Listing *listing, Side side, int reach, TwDeadline deadline)
{
	while (wants_more(listing, side, reach) && extend(listing, side, deadline) &&
	       (listing->current == UNSETTLED || g_get_monotonic_time() < deadline))
		continue;
	trim(listing, side, reach);
}

void listing_grow(Listing *listing, Growth growth, bool sticks)
{
	listing->newest = growth;
	listing->sticks = sticks;
	if (!sticks)
		g_clear_pointer(&listing->fresh, g_ptr_array_unref);
}

static bool is_behind(const Listing *listing)
{
	return listing->edges[SIDE_LATER].has_ended &&
	       (listing->known.limit < listing->newest.limit ||
	        listing->known.version != listing->newest.version) &&
	       listing_is_settled(listing);
}

bool listing_is_catching_up(const Listing *listing)
{
	return listing->is_catching_up && !wants_more(listing, SIDE_EARLIER, listing->reach);
}

bool listing_is_scouting(const Listing *listing)
{
	return listing->sticks && is_behind(listing);
}

static void reopen_later_edge(Listing *listing)
{
	Edge *edge = &listing->edges[SIDE_LATER];
	if (listing->current != UNSETTLED)
		listing->target = place_of(listing, listing->current);
	edge->has_ended = false;
	listing->is_catching_up = true;
	const int last = row_count(listing) - 1;
	if (last >= 0 && row_at(listing, last)->last.time >= listing->known.limit)
		tw_search_seek_past(edge->search, row_at(listing, last)->last);
	else
		tw_search_seek(edge->search, listing->known.limit);
	set_limit(listing, listing->newest);
}

/* Unless the scout came back as far as the limit, its rows take the place of all the others. */
static void take_fresh_rows(Listing *listing, bool joins_up)
{
	g_autoptr(GPtrArray) fresh = g_steal_pointer(&listing->fresh);
	set_limit(listing, listing->scouted);
	if (fresh->len == 0)
		return;
	if (!joins_up)
		g_ptr_array_set_size(listing->rows, 0);
	while (fresh->len > 0)
		add_row(listing->rows, SIDE_LATER, g_ptr_array_steal_index(fresh, fresh->len - 1));
	if (!joins_up) {
		listing->origin = place_of(listing, 0);
		listing->edges[SIDE_EARLIER].has_ended = false;
		tw_search_seek_place(listing->edges[SIDE_EARLIER].search, listing->origin);
	}
	listing->current = row_count(listing) - 1;
	listing->target = place_of(listing, listing->current);
	listing->version++;
}

static bool is_listed(const Listing *listing, const TwEvent *event)
{
	const int last = row_count(listing) - 1;
	return last >= 0 && tw_place_compare(tw_event_place(event), row_at(listing, last)->last) <= 0;
}

static void scout(Listing *listing, int reach, TwDeadline deadline)
{
	if (!listing->fresh) {
		listing->fresh = g_ptr_array_new_with_free_func(row_free);
		listing->scouted = listing->newest;
		tw_search_set_bounds(listing->scout, (TwRange){ listing->known.limit, TW_TIME_MAX });
		tw_search_seek(listing->scout, tw_time_add(listing->scouted.limit, 1));
	}
	TwSearchStatus status = TW_SEARCH_FOUND;
	while (status == TW_SEARCH_FOUND && (int)listing->fresh->len <= reach) {
		status = tw_search_previous(listing->scout, deadline);
		if (status == TW_SEARCH_FOUND && is_listed(listing, tw_search_event(listing->scout)))
			status = TW_SEARCH_END;
		if (status == TW_SEARCH_FOUND)
			g_ptr_array_add(listing->fresh, row_new(tw_search_event(listing->scout)));
	}
	if (status != TW_SEARCH_NOT_YET)
		take_fresh_rows(listing, status == TW_SEARCH_END);
}

void listing_fill(Listing *listing, int reach, TwDeadline deadline)
{
	listing->reach = reach;
	if (listing_is_scouting(listing))
		scout(listing, reach, deadline);
	else if (is_behind(listing))
		reopen_later_edge(listing);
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
	return listing->current != UNSETTLED && row >= 0 && row < row_count(listing) ? row_at(listing, row)->event
	                                                                             : NULL;
}

const LossRun *listing_loss_run(const Listing *listing, TwPlace place)
{
	for (int row = 0; row < row_count(listing); row++) {
		if (row_at(listing, row)->run.losses > 1 && tw_place_compare(place_of(listing, row), place) == 0)
			return &row_at(listing, row)->run;
	}
	return NULL;
}

bool listing_has_ended(const Listing *listing, Side side)
{
	return listing->edges[side].has_ended;
}
