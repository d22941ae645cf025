/* A row for each state that the user has set. They stand with the pins. */
#pragma once

#include "views/timeline/model.h"

typedef struct {
	TwRowGroup group; /* Of this row alone. */
	const TwKey *key;
} OwnRow;

/* Catches up with the user's states. Returns true if they have changed. */
bool own_rows_update(Timeline *timeline);
void own_rows_release(Timeline *timeline);
bool own_rows_have(const TwRowGroup *group);
/* By its first and last values. */
bool own_rows_is_numeric(const TwStates *states, const TwKey *key);
