/* Making keys, and committing changes to their histories within a budget of memory. */
#include "state/states.h"

#include <string.h>

#define KEYS_PER_BLOCK 1024
#define TAIL_BUDGET ((size_t)12 * 1024 * 1024)
#define PREFETCH_DISTANCE 24
#define FEWEST_SLOT_BITS 6
#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

TwStates *tw_states_new_in(const char *const *folders, size_t tail_budget)
{
	TwStates *states = g_new0(TwStates, 1);
	states->lock = g_new(GMutex, 1);
	g_mutex_init(states->lock);
	states->key_blocks = g_ptr_array_new_with_free_func(g_free);
	states->slot_bits = FEWEST_SLOT_BITS;
	states->slots = g_new0(uint32_t, (size_t)1 << FEWEST_SLOT_BITS);
	states->key_names = g_string_chunk_new(4096);
	states->atoms = tw_atom_table_new();
	states->pool.spill = tw_spill_new(folders);
	states->built_until = TW_TIME_MIN;
	states->tail_budget = tail_budget;
	return states;
}

TwStates *tw_states_new(void)
{
	/* The cache comes first because the temporary folder is often kept in memory. */
	g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "tracewalk", NULL);
	return tw_states_new_in((const char *const[]){ cache, g_get_tmp_dir(), NULL }, TAIL_BUDGET);
}

void tw_states_free(TwStates *states)
{
	if (!states)
		return;
	for (size_t i = 0; i < states->key_count; i++)
		tw_history_clear(&states->pool, &tw_states_key_locked(states, i)->history);
	tw_spill_free(states->pool.spill);
	if (states->keeper)
		states->keeper->free(states->keeper);
	tw_atom_table_free(states->atoms);
	g_string_chunk_free(states->key_names);
	g_free(states->slots);
	g_ptr_array_unref(states->key_blocks);
	g_mutex_clear(states->lock);
	g_free(states->lock);
	g_free(states);
}

TwKey *tw_states_key_locked(const TwStates *states, size_t index)
{
	TwKey *block = g_ptr_array_index(states->key_blocks, index / KEYS_PER_BLOCK);
	return &block[index % KEYS_PER_BLOCK];
}

static size_t first_slot(const TwKey *parent, const char *name, unsigned bits)
{
	uint64_t hash = (uintptr_t)parent * GOLDEN_RATIO;
	for (; *name; name++)
		hash = (hash ^ hash >> 32 ^ (uint8_t)*name) * GOLDEN_RATIO;
	return (size_t)(hash >> (64 - bits));
}

/* The key's slot, or the empty one that it would take. */
static uint32_t *slot_for(const TwStates *states, const TwKey *parent, const char *name)
{
	const size_t mask = ((size_t)1 << states->slot_bits) - 1;
	size_t slot = first_slot(parent, name, states->slot_bits);
	for (; states->slots[slot]; slot = (slot + 1) & mask) {
		const TwKey *key = tw_states_key_locked(states, states->slots[slot] - 1);
		if (key->parent == parent && strcmp(key->name, name) == 0)
			break;
	}
	return &states->slots[slot];
}

TwKey *tw_states_child_locked(const TwStates *states, const TwKey *parent, const char *name)
{
	const uint32_t number = *slot_for(states, parent, name);
	return number ? tw_states_key_locked(states, number - 1) : NULL;
}

size_t tw_states_index_locked(const TwStates *states, const TwKey *key)
{
	return *slot_for(states, key->parent, key->name) - 1;
}

/* At least half of the slots stay empty. */
void tw_states_reserve(TwStates *states, size_t count)
{
	if (2 * count <= (size_t)1 << states->slot_bits)
		return;
	const unsigned bits = g_bit_storage(2 * count - 1);
	const size_t mask = ((size_t)1 << bits) - 1;
	uint32_t *slots = g_new0(uint32_t, mask + 1);
	for (size_t i = 0; i < states->key_count; i++) {
		const TwKey *key = tw_states_key_locked(states, i);
		size_t slot = first_slot(key->parent, key->name, bits);
		while (slots[slot])
			slot = (slot + 1) & mask;
		slots[slot] = (uint32_t)i + 1;
	}
	g_mutex_lock(states->lock);
	g_free(states->slots);
	states->slots = slots;
	states->slot_bits = bits;
	g_mutex_unlock(states->lock);
}

