/* Several expressions on one line. */
#pragma once

#include <glib.h>

/* The parts between the semicolons that are outside quotes, trimmed. There is at least one. */
GStrv tw_split_expressions(const char *text);
