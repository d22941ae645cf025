/*
 * What a tracer implements. To add one, write a TwTracerOps and list it in tracers.c.
 *
 * Operations are called one at a time, with requests that have been checked, and report failure as
 * tracewalk/control.h promises. An event that several rules of one channel match must be recorded once.
 */
#pragma once

#include "control/model.h"

/* What an implementation keeps for itself. It defines the struct, if it needs one. */
typedef struct TwTracerData TwTracerData;

typedef struct {
	const char *name;
	/* Whether rules of this domain can have exclusions. If not, wide rules are split instead. */
	bool (*can_exclude)(const TwSession *session, TwDomain domain);
	TwTracerStatus (*check)(TwTracerData *self, TwDomain domain, GError **error);

	/* These three add to `into`. The sessions have no channels or rules yet. */
	bool (*list_sessions)(TwTracerData *self, GPtrArray *into, GError **error);
	bool (*list_tracepoints)(TwTracerData *self, TwDomain domain, GPtrArray *into, GError **error);
	void (*list_probes)(TwTracerData *self, TwDomain domain, GPtrArray *into);
	/* Adds its channels and rules to a session that was listed. */
	bool (*describe)(TwTracerData *self, TwSession *session, GError **error);

	/* An empty session: the plan's channels and rules come later. */
	bool (*create)(TwTracerData *self, const TwSession *plan, GError **error);
	bool (*destroy)(TwTracerData *self, const TwSession *session, GError **error);
	bool (*add_channel)(TwTracerData *self, const TwSession *session, const TwChannel *channel,
	                    GError **error);
	bool (*attach)(TwTracerData *self, const TwSession *session, const TwChannel *channel,
	               const TwProbe *probe, GError **error);

	/* Whether the tracer could take this rule, its filter above all. It changes nothing. */
	bool (*check_rule)(TwTracerData *self, const TwTracingRule *rule, GError **error);
	/* Adds a rule, which names its channel, or enables the one that is the same. */
	bool (*add_rule)(TwTracerData *self, const TwSession *session, const TwTracingRule *rule, GError **error);
	/* Of the rules with the channel, kind and pattern of `like`, leaves just `kept` enabled. Some may be new.
	 */
	bool (*replace_rules)(TwTracerData *self, const TwSession *session, const TwTracingRule *like,
	                      const GPtrArray *kept, GError **error);

	/* It does not wait for data. */
	bool (*set_recording)(TwTracerData *self, const TwSession *session, bool is_recording, GError **error);
	bool (*poll_flushed)(TwTracerData *self, const TwSession *session, bool *is_flushed, GError **error);
	char *(*snapshot)(TwTracerData *self, const TwSession *session, const char *folder, GError **error);
} TwTracerOps;

struct TwTracer {
	const TwTracerOps *ops;
	TwTracerData *self;
	GRecMutex lock;
};

/* Both arguments must outlive it. */
TwTracer *tw_tracer_new(const TwTracerOps *ops, TwTracerData *self);

/* Holds the tracer to the end of the block, so that a change of several steps is not mixed with another. */
#define TW_TRACER_TURN(tracer)                                                                               \
	G_GNUC_UNUSED g_autoptr(GRecMutexLocker) turn = g_rec_mutex_locker_new(&(tracer)->lock)

/*
 * The name of the channel that a request means: the one `named`, or with NULL the domain's first, which is
 * made if need be. The caller frees it.
 */
char *tw_tracer_choose_channel(TwTracer *tracer, const TwSession *session, TwDomain domain, const char *named,
                               GError **error);
