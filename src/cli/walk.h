/* Going through the events that the options select, and reporting the notices among them. */
#pragma once

#include "cli/subcommand.h"
#include "export/event_writer.h"

typedef enum {
	WALK_FORWARDS,
	WALK_BACKWARDS,
} WalkDirection;

/* Returns how many events there were. `writer` may be NULL. It stops early if the output fails. */
uint64_t walk_events(Invocation *invocation, WalkDirection direction, uint64_t limit, TwEventWriter *writer);
