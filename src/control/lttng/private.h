/* What the files of this folder share. */
#pragma once

#include <lttng/lttng.h>
#include <signal.h>

#include "base/text.h"
#include "control/tracer.h"

typedef struct lttng_handle CtlHandle;
typedef struct lttng_event CtlEvent;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtlHandle, lttng_destroy_handle)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtlEvent, lttng_event_destroy)

/* call.c */

typedef struct {
	sigset_t former_mask;
	bool had_sigpipe;
	int former_quiet;
} CtlCall;

CtlCall ctl_call_begin(void);
void ctl_call_end(CtlCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CtlCall, ctl_call_end)

/*
 * Must precede any use of the library, and does not nest. To the end of the block, its one connection is this
 * thread's, it prints nothing, and a daemon that hangs up raises no SIGPIPE.
 */
#define CTL_CALL G_GNUC_UNUSED g_auto(CtlCall) call = ctl_call_begin()

struct lttng_domain ctl_domain(TwDomain domain, TwBufferScope scope);
/* `session` may be NULL. */
CtlHandle *ctl_handle(const char *session, TwDomain domain, TwBufferScope scope);
/* For a period that the library keeps in 32 bits. */
bool ctl_microseconds(TwDuration period, unsigned *microseconds, GError **error);

/* errors.c */

/* False if `result` is a negated error code; the message then begins "cannot " and what `format` says. */
bool ctl_succeeded(int result, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
TwTracerStatus ctl_check(TwTracerData *self, TwDomain domain, GError **error);

/* destination.c */

typedef struct {
	char host[256]; /* In brackets if it is an IPv6 address. */
	uint16_t control_port;
	uint16_t data_port;
} CtlRelay;

/* The URL of the relay that a plan names, if it answers. */
char *ctl_reach_relay(const char *destination, GError **error);
/* The absolute path of a folder that can be written, or made. */
char *ctl_reach_folder(const char *folder, GError **error);
/* Reads "tcp4://HOST:PORT/...", as the daemon lists it; `data` is a second such URL, or NULL. */
bool ctl_read_relay(CtlRelay *relay, const char *control, const char *data);
char *ctl_relay_url(const CtlRelay *relay);

/* event.c */

CtlEvent *ctl_event_from_rule(const TwTracingRule *rule, GError **error);
/* Of the kernel domain. NULL for a type of event that has no kind here. */
TwTracingRule *ctl_rule_from_event(CtlEvent *event);
TwChannel *ctl_read_channel(struct lttng_channel *listed, TwDomain domain, TwBufferScope scope);

/* rules.c */

/* Whether a rule that was listed is only a leftover of ctl_replace_rules(). */
bool ctl_is_spent_bridge(const TwTracingRule *rule);

/* The operations of TwTracerOps. */

bool ctl_list_sessions(TwTracerData *self, GPtrArray *into, GError **error);
bool ctl_describe(TwTracerData *self, TwSession *session, GError **error);
bool ctl_list_tracepoints(TwTracerData *self, TwDomain domain, GPtrArray *into, GError **error);
void ctl_list_probes(TwTracerData *self, TwDomain domain, GPtrArray *into);
bool ctl_add_channel(TwTracerData *self, const TwSession *session, const TwChannel *channel, GError **error);
bool ctl_attach(TwTracerData *self, const TwSession *session, const TwChannel *channel, const TwProbe *probe,
                GError **error);
bool ctl_check_rule(TwTracerData *self, const TwTracingRule *rule, GError **error);
bool ctl_add_rule(TwTracerData *self, const TwSession *session, const TwTracingRule *rule, GError **error);
bool ctl_replace_rules(TwTracerData *self, const TwSession *session, const TwTracingRule *like,
                       const GPtrArray *kept, GError **error);
char *ctl_snapshot(TwTracerData *self, const TwSession *session, const char *folder, GError **error);

/* saved.c */

/* Adds the rules of the user channels that it has. Gives LTTng's result. */
int ctl_read_user_rules(TwSession *session);

/* filter.c */

bool ctl_check_filter(const char *filter, GError **error);
