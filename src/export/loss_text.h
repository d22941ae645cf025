/* Lost events and packets, as Babeltrace warns of them. */
#pragma once

#include "base/time_format.h"
#include "export/output.h"
#include "tracewalk/event.h"

/* One line, for an entry whose notice is TW_NOTICE_LOST_EVENTS or TW_NOTICE_LOST_PACKETS. */
void tw_text_loss(TwOutput *output, TwTimeFormatter *times, const TwEvent *loss);
