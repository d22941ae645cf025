/* Laying the rows out as one list, by the user's pins and folds. */
#pragma once

#include "views/timeline/model.h"

/* Makes `entries` anew, and sets `current` to what was chosen or else to what has taken its place. */
void entries_make(Timeline *timeline);
/* The index after the last row that the heading of the row at `first` stands for. */
size_t entries_group_end(const TwRows *rows, size_t first);
size_t entries_family_end(const TwRows *rows, size_t first);
/* False if the row is hidden. */
bool entries_show_row(const Timeline *timeline, const TwRow *row);
/* Whether what has that address is folded. */
bool entries_are_folded(const Timeline *timeline, const char *address);
/* Takes effect at the next timeline_rearrange(). */
void entries_set_folded(Timeline *timeline, const char *address, bool is_folded);
