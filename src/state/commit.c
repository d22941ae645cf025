/* Applying queued changes to the histories, within a budget of memory. */
#include "state/commit.h"

#include "base/right_of_way.h"
#include "base/thread.h"

#define PREFETCH_DISTANCE 64
#define PARKED_AT_ONCE 128
/* The share of the budget that new tails take while parking goes once round the keys. */
#define BUDGET_PER_ROUND 0.9
/* Readers get the lock, and the budget is kept, after this many changes. */
#define CHANGES_AT_ONCE 4096
/* Waking a thread is slow, so batches are large; but a trace with few changes must show progress too. */
#define MOST_POSTPONEMENTS 32

typedef struct {
	TwChange *changes;
	size_t count;
	TwTime built_until;
} Batch;

struct TwCommitter {
	TwStates *states;
	GThread *thread;
	GMutex lock;
	GCond changed;
	Batch batch; /* The thread's while `is_busy`; otherwise its array is spare. */
	bool is_busy;
	bool must_stop;
	unsigned postponements; /* The writer's. */
};

/* Going round all keys in turn gives each the longest time to fill its next piece. */
static void park_next_keys(TwStates *states)
{
	const size_t first = states->next_to_park < states->key_count ? states->next_to_park : 0;
	states->next_to_park = MIN(first + PARKED_AT_ONCE, states->key_count);
	/* Which keys have tails is too random to predict, so they are listed without a branch. */
	TwHistory *chosen[PARKED_AT_ONCE];
	size_t count = 0;
	for (size_t i = first; i < states->next_to_park; i++) {
		TwHistory *history = chosen[count] = &tw_states_key_locked(states, i)->history;
		count += (history->open_leaf.high | (history->has_spine_to_park ? TW_STRAND_HAS_TAIL : 0)) >=
		         TW_STRAND_HAS_TAIL;
	}
	for (size_t i = 0; i < count; i++) {
		if (tw_strand_has_tail(&chosen[i]->open_leaf))
			__builtin_prefetch(tw_strand_tail(&states->pool, &chosen[i]->open_leaf));
		if (chosen[i]->has_spine_to_park || chosen[i]->has_digest) {
			__builtin_prefetch(chosen[i]->spine);
			__builtin_prefetch((const char *)chosen[i]->spine + TW_CACHE_LINE);
		}
	}
	for (size_t i = states->next_to_park; i < MIN(states->next_to_park + PARKED_AT_ONCE, states->key_count);
	     i++)
		__builtin_prefetch(&tw_states_key_locked(states, i)->history.open_leaf);
	for (size_t i = 0; i < count; i++)
		tw_history_park_for_now(&states->pool, chosen[i]);
}

/*
 * A slab comes free only a whole round after it was filled. So parking keeps pace with new tails: if it
 * waited for the budget to run out, the writer and readers would have to wait for that round.
 */
static void keep_within_budget(TwStates *states, uint64_t new_bytes)
{
	const double rounds = (double)new_bytes / (BUDGET_PER_ROUND * (double)states->tail_budget + 1);
	states->parkings_owed += MIN(rounds, 1) * (double)states->key_count;
	while (states->parkings_owed >= PARKED_AT_ONCE) {
		park_next_keys(states);
		states->parkings_owed -= PARKED_AT_ONCE;
	}
	while (states->pool.tails.bytes > states->tail_budget)
		park_next_keys(states);
}

/* With many keys, a change would often have to wait for its history to come from memory. */
static void apply_changes(TwStrandPool *pool, const TwChange *changes, size_t count, size_t in_all)
{
	for (size_t i = 0; i < count; i++) {
		const TwChange *change = &changes[i];
		if (i + PREFETCH_DISTANCE < in_all) {
			__builtin_prefetch(&changes[MIN(i + PREFETCH_DISTANCE + TW_QUEUE_PREFETCH, in_all)]);
			const TwHistory *later = &change[PREFETCH_DISTANCE].key->history;
			__builtin_prefetch(&later->begin);
			__builtin_prefetch(&later->open_intervals);
		}
		tw_history_set(pool, &change->key->history, change->time,
		               (TwAtom){ change->bits, (TwValueKind)change->kind });
	}
}

