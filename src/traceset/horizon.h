/*
 * How far the merge of a live traceset may go: to the lowest time that every stream has vouched for. A stream
 * that has fallen silent is waited for only so long, counted from when the events that it holds back came.
 */
#pragma once

#include "tracewalk/job.h"
#include "tracewalk/time.h"

/* It remembers when each stream last moved on, so it lasts across renewals. */
typedef struct TwHorizon TwHorizon;

typedef struct {
	const char *stream; /* Fit to be shown. Namesakes are told apart by the order they are heard in. */
	TwTime until;
	TwDuration patience;  /* TW_TIME_MAX to wait for ever. */
	TwDeadline last_sign; /* When it last moved on, if it has since it was last heard of. */
} TwVouching;

TwHorizon *tw_horizon_new(void);
void tw_horizon_free(TwHorizon *horizon);
/* Forgets the times that it was told, which a change of clocks makes void. */
void tw_horizon_forget_times(TwHorizon *horizon);

/* Begins a round, given the time of the newest event in any stream. */
void tw_horizon_begin(TwHorizon *horizon, TwDeadline now, TwTime newest);
/* Once in each round for each stream that may yet have more. */
void tw_horizon_hear(TwHorizon *horizon, const TwVouching *vouching);
/* Ends the round. The result never falls. */
TwTime tw_horizon_settle(TwHorizon *horizon);
/* The stream that has been holding events back for a noticeable time, or NULL. Until the next round. */
const char *tw_horizon_laggard(const TwHorizon *horizon);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwHorizon, tw_horizon_free)
