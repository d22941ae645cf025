/*
 * A catalogue is varints and texts: the number of atoms and of keys, each atom's bytes, then for each key how
 * far back its parent is, its name, its flags, and the roots of its history.
 */
#include "state/catalogue.h"

#include "base/bytes.h"
#include "base/job.h"

#define ITEMS_PER_STEP 2048
#define MOST_NUMBERS 12

typedef enum {
	IS_SUMMARISED = 1 << 0,
	HAS_VALUES = 1 << 1,
	HAS_SPINE = 1 << 2,
} KeyFlags;

typedef struct {
	TwJob job;
	TwStates *states;
	size_t parked;
	size_t atoms_listed;
	size_t keys_listed;
	uint64_t start; /* Of the catalogue. */
	bool has_started;
} Saving;

typedef struct {
	TwJob job;
	TwStates *states;
	GBytes *catalogue;
	TwByteReader reader;
	uint64_t atoms_left;
	uint64_t key_count;
} Loading;

static void put_number(TwSpill *spill, uint64_t number)
{
	uint8_t coded[TW_VARINT_MAX];
	tw_spill_append(spill, coded, (size_t)(tw_varint_put(coded, number) - coded));
}

/* A NUL must follow the text, and is kept, so that loading can use it where it lies. */
static void put_text(TwSpill *spill, TwBytes text)
{
	put_number(spill, text.length);
	tw_spill_append(spill, (const uint8_t *)text.data, text.length + 1);
}

static TwBytes get_text(TwByteReader *reader)
{
	const uint64_t length = tw_varint_get(reader);
	if (length >= tw_reader_left(reader) || reader->next[length] != '\0')
		return (TwBytes){ "", 0 };
	const TwBytes text = { (const char *)reader->next, length };
	reader->next += length + 1;
	return text;
}

static void put_history(TwSpill *spill, const TwHistory *history)
{
	uint8_t coded[MOST_NUMBERS * TW_VARINT_MAX];
	const bool has_values = history->since != TW_TIME_MIN;
	uint8_t *next =
		tw_varint_put(coded, (history->is_summarised ? IS_SUMMARISED : 0) | (has_values ? HAS_VALUES : 0) |
	                             (history->has_spine ? HAS_SPINE : 0));
	if (has_values) {
		next = tw_varint_put(next, (uint64_t)tw_history_first(history));
		next = tw_varint_put(next, tw_span_between(tw_history_first(history), history->since));
		next = tw_atom_put(next, tw_history_current(history));
		next = tw_varint_put(next, history->open_intervals);
		next = tw_varint_put(next, tw_strand_last_piece(history->open_leaf));
	}
	if (history->has_spine) {
		next = tw_varint_put(next, tw_strand_last_piece(history->spine->branches));
		next = tw_varint_put(next, history->spine->leaves);
		next = tw_varint_put(next, tw_span_between(tw_history_first(history), history->spine->end));
	}
	tw_spill_append(spill, coded, (size_t)(next - coded));
}

static TwHistory get_history(TwStrandPool *pool, TwByteReader *reader)
{
	const uint64_t flags = tw_varint_get(reader);
	TwHistory history;
	tw_history_init(&history, flags & IS_SUMMARISED);
	if (flags & HAS_VALUES) {
		history.begin = (TwTime)tw_varint_get(reader);
		history.since = tw_span_end(history.begin, tw_varint_get(reader));
		const TwAtom current = tw_atom_get(reader);
		history.current_bits = current.bits;
		history.current_kind = current.kind & TW_ATOM_KIND_MASK;
		history.open_intervals = (uint8_t)tw_varint_get(reader);
		history.open_leaf = tw_strand_parked_at(tw_varint_get(reader));
	}
	if (flags & HAS_SPINE) {
		const TwTime first = history.begin;
		history.has_spine = true;
		history.spine = tw_arena_new(&pool->spines, TwSpine, 1);
		history.spine->first = first;
		history.spine->branches = tw_strand_parked_at(tw_varint_get(reader));
		history.spine->leaves = (uint32_t)tw_varint_get(reader);
		history.spine->end = tw_span_end(first, tw_varint_get(reader));
	}
	return history;
}

static void put_key(TwStates *states, size_t index)
{
	const TwKey *key = tw_states_key_locked(states, index);
	put_number(states->pool.spill, key->parent ? index - tw_states_index_locked(states, key->parent) : 0);
	put_text(states->pool.spill, tw_bytes_of(key->name));
	put_history(states->pool.spill, &key->history);
}

