/*
 * The keys of some states as the rows of a foldable tree. It holds only the rows, not a copy of the tree, and
 * takes in new keys as they are made.
 */
#pragma once

#include "state/query.h"
#include "state/search.h"

typedef struct {
	const TwStates *states;
	GPtrArray *rows;     /* Of const TwKey, in the order of tw_key_compare(). */
	GHashTable *folders; /* The keys that have others in them. */
	GHashTable *toggled; /* The folders that are not as they start. */
	bool starts_open;
	bool hides_host; /* There is only one, so "hosts/NAME" has no rows. */
	size_t keys_seen;
	GArray *threads;     /* Their folders and lifetimes, once the states are complete; or NULL. */
	GHashTable *absent;  /* The folders of those that do not exist at the cursor. They have no rows. */
	TwKeySearch *search; /* Finished; or NULL. */
} KeyTree;

KeyTree *key_tree_new(const TwStates *states, bool starts_open);
void key_tree_free(KeyTree *tree);
void key_tree_update(KeyTree *tree);
/* Leaves out the threads that do not exist at `time`, but for that of `kept`. The states must be complete. */
void key_tree_hide_absent(KeyTree *tree, TwTime time, const TwKey *kept);
/* Takes over `search`, and shows only what it found. NULL shows everything again. */
void key_tree_narrow(KeyTree *tree, TwKeySearch *search);

bool key_tree_is_folder(const KeyTree *tree, const TwKey *key);
bool key_tree_is_open(const KeyTree *tree, const TwKey *folder);
void key_tree_set_open(KeyTree *tree, const TwKey *folder, bool is_open);
/* Opens the folders above the key, and ends a search that hides it. */
void key_tree_reveal(KeyTree *tree, const TwKey *key);

/* The key's row or, if it has none, the last row before where it would be; else 0. */
int key_tree_row_of(const KeyTree *tree, const TwKey *key);
/* NULL for a row at the top. */
const TwKey *key_tree_parent(const KeyTree *tree, const TwKey *key);
