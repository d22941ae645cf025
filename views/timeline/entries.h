/* The whole list: the user's graphs and pins, and then the outline of the rows. */
#pragma once

#include "views/timeline/model.h"

/* Follows the choices, and sets `current` to what was chosen or else to what has taken its place. */
void entries_make(Timeline *timeline);
/* The heading of the group that the entry at `index` is in; -1 if there is none. */
int entries_group_heading(const Timeline *timeline, int index);
/* The index after that group's last entry, or after the last pin. */
int entries_group_end(const Timeline *timeline, int index);
