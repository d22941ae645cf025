/*
 * The store, and writing to it. One thread writes. Its changes queue up and are committed in batches, so
 * that it seldom holds the lock that readers take, and never while it waits for the trace or the disk.
 */
#pragma once

#include "state/history.h"
#include "tracewalk/state.h"

#define TW_HOSTS_FOLDER "hosts"
#define TW_TRACES_FOLDER "traces"
#define TW_QUEUED_CHANGES 32768
#define TW_QUEUE_PREFETCH 64
#define TW_KEYS_PER_BLOCK 1024
#define TW_CACHE_LINE 64

/* A node in the tree of keys. One that is only a folder never has a value. */
struct TwKey {
	const TwKey *parent; /* NULL at the top. */
	const char *name;
	TwHistory history;
};

typedef enum {
	TW_KEY_PLAIN,
	/* For keys that a timeline draws. Summaries make that fast at any zoom, for half a byte a change. */
	TW_KEY_SUMMARISED,
} TwKeyUse;

/* Packed, since each goes from one processor's cache to another's. */
typedef struct __attribute__((packed)) {
	TwKey *key;
	TwTime time;
	uint64_t bits;
	uint8_t kind;
} TwChange;

/* How states stand to a live traceset. */
typedef enum {
	TW_STATES_BEHIND,
	TW_STATES_FOLLOWING, /* They have reached the horizon, and a job keeps them close to it. */
	TW_STATES_HALTED,    /* They reached the horizon, and go no further. */
} TwStatesPace;

typedef struct TwCommitter TwCommitter;

/* Whoever saved or loaded the states, and so can make them again. */
typedef struct TwStatesKeeper TwStatesKeeper;
struct TwStatesKeeper {
	/* Called with the lock held once the spill proves damaged. False if it cannot replace the histories. */
	bool (*repair)(TwStatesKeeper *keeper);
	void (*free)(TwStatesKeeper *keeper);
};

struct TwStates {
	GMutex *lock; /* Held to read the members down to `built_until`, and by the writer to change them. */
	GPtrArray *key_blocks;
	TwArena key_memory;
	size_t key_count;
	size_t host_count;
	uint32_t *slots; /* A hash table by parent and name. */
	unsigned slot_bits;
	GStringChunk *key_names;
	TwAtomTable *atoms;
	TwStrandPool pool;
	TwStatesKeeper *keeper; /* Owned; or NULL. */
	_Atomic TwTime built_until;
	_Atomic TwStatesPace pace;
	atomic_bool is_misled;         /* What came later shows them to be wrong. */
	_Atomic TwDeadline next_build; /* Building them again before this would take too much of the time. */

	size_t tail_budget;
	size_t next_to_park;
	double parkings_owed;

	/* The rest is the writer's alone, and kept apart from what a committer changes. */
	char gap[TW_CACHE_LINE];
	TwCommitter *committer; /* Or NULL. */
	TwTime promised_until;
	size_t queued;
	TwChange *queue;
};

/* Keeps about `tail_budget` bytes of open leaves and nodes in memory, and the rest in one of `folders`. */
TwStates *tw_states_new_in(const char *const *folders, size_t tail_budget);

/* The key `name` in `parent`, which is made if it is new. A slash in a name reads as a folder's in a glob. */
TwKey *tw_states_add_key(TwStates *states, const TwKey *parent, const char *name, TwKeyUse use);
/* The folder of a host's keys. */
const TwKey *tw_states_add_host(TwStates *states, const char *name);
/* The first strings given take the fewest bytes in histories. */
TwAtom tw_states_atom(TwStates *states, const TwValue *value);
/* For the writer, which needs no lock. */
TwValue tw_states_atom_value(const TwStates *states, TwAtom atom);
/* Shows readers the changes so far, and promises that no more will come before `built_until`. */
void tw_states_commit(TwStates *states, TwTime built_until);
/* The same, but with a committer (state/commit.h) they show a little later, and the writer goes on at once.
 */
void tw_states_commit_soon(TwStates *states, TwTime built_until);

/* Makes room for `count` keys in all, which saves time when it is known. */
void tw_states_reserve(TwStates *states, size_t count);

/* For many keys that are known to be new. They are found by name only after tw_states_enter_keys_locked(). */
TwKey *tw_states_append_key_locked(TwStates *states, const TwKey *parent, const char *name, TwKeyUse use);
/* For the keys from the index `first` on, for which room was reserved. */
void tw_states_enter_keys_locked(TwStates *states, size_t first);

/* These need the lock, except in the writer. */
size_t tw_states_index_locked(const TwStates *states, const TwKey *key);
/* Call it after reading a history. If that met damage, it has the states made again: then read again. */
bool tw_states_repair_locked(const TwStates *states);
TwKey *tw_states_child_locked(const TwStates *states, const TwKey *parent, const char *name);

static inline TwKey *tw_states_key_locked(const TwStates *states, size_t index)
{
	TwKey *block = g_ptr_array_index(states->key_blocks, index / TW_KEYS_PER_BLOCK);
	return &block[index % TW_KEYS_PER_BLOCK];
}

/* Each key's changes must come in order of time. */
static inline void tw_states_set(TwStates *states, TwKey *key, TwTime time, TwAtom value)
{
	if (G_UNLIKELY(states->queued == TW_QUEUED_CHANGES))
		tw_states_commit_soon(states, states->promised_until);
	__builtin_prefetch(&states->queue[(states->queued + TW_QUEUE_PREFETCH) % TW_QUEUED_CHANGES], 1);
	states->queue[states->queued++] = (TwChange){ key, time, value.bits, (uint8_t)value.kind };
}
