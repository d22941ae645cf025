/* Commands that need states or rows that are not there yet wait for them. */
#pragma once

#include "views/timeline/model.h"

/* Returns false to be tried again. `is_final` says that nothing more will be known. */
typedef bool Attempt(Timeline *timeline, const char *argument, bool is_final);

/* Brings the timeline onto the screen. It fails if the timeline can never have a row. */
bool timeline_show(Timeline *timeline, GError **error);
/* The same, and then makes the attempt until it succeeds or is final. */
bool timeline_attempt(Timeline *timeline, Attempt *attempt, const char *argument, GError **error);
/* After a change of which rows are listed, or of their order: later keys wait for the new list. */
void timeline_await_rows(Timeline *timeline);
