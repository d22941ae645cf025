/*
 * The last resort, for each trace that no other provider has rows for. The keys of a host:
 *
 *   lanes/ID/event      An event's name, for the nanosecond at which it happens. ID is a thread's id, "cpuN"
 * or a stream's name. lanes/ID/stack/N    The spans that begin and end events make. lanes/ID/name
 *   events/NAME/event   As for a lane, of one type of event.
 */
#pragma once

#include "provider/provider.h"

/* At most one of them knows a traceset: the first if it has pairs of events. */
extern const TwProviderType tw_generic_spans_provider;
extern const TwProviderType tw_generic_activity_provider;
