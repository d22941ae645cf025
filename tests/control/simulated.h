/*
 * A second tracer, all in memory, with one session at most. Like LTTng's, its kernel domain has no
 * exclusions. After every step it checks that no tracepoint is recorded twice, and notes those that are not
 * recorded.
 */
#pragma once

#include "control/tracer.h"

/* In both domains. Ends with NULL. */
extern const char *const simulated_names[];

typedef struct TwTracerData {
	TwSession *session;
	TwTracepointKind kind; /* Of all its tracepoints. */
	unsigned silent;       /* A bit for each of the names that went unrecorded after some step. */
	unsigned polls_to_flush;
	unsigned steps;
} Simulated;

TwTracer *simulated_open(Simulated *simulated);
void simulated_clear(Simulated *simulated);
/* A rule that records the tracepoint, or NULL. */
const TwTracingRule *simulated_recorder(const Simulated *simulated, TwDomain domain, const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Simulated, simulated_clear)
