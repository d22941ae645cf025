/*
 * States that a user or a program sets, kept under $XDG_DATA_HOME/tracewalk as bookmarks are: they follow a
 * trace that is moved, copied, grows, or is opened with other traces or offsets. Every change is on the disk
 * when its function returns, and programs that share a trace lose none of each other's.
 */
#pragma once

#include "tracewalk/state.h"

G_BEGIN_DECLS

typedef struct TwUserStates TwUserStates;

/* Gives a key a value over an interval, in place of whatever it had there. */
typedef struct {
	/* The trace that the key belongs to, or NULL for the traceset. A key "traces/NAME/..." names its own. */
	const TwTrace *trace;
	const char *key; /* Words between slashes, with none of `*?[\`. */
	/* In the traceset's time. Either end may be infinite. TW_VALUE_NONE unsets the key there. */
	TwInterval interval;
} TwAssignment;

/* The traceset must outlive them. A file that cannot be used gives a warning, not a failure. */
TW_API TwUserStates *tw_user_states_open(const TwTraceset *traceset);
/* There is nothing left to save. States that it loaded outlive it. */
TW_API void tw_user_states_free(TwUserStates *user);
/* Catches up with other programs and with the traceset's offsets. Cheap. */
TW_API void tw_user_states_refresh(TwUserStates *user);
/* Changes whenever tw_user_states_load() may give something new. */
TW_API uint64_t tw_user_states_version(const TwUserStates *user);
/* The next thing that the user must be told, such as where a damaged file was put; NULL if there is none. */
TW_API char *tw_user_states_take_warning(TwUserStates *user);

/*
 * Makes the assignments in order. If one is at fault (a bad key, an interval that holds no time, a string
 * with a NUL in it) it makes none, and fails with TW_ERROR_USAGE. Each call writes the files, so make many at
 * once.
 */
TW_API bool tw_user_states_set(TwUserStates *user, const TwAssignment *assignments, size_t count,
                               GError **error);
/*
 * The values as of the last refresh or change, for the caller to read and free. The traceset's keys are at
 * the top, and a trace's under "traces/NAME/". They are apart from the states that tw_states_build() fills.
 */
TW_API TwStates *tw_user_states_load(const TwUserStates *user);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwUserStates, tw_user_states_free)

G_END_DECLS
