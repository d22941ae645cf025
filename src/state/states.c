/* Making keys, and committing changes to their histories within a budget of memory. */
#include "state/states.h"

#include <string.h>

#define KEYS_PER_BLOCK 1024
#define TAIL_BUDGET ((size_t)12 * 1024 * 1024)
#define PREFETCH_DISTANCE 24

static guint hash_key(gconstpointer data)
{
	const TwKey *key = data;
	return g_str_hash(key->name) + 31 * g_direct_hash(key->parent);
}

static gboolean equal_keys(gconstpointer first, gconstpointer second)
{
	const TwKey *a = first;
	const TwKey *b = second;
	return a->parent == b->parent && strcmp(a->name, b->name) == 0;
}

TwStates *tw_states_new_in(const char *const *folders, size_t tail_budget)
{
	TwStates *states = g_new0(TwStates, 1);
	states->lock = g_new(GMutex, 1);
	g_mutex_init(states->lock);
	states->key_blocks = g_ptr_array_new_with_free_func(g_free);
	states->keys_by_name = g_hash_table_new(hash_key, equal_keys);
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
	tw_atom_table_free(states->atoms);
	g_string_chunk_free(states->key_names);
	g_hash_table_unref(states->keys_by_name);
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

TwKey *tw_states_child_locked(const TwStates *states, const TwKey *parent, const char *name)
{
	const TwKey wanted = { .parent = parent, .name = name };
	return g_hash_table_lookup(states->keys_by_name, &wanted);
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
	g_mutex_lock(states->lock);
	if (states->key_count % KEYS_PER_BLOCK == 0)
		g_ptr_array_add(states->key_blocks, g_new(TwKey, KEYS_PER_BLOCK));
	key = tw_states_key_locked(states, states->key_count++);
	key->parent = parent;
	/* Words come again in every folder, and are worth sharing. Ids do not. */
	key->name = g_ascii_isdigit(*name) ? g_string_chunk_insert(states->key_names, name)
	                                   : g_string_chunk_insert_const(states->key_names, name);
	tw_history_init(&key->history, use == TW_KEY_SUMMARISED);
	g_hash_table_add(states->keys_by_name, key);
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
