/* Writing events as CTF 1.8: a trace for each of the traceset's, in folders by their names. */
#pragma once

#include "export/destination.h"
#include "export/sink.h"
#include "tracewalk/traceset.h"

/* `destination` is a folder. */
TwSink *tw_ctf_sink_new(const TwTraceset *traceset, TwRange range, TwDestination *destination);
