/* What the slowest view tells the why view. */
#pragma once

#include "tracewalk/spans.h"
#include "ui/browser.h"

/* If the table of spans has the focus, goes to its current span, or to the longest of its current kind. */
void slowest_visit_current(Browser *browser);
/* The span that was last gone to, if it is still what is selected; else NULL. */
const TwSpan *slowest_selected_span(Browser *browser);
