/* A change to the rules of one domain of a session: first the rules that are wanted, then the fewest steps
 * there. */
#pragma once

#include "control/tracer.h"

typedef struct {
	TwTracer *tracer;
	const TwSession *session;
	TwDomain domain;
	GPtrArray *current;   /* The rules in force, borrowed. */
	GPtrArray *wanted;    /* Empty at first. */
	TwTracingList *known; /* The tracepoints, once a rule has had to be split. */
} TwRework;

TwRework tw_rework_begin(TwTracer *tracer, const TwSession *session, TwDomain domain);
void tw_rework_clear(TwRework *rework);

/* Wants a copy of the rule. */
void tw_rework_keep(TwRework *rework, const TwTracingRule *rule);
/* Wants what the rule takes, but for what matches one of `patterns`. */
bool tw_rework_keep_without(TwRework *rework, const TwTracingRule *rule, const char *const *patterns,
                            GError **error);
/*
 * `last_channel`, or NULL, is the one to which events move. It is changed after the others, so that none is
 * recorded in both.
 */
bool tw_rework_apply(const TwRework *rework, const char *last_channel, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwRework, tw_rework_clear)
