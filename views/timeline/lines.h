/* Working out all that is needed to draw the few entries that are on the screen. */
#pragma once

#include "views/timeline/model.h"

void lines_make(Timeline *timeline);
void lines_clear(Timeline *timeline);
