/* The table of all views. */
#pragma once

#include "ui/view.h"

/* Ends with NULL. */
extern const ViewType *const all_views[];