bool tw_states_repair_locked(const TwStates *states)
{
	return G_UNLIKELY(states->pool.spill->is_damaged) && states->keeper && states->keeper->repair(states->keeper);
}

static bool is_hosts_folder(const TwKey *key)
{
	return key && !key->parent && strcmp(key->name, TW_HOSTS_FOLDER) == 0;
}

TwKey *tw_states_add_key(TwStates *states, const TwKey *parent, const char *name, TwKeyUse use)
{
	TwKey *key = tw_states_child_locked(states, parent, name);
	if (key)
		return key;
	tw_states_reserve(states, states->key_count + 1);
	g_mutex_lock(states->lock);
	if (states->key_count % KEYS_PER_BLOCK == 0)
		g_ptr_array_add(states->key_blocks, g_new(TwKey, KEYS_PER_BLOCK));
	key = tw_states_key_locked(states, states->key_count++);
	key->parent = parent;
	/* Words come again in every folder, and are worth sharing. Ids do not. */
	key->name = g_ascii_isdigit(*name) ? g_string_chunk_insert(states->key_names, name)
	                                   : g_string_chunk_insert_const(states->key_names, name);
	tw_history_init(&key->history, use == TW_KEY_SUMMARISED);
	*slot_for(states, parent, name) = (uint32_t)states->key_count;
	states->host_count += is_hosts_folder(parent);
	g_mutex_unlock(states->lock);
	return key;
}

const TwKey *tw_states_add_host(TwStates *states, const char *name)
{
	const TwKey *hosts = tw_states_add_key(states, NULL, TW_HOSTS_FOLDER, TW_KEY_PLAIN);
	return tw_states_add_key(states, hosts, name, TW_KEY_PLAIN);
}

TwAtom tw_states_atom(TwStates *states, const TwValue *value)
{
	TwAtom atom;
	if (tw_atom_table_find(states->atoms, value, &atom))
		return atom;
	g_mutex_lock(states->lock);
	atom = tw_atom_table_add(states->atoms, value);
	g_mutex_unlock(states->lock);
	return atom;
}

TwValue tw_states_atom_value(const TwStates *states, TwAtom atom)
{
	return tw_atom_table_value(states->atoms, atom);
}

/* Going round all keys in turn gives each the longest time to fill its next piece. */
static void keep_within_budget(TwStates *states)
{
	while (states->pool.tail_bytes > states->tail_budget) {
		states->next_to_park = (states->next_to_park + 1) % states->key_count;
		tw_history_park(&states->pool, &tw_states_key_locked(states, states->next_to_park)->history);
	}
}

/* With many keys, each change would miss the processor's cache twice: for its history, then for its leaf. */
static void apply_queue(TwStates *states)
{
	for (size_t i = 0; i < states->queued; i++) {
		const TwChange *change = &states->queue[i];
		if (i + PREFETCH_DISTANCE < states->queued) {
			const TwHistory *later = &change[PREFETCH_DISTANCE].key->history;
			const TwStrand *sooner = &change[PREFETCH_DISTANCE / 2].key->history.open_leaf;
			__builtin_prefetch(&later->first);
			__builtin_prefetch(&later->is_summarised);
			__builtin_prefetch(sooner->tail ? sooner->tail + sooner->tail_length : NULL);
		}
		tw_history_set(&states->pool, &change->key->history, change->time, change->value);
	}
	states->queued = 0;
}

void tw_states_commit(TwStates *states, TwTime built_until)
{
	tw_spill_write(states->pool.spill);
	g_mutex_lock(states->lock);
	tw_spill_release(states->pool.spill);
	apply_queue(states);
	keep_within_budget(states);
	states->built_until = built_until;
	g_mutex_unlock(states->lock);
}
