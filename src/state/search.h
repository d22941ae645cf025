/* Searching the tree of keys for some text, in their paths and in their values at one time. */
#pragma once

#include "tracewalk/state.h"

typedef struct TwKeySearch TwKeySearch;

/*
 * Case is ignored. Text with `*`, `?` or `[` is a glob for a whole path or value, and any other is a part of
 * one. A key called "name" stands for its folder.
 */
TwKeySearch *tw_key_search_new(const TwStates *states, const char *text, TwTime time);
void tw_key_search_free(TwKeySearch *search);
/* Looks at up to `count` more keys. Returns the progress, which is 1 only when it has seen them all. */
double tw_key_search_step(TwKeySearch *search, size_t count);

/* What is within a match is not counted as another. */
size_t tw_key_search_count(const TwKeySearch *search);
/* In the order of tw_key_compare(); NULL if there is none. */
const TwKey *tw_key_search_first(const TwKeySearch *search);
/* Whether the key is a match, within one, or a folder on the way to one. */
bool tw_key_search_keeps(const TwKeySearch *search, const TwKey *key);
/* Whether the folder is on the way to a match, or is the only one. */
bool tw_key_search_opens(const TwKeySearch *search, const TwKey *folder);
