/* The timeline's commands. */
#pragma once

#include "views/timeline/model.h"

extern const Command timeline_commands[];

/* These wait, if they must, until the states are built far enough. */
bool timeline_select_state(Timeline *timeline, GError **error);
bool timeline_zoom_to_state(Timeline *timeline, GError **error);
void timeline_reveal_state(View *view, const char *key);

/* As ViewType's `await_state`. */
bool timeline_await_state(View *view);
