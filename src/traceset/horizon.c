#include "traceset/horizon.h"

#define NOTICEABLE_US G_TIME_SPAN_SECOND
#define LONGEST_PATIENCE_US G_TIME_SPAN_MINUTE

/* The newest event's time, from a moment on. */
typedef struct {
	TwDeadline moment;
	TwTime newest;
} Arrival;

typedef struct {
	TwTime until;
	TwDeadline last_sign;
	uint64_t round;
	unsigned hearings; /* Of streams by this name, in that round. */
} Voucher;

struct TwHorizon {
	GArray *arrivals;     /* The first counts for all earlier moments too. */
	GHashTable *vouchers; /* By the stream's name. */
	TwTime time;

	uint64_t round;
	TwDeadline now;
	TwTime lowest;
	const char *laggard; /* A key of `vouchers`. */
};

TwHorizon *tw_horizon_new(void)
{
	TwHorizon *horizon = g_new0(TwHorizon, 1);
	horizon->arrivals = g_array_new(FALSE, FALSE, sizeof(Arrival));
	horizon->vouchers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	horizon->time = TW_TIME_MIN;
	return horizon;
}

void tw_horizon_free(TwHorizon *horizon)
{
	if (!horizon)
		return;
	g_array_unref(horizon->arrivals);
	g_hash_table_unref(horizon->vouchers);
	g_free(horizon);
}

void tw_horizon_forget_times(TwHorizon *horizon)
{
	g_array_set_size(horizon->arrivals, 0);
	GHashTableIter iterator;
	g_hash_table_iter_init(&iterator, horizon->vouchers);
	for (gpointer voucher = NULL; g_hash_table_iter_next(&iterator, NULL, &voucher);)
		((Voucher *)voucher)->round = 0;
	horizon->time = TW_TIME_MIN;
}

static guint arrival_at(const GArray *arrivals, TwDeadline moment)
{
	guint low = 0;
	for (guint high = arrivals->len; high - low > 1;) {
		const guint middle = low + (high - low) / 2;
		*(g_array_index(arrivals, Arrival, middle).moment <= moment ? &low : &high) = middle;
	}
	return low;
}

static TwTime newest_at(const TwHorizon *horizon, TwDeadline moment)
{
	return g_array_index(horizon->arrivals, Arrival, arrival_at(horizon->arrivals, moment)).newest;
}

void tw_horizon_begin(TwHorizon *horizon, TwDeadline now, TwTime newest)
{
	GArray *arrivals = horizon->arrivals;
	if (arrivals->len == 0 || newest != newest_at(horizon, now))
		g_array_append_vals(arrivals, &(Arrival){ now, newest }, 1);
	g_array_remove_range(arrivals, 0, arrival_at(arrivals, now - LONGEST_PATIENCE_US));
	horizon->round++;
	horizon->now = now;
	horizon->lowest = newest;
	horizon->laggard = NULL;
}

/* Streams that share a name are numbered, or each would seem to be the other moving on. */
static Voucher *find_voucher(TwHorizon *horizon, const char *stream, TwDeadline last_sign, gpointer *name)
{
	gpointer found = NULL;
	if (!g_hash_table_lookup_extended(horizon->vouchers, stream, name, &found)) {
		*name = g_strdup(stream);
		found = g_memdup2(&(Voucher){ .last_sign = last_sign }, sizeof(Voucher));
		g_hash_table_insert(horizon->vouchers, *name, found);
	}
	Voucher *voucher = found;
	if (voucher->round != horizon->round) {
		voucher->hearings = 1;
		return voucher;
	}
	g_autofree char *numbered = g_strdup_printf("%s (%u)", stream, ++voucher->hearings);
	return find_voucher(horizon, numbered, last_sign, name);
}

void tw_horizon_hear(TwHorizon *horizon, const TwVouching *vouching)
{
	gpointer name = NULL;
	Voucher *voucher = find_voucher(horizon, vouching->stream, vouching->last_sign, &name);
	if (voucher->round != 0 && vouching->until != voucher->until)
		voucher->last_sign = vouching->last_sign;
	voucher->until = vouching->until;
	voucher->round = horizon->round;

	const bool is_endless = vouching->patience == TW_TIME_MAX;
	const GTimeSpan patience = MIN(vouching->patience / 1000, LONGEST_PATIENCE_US);
	TwTime allowed = vouching->until;
	if (!is_endless && horizon->now - voucher->last_sign >= patience)
		allowed = MAX(allowed, newest_at(horizon, horizon->now - patience));
	if (allowed >= horizon->lowest)
		return;
	horizon->lowest = allowed;
	/* A stream in good health answers within half its patience. */
	const GTimeSpan noticeable = is_endless ? NOTICEABLE_US : MAX(patience * 3 / 4, NOTICEABLE_US);
	const bool is_noticed = allowed < newest_at(horizon, horizon->now - noticeable) &&
	                        g_array_index(horizon->arrivals, Arrival, 0).moment <= horizon->now - noticeable;
	horizon->laggard = is_noticed ? name : NULL;
}

static gboolean was_not_heard(G_GNUC_UNUSED gpointer name, gpointer voucher, gpointer horizon)
{
	return ((const Voucher *)voucher)->round != ((const TwHorizon *)horizon)->round;
}

TwTime tw_horizon_settle(TwHorizon *horizon)
{
	g_hash_table_foreach_remove(horizon->vouchers, was_not_heard, horizon);
	horizon->time = MAX(horizon->time, horizon->lowest);
	if (horizon->time >= newest_at(horizon, horizon->now))
		horizon->laggard = NULL;
	return horizon->time;
}

const char *tw_horizon_laggard(const TwHorizon *horizon)
{
	return horizon->laggard;
}
