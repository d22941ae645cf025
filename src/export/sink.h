/* What a format of export implements. It is given the chosen events and the gaps among them, in order. */
#pragma once

#include "tracewalk/event.h"

typedef struct TwSink TwSink;

typedef struct {
	void (*add_event)(TwSink *sink, const TwEvent *event);
	/* For an entry that tells of lost events, lost packets or damage. */
	void (*add_gap)(TwSink *sink, const TwEvent *entry);
	/* Writes a little of what comes after the last event. Returns false when nothing is left. */
	bool (*finish)(TwSink *sink);
	void (*free)(TwSink *sink);
} TwSinkOps;

/* A format puts this first in a struct of its own. */
struct TwSink {
	const TwSinkOps *ops;
	uint64_t delayed_events; /* Those that had to be given a later time than their own. */
};
