/*
 * The last resort, for each trace that no other provider has rows for. The keys of a host:
 *
 * - lanes/ID/event: an event's name, for the nanosecond at which it happens.
 * - lanes/ID/stack/N: the spans that begin and end events make.
 * - lanes/ID/name: that of its thread or stream, if the trace gives one.
 * - events/NAME/event: as for a lane, of one type of event.
 *
 * ID is a thread's id, "cpuN" or a stream's name.
 */
#pragma once

#include "provider/provider.h"

/* At most one of them knows a traceset: the first if it has pairs of events. */
extern const TwProviderType tw_generic_spans_provider;
extern const TwProviderType tw_generic_activity_provider;
