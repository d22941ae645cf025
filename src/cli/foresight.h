/* Finding mistakes in the arguments before a source is followed, since its events may not come again. */
#pragma once

#include "cli/subcommand.h"

/* Fails on those that show with no trace. */
bool foresee_mistakes(Invocation *invocation, GError **error);
/* Whether a shared option has a time such as "+2s" or "14:02", which means nothing until there is an event.
 */
bool foresee_relative_times(const Options *options);
