/* Drawing the timeline's pane. */
#pragma once

#include "views/timeline/model.h"

void timeline_draw(const Timeline *timeline, const Canvas *canvas);
