/* A workspace's user states. Each version is loaded once and kept, since a worker may still be reading it. */
#pragma once

#include "tracewalk/user_state.h"

/* Zeroed, it has read nothing. */
typedef struct {
	TwUserStates *user;
	GPtrArray *loaded; /* Of TwStates; the last is of `version`. */
	uint64_t version;
} TwUserSnapshots;

void tw_user_snapshots_clear(TwUserSnapshots *snapshots);
const TwStates *tw_user_snapshots_newest(TwUserSnapshots *snapshots, const TwTraceset *traceset);
/* As tw_user_states_set(), but it is TW_ERROR_NOT_FOUND to unset a key that has no value anywhere. */
bool tw_user_snapshots_set(TwUserSnapshots *snapshots, const TwTraceset *traceset,
                           const TwAssignment *assignment, GError **error);
