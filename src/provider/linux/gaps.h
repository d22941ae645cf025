/* The time between two recordings of one machine, in which anything may have happened, even a reboot. */
#pragma once

#include "provider/linux/machine.h"
#include "tracewalk/traceset.h"

typedef struct {
	Machine *machine;
	TwRange range; /* From just after one recording's last event to the next one's first. */
} Gap;

/* Of Gap, the latest first. `machines` has one for each trace, or NULL. */
GArray *gaps_find(const TwTraceset *traceset, Machine *const *machines);
/* Applies and removes those that have begun by `time`. Returns when the next begins. */
TwTime gaps_pass(GArray *gaps, TwTime time);
