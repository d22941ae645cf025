/* Finding the next event of a type. */
#pragma once

#include "ui/browser.h"

/* Goes round at the end. It may start a wait. `name` is that of one of the traceset's types, and is borrowed.
 */
bool jump_to_next_event(Browser *browser, const char *name, GError **error);
