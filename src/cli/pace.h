/* While events or rows are being written: showing progress, and noticing that the reader has gone. */
#pragma once

#include "cli/subcommand.h"

typedef struct {
	Invocation *invocation;
	const char *activity;
	TwDeadline next; /* When to look up from the work. */
	uint64_t steps;  /* Since the clock was last read. */
	/* The output is no terminal, nor a pipe that may end on one, so progress can stand while it is written.
	 */
	bool is_unseen;
} Pace;

Pace pace_begin(Invocation *invocation, const char *activity);
void pace_end(Pace *pace);

/* Counts `steps` of a microsecond or so. True when it is time for pace_report(). */
static inline bool pace_is_due(Pace *pace, uint64_t steps)
{
	pace->steps += steps;
	if (G_LIKELY(pace->steps < 1024))
		return false;
	pace->steps = 0;
	return g_get_monotonic_time() >= pace->next;
}

/* Shows progress if that cannot get among the output. False if the output has failed or has no reader. */
bool pace_report(Pace *pace, double fraction);
/* The same, when nothing will be written before report_end_progress(). */
bool pace_report_lull(Pace *pace, double fraction);

/* True if it is a pipe that nobody reads any more, in which case it fails as a write would have. */
bool output_is_abandoned(TwOutput *output);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pace, pace_end)
