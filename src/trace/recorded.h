/* Whether a trace has events of a type, where a tracer tells of one thing in two ways. */
#pragma once

#include "trace/trace.h"

/*
 * Most traces declare only what was switched on. A trace.dat may declare all that the kernel has, so there
 * the start of each stream is looked at: ask only about events that would be frequent.
 */
bool tw_event_type_seems_recorded(const TwEventType *type);
