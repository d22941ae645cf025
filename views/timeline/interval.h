/* The state under the cursor, and the commands on it. */
#pragma once

#include "views/timeline/model.h"

/* On a line that sums up others, this is the stretch in which none of them changes. */
typedef struct {
	const Line *line;
	const TwKey *key; /* Whose value it is: in a folded stack, the innermost call's. NULL for a heading. */
	TwInterval interval;
	/* Within the traceset and what is known, from its beginning to the moment at which it ends. */
	TwRange range;
	bool has_begin; /* False if provisional states cannot tell. */
	bool has_end;   /* False if the states do not reach it yet. */
} CurrentState;

/* False if there is no line, or its states do not reach the cursor. */
bool timeline_current_state(const Timeline *timeline, CurrentState *state);

/* These wait, if they must, until the states are built far enough. */
bool timeline_go_to_change(Timeline *timeline, bool is_forward, GError **error);
bool timeline_select_state(Timeline *timeline, GError **error);
bool timeline_zoom_to_state(Timeline *timeline, GError **error);

/* As in a ViewType. */
bool timeline_offer_state(View *view, StateOffer *offer);
bool timeline_await_state(View *view);
