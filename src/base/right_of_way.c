#include "base/right_of_way.h"

enum {
	LONGEST_CLAIM_US = 50000
};

static struct {
	GMutex lock;
	GCond released;
	_Atomic int64_t claimed_until; /* 0 if it is not claimed. */
} way;

static _Thread_local bool is_claimant;
static _Thread_local const atomic_bool *excuse; /* Or NULL. */

void tw_way_claim(void)
{
	if (!is_claimant)
		way.claimed_until = g_get_monotonic_time() + LONGEST_CLAIM_US;
	is_claimant = true;
}

void tw_way_release(void)
{
	if (!is_claimant)
		return;
	is_claimant = false;
	g_mutex_lock(&way.lock);
	way.claimed_until = 0;
	g_mutex_unlock(&way.lock);
	g_cond_broadcast(&way.released);
}

void tw_give_way_until(const atomic_bool *is_cancelled)
{
	excuse = is_cancelled;
}

void tw_way_notify(void)
{
	if (way.claimed_until == 0)
		return;
	g_mutex_lock(&way.lock);
	g_cond_broadcast(&way.released);
	g_mutex_unlock(&way.lock);
}

void tw_give_way(void)
{
	const int64_t until = way.claimed_until;
	if (G_LIKELY(until == 0) || is_claimant || g_get_monotonic_time() >= until)
		return;
	/* Only for this claim, so that a flood of keys cannot stop the work altogether. */
	g_mutex_lock(&way.lock);
	while (way.claimed_until == until && !(excuse && *excuse) &&
	       g_cond_wait_until(&way.released, &way.lock, until))
		continue;
	g_mutex_unlock(&way.lock);
}
