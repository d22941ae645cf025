/* The views that answer a question with a table. */
#pragma once

#include "ui/view.h"

extern const ViewType types_view, stats_view, slowest_view, why_view;
