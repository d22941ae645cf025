/* The formats that the program has registered, as the variants of one that has no name. */
#pragma once

#include "trace/format.h"

extern const TwFormat custom_formats;

bool custom_format_is_registered(const char *name);
