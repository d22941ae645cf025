/* Going between a thread and its row. */
#pragma once

#include "ui/view.h"

bool timeline_offer_thread(View *view, ThreadOffer *thread);
void timeline_reveal_thread(View *view, const ThreadOffer *thread);
