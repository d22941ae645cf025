/*
 * States for a window that the history has not reached yet. They are replayed on a worker from a little
 * before the window, knowing nothing of what came earlier: each is what the history will say, or is unknown
 * or missing. Use it only from the thread that made it.
 */
#pragma once

#include "base/worker.h"
#include "tracewalk/state.h"

typedef struct TwProvisional TwProvisional;

/* The states to draw a window from. */
typedef struct {
	const TwStates *states;
	/*
	 * Where they hold, from `begin` up to but not at `end`; draw nothing from them outside it. For the
	 * history it is TW_TIME_MIN to tw_states_built_until(). Provisional states may cover only part of the
	 * window.
	 */
	TwRange range;
	bool is_provisional;
	/* Changes whenever `states` does. Keys of the former states are then void: find them again by path. */
	uint64_t generation;
} TwWindowStates;

/*
 * `history` is borrowed, so free this before an offset changes. The listener hears when
 * tw_provisional_follow() has something new to give. It costs nothing until a replay is needed.
 */
TwProvisional *tw_provisional_new(const TwTraceset *traceset, const TwStates *history, TwListener *listener);
void tw_provisional_free(TwProvisional *provisional);

/*
 * Call it before each frame; it never waits. It gives the history or the latest replay, whichever covers
 * more of the window, and starts another replay if neither serves the cursor. Provisional states do not
 * change once given, and last until the second call that gives others, so rows can be carried over.
 */
TwWindowStates tw_provisional_follow(TwProvisional *provisional, TwRange window, TwTime cursor);
/* True until tw_provisional_follow() has taken in the replay that is being made, if any. */
bool tw_provisional_is_busy(const TwProvisional *provisional);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwProvisional, tw_provisional_free)
