/* The pane's title: which rows it shows, and the state under the cursor. */
#pragma once

#include "ui/view.h"

/* As in a ViewType. */
void timeline_describe(View *view, GString *title, GString *aside);
