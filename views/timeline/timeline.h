/* The timeline: a row for each thread, CPU or whatever else a provider offers, showing its states over time.
 */
#pragma once

#include "ui/view.h"

extern const ViewType timeline_view;
