/* Losses with no row between them, which a narrowed list shows as one. */
#pragma once

#include "tracewalk/event.h"

typedef struct {
	uint64_t losses; /* 0 for a row that is no loss. */
	uint64_t events;
	uint64_t packets;
	bool has_uncounted; /* Some do not say how much was lost. */
	TwRange range;      /* From the earliest time in doubt to the latest. */
} LossRun;

/* Of that row alone. */
LossRun loss_run_of(const TwEvent *row);
void loss_run_add(LossRun *run, const LossRun *other);
/* "312 events lost in 4 places". */
char *loss_run_describe(const LossRun *run);
