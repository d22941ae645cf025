/* Writing events and states as Trace Event JSON, which Perfetto and chrome://tracing open. */
#pragma once

#include "export/output.h"
#include "export/sink.h"
#include "tracewalk/state.h"

/* `states` may be NULL; those within `span`, which is finite, follow the events. All are borrowed. */
TwSink *tw_chrome_sink_new(const TwTraceset *traceset, const TwStates *states, TwRange span,
                           TwOutput *output);
