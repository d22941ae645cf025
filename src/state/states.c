/* Making keys and atoms, and finding keys by name. */
#include "state/states.h"

#include <string.h>

#include "base/paths.h"

#define TAIL_BUDGET ((size_t)8 * 1024 * 1024)
#define KEYS_AT_ONCE 32
#define FEWEST_SLOT_BITS 6
#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

TwStates *tw_states_new_in(const char *const *folders, size_t tail_budget)
{
	TwStates *states = g_new0(TwStates, 1);
	states->lock = g_new(GMutex, 1);
	g_mutex_init(states->lock);
	states->key_blocks = g_ptr_array_new();
	states->slot_bits = FEWEST_SLOT_BITS;
	states->slots = g_new0(uint32_t, (size_t)1 << FEWEST_SLOT_BITS);
	states->key_names = g_string_chunk_new(4096);
	states->atoms = tw_atom_table_new();
	states->pool.spill = tw_spill_new(folders);
	states->built_until = states->promised_until = TW_TIME_MIN;
	states->queue = g_new(TwChange, TW_QUEUED_CHANGES);
	states->tail_budget = tail_budget;
	return states;
}

TwStates *tw_states_new(void)
{
	/* The cache comes first because the temporary folder is often kept in memory. */
	g_autofree char *cache = tw_user_path(TW_HOME_CACHE, NULL);
	return tw_states_new_in((const char *const[]){ cache, g_get_tmp_dir(), NULL }, TAIL_BUDGET);
}

void tw_states_free(TwStates *states)
{
	if (!states)
		return;
	tw_strand_pool_clear(&states->pool);
	if (states->keeper)
		states->keeper->free(states->keeper);
	tw_atom_table_free(states->atoms);
	g_string_chunk_free(states->key_names);
	g_free(states->slots);
	g_free(states->queue);
	g_ptr_array_unref(states->key_blocks);
	tw_arena_clear(&states->key_memory);
	g_mutex_clear(states->lock);
	g_free(states->lock);
	g_free(states);
}

static uint64_t hash_of(const TwKey *parent, const char *name)
{
	uint64_t hash = (uintptr_t)parent * GOLDEN_RATIO;
	for (; *name; name++)
		hash = (hash ^ hash >> 32 ^ (uint8_t)*name) * GOLDEN_RATIO;
	return hash;
}

/*
 * The low `slot_bits` of a slot are a key's index plus one. The rest are bits of its hash, so that a search
 * seldom looks at a wrong key.
 */
static uint32_t slot_mask(const TwStates *states)
{
	return (uint32_t)((UINT64_C(1) << states->slot_bits) - 1);
}

static uint32_t first_slot(const TwStates *states, uint64_t hash)
{
	return (uint32_t)(hash >> (64 - states->slot_bits));
}

/* The key's index plus one; 0 if there is none. */
static uint32_t number_of(const TwStates *states, const TwKey *parent, const char *name)
{
	const uint64_t hash = hash_of(parent, name);
	const uint32_t mask = slot_mask(states);
	for (uint32_t slot = first_slot(states, hash); states->slots[slot]; slot = (slot + 1) & mask) {
		if ((states->slots[slot] ^ (uint32_t)hash) & ~mask)
			continue;
		const TwKey *key = tw_states_key_locked(states, (states->slots[slot] & mask) - 1);
		if (key->parent == parent && strcmp(key->name, name) == 0)
			return states->slots[slot] & mask;
	}
	return 0;
}

TwKey *tw_states_child_locked(const TwStates *states, const TwKey *parent, const char *name)
{
	const uint32_t number = number_of(states, parent, name);
	return number ? tw_states_key_locked(states, number - 1) : NULL;
}

size_t tw_states_index_locked(const TwStates *states, const TwKey *key)
{
	return number_of(states, key->parent, key->name) - 1;
}

/* Several at a time, so that their slots are fetched from memory together. */
void tw_states_enter_keys_locked(TwStates *states, size_t first)
{
	const uint32_t mask = slot_mask(states);
	for (; first < states->key_count; first += KEYS_AT_ONCE) {
		uint64_t hashes[KEYS_AT_ONCE];
		const size_t count = MIN(states->key_count - first, KEYS_AT_ONCE);
		for (size_t i = 0; i < count; i++) {
			const TwKey *key = tw_states_key_locked(states, first + i);
			hashes[i] = hash_of(key->parent, key->name);
			__builtin_prefetch(&states->slots[first_slot(states, hashes[i])]);
		}
		for (size_t i = 0; i < count; i++) {
			uint32_t slot = first_slot(states, hashes[i]);
			while (states->slots[slot])
				slot = (slot + 1) & mask;
			states->slots[slot] = ((uint32_t)hashes[i] & ~mask) | (uint32_t)(first + i + 1);
		}
	}
}

/* At least a fifth of the slots stay empty. */
void tw_states_reserve(TwStates *states, size_t count)
{
	const size_t needed = count + count / 4;
	if (needed <= slot_mask(states))
		return;
	g_mutex_lock(states->lock);
	g_free(states->slots);
	states->slot_bits = g_bit_storage(needed);
	states->slots = g_new0(uint32_t, (size_t)slot_mask(states) + 1);
	tw_states_enter_keys_locked(states, 0);
	g_mutex_unlock(states->lock);
}

bool tw_states_repair_locked(const TwStates *states)
{
	return G_UNLIKELY(states->pool.spill->is_damaged) && states->keeper &&
	       states->keeper->repair(states->keeper);
}

static bool is_hosts_folder(const TwKey *key)
{
	return key && !key->parent && strcmp(key->name, TW_HOSTS_FOLDER) == 0;
}

TwKey *tw_states_append_key_locked(TwStates *states, const TwKey *parent, const char *name, TwKeyUse use)
{
	if (states->key_count % TW_KEYS_PER_BLOCK == 0)
		g_ptr_array_add(states->key_blocks, tw_arena_new(&states->key_memory, TwKey, TW_KEYS_PER_BLOCK));
	TwKey *key = tw_states_key_locked(states, states->key_count++);
	key->parent = parent;
	/* Words come again in every folder, and are worth sharing. Ids do not. */
	key->name = g_ascii_isdigit(*name) ? g_string_chunk_insert(states->key_names, name)
	                                   : g_string_chunk_insert_const(states->key_names, name);
	tw_history_init(&key->history, use == TW_KEY_SUMMARISED);
	states->host_count += is_hosts_folder(parent);
	return key;
}

TwKey *tw_states_add_key(TwStates *states, const TwKey *parent, const char *name, TwKeyUse use)
{
	TwKey *key = tw_states_child_locked(states, parent, name);
	if (key)
		return key;
	tw_states_reserve(states, states->key_count + 1);
	g_mutex_lock(states->lock);
	key = tw_states_append_key_locked(states, parent, name, use);
	tw_states_enter_keys_locked(states, states->key_count - 1);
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
