/* A stored assignment: a state bookmark whose range leaves out its end, and whose value has a kind. */
#pragma once

#include "tracewalk/state.h"
#include "workspace/bookmark.h"

extern const TwEntryType tw_user_state_entry_type;

/* Fails with TW_ERROR_USAGE. */
bool tw_user_key_check(const char *key, GError **error);
/* 0 if both are of one key, with one owner. */
int tw_user_entry_compare_keys(const TwBookmark *a, const TwBookmark *b);
/* The states that result when each of the entries (TwBookmark) covers those of lower revisions. */
TwStates *tw_user_entries_paint(const GPtrArray *entries);
