/* The timeline's commands. */
#pragma once

#include "views/timeline/model.h"

extern const Command timeline_commands[];

/* Folds or unfolds the current entry; or, if it cannot be folded, folds what it is in. */
bool timeline_toggle_fold(Timeline *timeline, GError **error);
