#include "base/right_of_way.h"

#include <stdatomic.h>

enum {
	LONGEST_CLAIM_US = 50000
};

static struct {
	GMutex lock;
	GCond released;
	_Atomic int64_t claimed_until; /* 0 if it is not claimed. */
} way;

static _Thread_local bool is_claimant;

void tw_way_claim(void)
{
	if (!is_claimant)
		way.claimed_until = g_get_monotonic_time() + LONGEST_CLAIM_US;
	is_claimant = true;
}

bool tw_way_release(void)
{
	if (!is_claimant)
		return false;
	is_claimant = false;
	g_mutex_lock(&way.lock);
	way.claimed_until = 0;
	g_mutex_unlock(&way.lock);
	g_cond_broadcast(&way.released);
	return true;
}

void tw_give_way(void)
{
	const int64_t until = way.claimed_until;
	if (G_LIKELY(until == 0) || is_claimant || g_get_monotonic_time() >= until)
		return;
	/* Only for this claim, so that a flood of keys cannot stop the work altogether. */
	g_mutex_lock(&way.lock);
	while (way.claimed_until == until && g_cond_wait_until(&way.released, &way.lock, until))
		continue;
	g_mutex_unlock(&way.lock);
}
