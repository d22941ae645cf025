/* What stands above the rows: times, bookmarks, losses and the selected range. */
#pragma once

#include "views/timeline/model.h"

void ruler_draw(const Timeline *timeline, const Canvas *canvas, const Layout *layout);
