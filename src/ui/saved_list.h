/* Keeping a list of strings in one setting of a position. */
#pragma once

#include "workspace/position.h"

/* `items` holds strings of any bytes. An empty list unsets the setting. */
void position_set_list(TwPosition *position, const char *name, const GPtrArray *items);
/* Empty if it is unset. */
GStrv position_list(const TwPosition *position, const char *name);
