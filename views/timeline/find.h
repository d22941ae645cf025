/* Going to a row: by its name, by its thread, or by a state's key. */
#pragma once

#include "views/timeline/model.h"

/*
 * Goes to the next row, going round, whose id or name is `text`; else to the next that has it in its name. It
 * may wait.
 */
bool timeline_find_row(Timeline *timeline, const char *text, GError **error);
/* As in a Command. */
void timeline_complete_row(const Call *call, GPtrArray *candidates);

/* As in a ViewType. */
bool timeline_offer_thread(View *view, ThreadOffer *thread);
void timeline_reveal_thread(View *view, const ThreadOffer *thread);
void timeline_reveal_state(View *view, const char *key);