static void apply(TwStates *states, Batch batch)
{
	do {
		const size_t count = MIN(batch.count, CHANGES_AT_ONCE);
		tw_spill_write(states->pool.spill);
		tw_give_way();
		g_mutex_lock(states->lock);
		tw_spill_release(states->pool.spill);
		const uint64_t cut_before = states->pool.tails.bytes_cut;
		apply_changes(&states->pool, batch.changes, count, batch.count);
		keep_within_budget(states, states->pool.tails.bytes_cut - cut_before);
		g_mutex_unlock(states->lock);
		batch.changes += count;
		batch.count -= count;
	} while (batch.count > 0);
	states->built_until = batch.built_until;
}

static gpointer commit_batches(gpointer data)
{
	TwCommitter *committer = data;
	g_mutex_lock(&committer->lock);
	while (committer->is_busy || !committer->must_stop) {
		if (!committer->is_busy) {
			g_cond_wait(&committer->changed, &committer->lock);
			continue;
		}
		g_mutex_unlock(&committer->lock);
		apply(committer->states, committer->batch);
		g_mutex_lock(&committer->lock);
		committer->is_busy = false;
		g_cond_signal(&committer->changed);
	}
	g_mutex_unlock(&committer->lock);
	return NULL;
}

static void wait_until_idle(TwCommitter *committer)
{
	g_mutex_lock(&committer->lock);
	while (committer->is_busy)
		g_cond_wait(&committer->changed, &committer->lock);
	g_mutex_unlock(&committer->lock);
}

static Batch take_batch(TwStates *states, TwTime built_until)
{
	if (states->committer)
		wait_until_idle(states->committer);
	states->promised_until = MAX(states->promised_until, built_until);
	const Batch batch = { states->queue, states->queued, states->promised_until };
	states->queued = 0;
	return batch;
}

void tw_states_commit(TwStates *states, TwTime built_until)
{
	apply(states, take_batch(states, built_until));
}

void tw_states_commit_soon(TwStates *states, TwTime built_until)
{
	TwCommitter *committer = states->committer;
	if (!committer) {
		tw_states_commit(states, built_until);
		return;
	}
	if (states->queued < TW_QUEUED_CHANGES * 3 / 4 && ++committer->postponements < MOST_POSTPONEMENTS) {
		states->promised_until = built_until;
		return;
	}
	committer->postponements = 0;
	const Batch batch = take_batch(states, built_until);
	g_mutex_lock(&committer->lock);
	states->queue = committer->batch.changes;
	committer->batch = batch;
	committer->is_busy = true;
	g_mutex_unlock(&committer->lock);
	g_cond_signal(&committer->changed);
}

static void free_committer(TwCommitter *committer)
{
	g_cond_clear(&committer->changed);
	g_mutex_clear(&committer->lock);
	g_free(committer->batch.changes);
	g_free(committer);
}

void tw_states_start_committer(TwStates *states)
{
	TwCommitter *committer = g_new0(TwCommitter, 1);
	committer->states = states;
	committer->batch.changes = g_new(TwChange, TW_QUEUED_CHANGES);
	g_mutex_init(&committer->lock);
	g_cond_init(&committer->changed);
	committer->thread = tw_thread_try_start("committer", commit_batches, committer);
	if (committer->thread)
		states->committer = committer;
	else
		free_committer(committer);
}

void tw_states_stop_committer(TwStates *states)
{
	TwCommitter *committer = g_steal_pointer(&states->committer);
	if (!committer)
		return;
	g_mutex_lock(&committer->lock);
	committer->must_stop = true;
	g_cond_signal(&committer->changed);
	g_mutex_unlock(&committer->lock);
	g_thread_join(committer->thread);
	free_committer(committer);
}
