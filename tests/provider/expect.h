/* Building the states of a trace, and comparing them with text. */
#pragma once

#include "tracewalk/state.h"

TwTraceset *open_traceset(const char *path);
TwStates *build_states(const char *path);
/* Fails the test unless exactly one key matches. */
const TwKey *only_key(const TwStates *states, const char *glob);
/* `expected` lists the changes as "TIME:VALUE", with "-" for no value: "10:user 20:-". */
void expect_history(const TwStates *states, const char *glob, const char *expected);
