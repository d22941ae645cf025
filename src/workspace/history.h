/* What was typed at a prompt, kept under $XDG_STATE_HOME and shared by all traces. */
#pragma once

#include "tracewalk/api.h"

/* The lines typed at the prompt called `name`, such as "command", oldest first. None if they cannot be read.
 */
GStrv tw_history_load(const char *name);
/* Makes `line` the newest, once. Blank lines are not kept, and the oldest are dropped. */
bool tw_history_add(const char *name, const char *line, GError **error);