static void load_key(TwStates *states, TwByteReader *reader)
{
	const uint64_t back = tw_varint_get(reader);
	const TwKey *parent =
		back > 0 && back <= states->key_count ? tw_states_key_locked(states, states->key_count - back) : NULL;
	TwKey *key = tw_states_append_key_locked(states, parent, get_text(reader).data, TW_KEY_PLAIN);
	key->history = get_history(&states->pool, reader);
}

/* Returns false once the spill is sealed. */
static bool save_next(Saving *saving)
{
	TwStates *states = saving->states;
	TwSpill *spill = states->pool.spill;
	if (saving->parked < states->key_count) {
		tw_history_park(&states->pool, &tw_states_key_locked(states, saving->parked++)->history);
	} else if (!saving->has_started) {
		saving->has_started = true;
		/* Every tail is parked by now. */
		tw_tails_clear(&states->pool.tails);
		saving->start = tw_spill_size(spill);
		put_number(spill, tw_atom_table_count(states->atoms));
		put_number(spill, states->key_count);
	} else if (saving->atoms_listed < tw_atom_table_count(states->atoms)) {
		put_text(spill,
		         tw_states_atom_value(states, (TwAtom){ saving->atoms_listed++, TW_VALUE_BLOB }).bytes);
	} else if (saving->keys_listed < states->key_count) {
		put_key(states, saving->keys_listed++);
	} else {
		tw_spill_seal(spill, saving->start);
		return false;
	}
	return true;
}

static bool advance_saving(TwJob *job)
{
	Saving *saving = (Saving *)job;
	TwStates *states = saving->states;
	bool goes_on = !states->pool.spill->is_full;
	g_mutex_lock(states->lock);
	for (int i = 0; goes_on && i < ITEMS_PER_STEP; i++)
		goes_on = save_next(saving);
	g_mutex_unlock(states->lock);
	tw_states_commit(states, states->built_until);
	return goes_on;
}

TwJob *tw_states_save(TwStates *states)
{
	static const TwJobOps ops = { advance_saving, tw_job_free_plain };
	Saving *saving = g_new0(Saving, 1);
	saving->job.ops = &ops;
	saving->states = states;
	return &saving->job;
}

static bool advance_loading(TwJob *job)
{
	Loading *loading = (Loading *)job;
	TwStates *states = loading->states;
	const size_t first = states->key_count;
	g_mutex_lock(states->lock);
	for (int i = 0; i < ITEMS_PER_STEP && states->key_count < loading->key_count; i++) {
		if (loading->atoms_left > 0) {
			loading->atoms_left--;
			const TwValue value = { .kind = TW_VALUE_BLOB, .bytes = get_text(&loading->reader) };
			tw_atom_table_add(states->atoms, &value);
		} else {
			load_key(states, &loading->reader);
		}
	}
	tw_states_enter_keys_locked(states, first);
	g_mutex_unlock(states->lock);
	job->progress = (double)states->key_count / (double)(loading->key_count + 1);
	return states->key_count < loading->key_count;
}

static void free_loading(TwJob *job)
{
	g_bytes_unref(((Loading *)job)->catalogue);
	g_free(job);
}

TwJob *tw_states_load(TwStates *states, GBytes *catalogue)
{
	static const TwJobOps ops = { advance_loading, free_loading };
	Loading *loading = g_new0(Loading, 1);
	loading->job.ops = &ops;
	loading->states = states;
	loading->catalogue = g_bytes_ref(catalogue);
	size_t length = 0;
	const uint8_t *bytes = g_bytes_get_data(catalogue, &length);
	loading->reader = (TwByteReader){ bytes, bytes + length };
	loading->atoms_left = tw_varint_get(&loading->reader);
	loading->key_count = tw_varint_get(&loading->reader);
	tw_states_reserve(states, loading->key_count);
	return &loading->job;
}

static TwKey *namesake_in(const TwStates *states, const TwKey *key)
{
	const TwKey *parent = key->parent ? namesake_in(states, key->parent) : NULL;
	return parent || !key->parent ? tw_states_child_locked(states, parent, key->name) : NULL;
}

void tw_states_take_histories(TwStates *states, TwStates *donor)
{
	for (size_t i = 0; i < states->key_count; i++) {
		TwKey *key = tw_states_key_locked(states, i);
		const TwKey *namesake = namesake_in(donor, key);
		tw_history_init(&key->history, key->history.is_summarised);
		if (namesake)
			key->history = namesake->history;
	}
	for (size_t i = 0; i < donor->key_count; i++)
		tw_history_init(&tw_states_key_locked(donor, i)->history, false);
	const TwStrandPool spoilt = states->pool;
	states->pool = donor->pool;
	donor->pool = spoilt;
}
