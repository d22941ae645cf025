/* Writing the events of a live traceset as they come. */
#pragma once

#include "cli/subcommand.h"
#include "export/event_writer.h"

/* Until the sources, the range or the limit end, a signal comes, or the output fails. `writer` may be NULL.
 */
bool follow_events(Invocation *invocation, TwEventWriter *writer, GError **error);
