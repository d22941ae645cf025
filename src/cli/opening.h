/* From the options to an open workspace. */
#pragma once

#include "cli/options.h"

bool opening_has_relays(const Options *options);

/* How to open traces, without the progress. */
TwOpenOptions *opening_options(const Options *options, GError **error);
TwWorkspace *opening_workspace(const Options *options, Report *report, GError **error);
/* The same, with the logs that lie beside the traces and overlap them. It adds those to the options' paths.
 */
TwWorkspace *opening_workspace_with_logs(Options *options, Report *report, GError **error);
