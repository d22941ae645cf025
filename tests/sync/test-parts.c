/* The ledger's bound on memory, and the hull against brute force. */
#include <errno.h>
#include <sys/resource.h>

#include "analysis/sync/hull.h"
#include "analysis/sync/ledger.h"
#include "tests/sync/world.h"

enum {
	SEGMENTS = 20000,
	LIMIT = 4000
};

/* Adds each segment twice, far apart, and returns how many come back; those come back whole. */
static guint pass_through(TwLedger *ledger)
{
	size_t most_held = 0;
	for (guint i = 0; i < 2 * SEGMENTS; i++) {
		tw_ledger_add(ledger, &(TwSighting){ .numbers = i % SEGMENTS, .time = i }, 1);
		most_held = MAX(most_held, tw_ledger_held(ledger));
	}
	cr_expect_leq(most_held, LIMIT);
	guint whole = 0;
	guint sightings = 0;
	for (guint number = 0; number < TW_LEDGER_PAGES; number++) {
		g_autoptr(GArray) page = tw_ledger_take_page(ledger, number);
		sightings += page->len;
		for (guint i = 1; i < page->len; i += 2)
			whole += g_array_index(page, TwSighting, i).time ==
			         g_array_index(page, TwSighting, i - 1).time + SEGMENTS;
	}
	cr_expect_eq(sightings, 2 * whole);
	return whole;
}

Test(ledger, holds_little_and_loses_nothing)
{
	TwLedger *ledger = tw_ledger_new(LIMIT);
	cr_expect_eq(pass_through(ledger), SEGMENTS);
	cr_expect_eq(tw_ledger_failure(ledger), 0);
	tw_ledger_free(ledger);
}

Test(ledger, keeps_a_sample_if_it_cannot_write)
{
	struct rlimit limit;
	cr_assert_eq(getrlimit(RLIMIT_FSIZE, &limit), 0);
	cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 50000, limit.rlim_max }), 0);
	TwLedger *ledger = tw_ledger_new(LIMIT);
	const guint kept = pass_through(ledger);
	setrlimit(RLIMIT_FSIZE, &limit);
	cr_expect(kept > LIMIT / 4 && kept < LIMIT, "%u", kept);
	cr_expect_eq(tw_ledger_failure(ledger), EFBIG);
	tw_ledger_free(ledger);
}

/* The `rank`th lowest intercept of lines of that slope, in tenths, through the trips. */
static int64_t intercept(const GArray *trips, int64_t slope, guint rank)
{
	int64_t found = INT64_MIN;
	for (guint passed = 0; passed <= rank;) {
		int64_t next = INT64_MAX;
		guint ties = 0;
		for (guint i = 0; i < trips->len; i++) {
			const TwTrip trip = g_array_index(trips, TwTrip, i);
			const int64_t value = 10 * trip.received - slope * trip.sent;
			if (value > found && value <= next) {
				ties = value < next ? 1 : ties + 1;
				next = value;
			}
		}
		found = next;
		passed += ties;
	}
	return found;
}

Test(hull, its_layers_keep_the_lowest_trips_in_every_direction)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(TwTrip));
	for (int i = 0; i < 2000; i++) {
		const TwTime sent = g_rand_int_range(random, 0, 500);
		const TwTrip trip = { sent, sent + g_rand_int_range(random, 0, 500) };
		g_array_append_val(all, trip);
	}
	g_autoptr(GArray) kept = g_array_copy(all);
	tw_hull_keep(kept, TW_HULL_LAYERS);
	cr_expect_lt(kept->len, 150);
	for (int64_t slope = -20; slope <= 40; slope++)
		for (guint rank = 0; rank < TW_HULL_LAYERS; rank++)
			cr_assert_eq(intercept(kept, slope, rank), intercept(all, slope, rank));
}
