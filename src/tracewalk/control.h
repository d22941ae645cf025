/*
 * Controlling a tracer: what can be traced, and the tracing sessions that record it.
 *
 * Threads: any number may share a TwTracer, whose calls take turns. Each call waits for the tracer's answer,
 * which takes milliseconds unless its comment says otherwise. Lists never change, so any thread may read
 * them. Ownership: as in api.h. Arguments are copied, and never kept. Errors: a message says what to install
 * or do. TW_ERROR_NOT_FOUND is for a session, channel, tracepoint or probe that is not there; TW_ERROR_USAGE
 * for a request that is wrong, or wrong by now; TW_ERROR_UNSUPPORTED for what this tracer or machine lacks;
 * TW_ERROR_IO for a daemon or relay that is absent or refuses.
 *
 * A session is changed only by a call that names it. Nothing is printed and no signal is raised.
 */
#pragma once

#include "tracewalk/error.h"
#include "tracewalk/time.h"

G_BEGIN_DECLS

typedef struct TwTracer TwTracer;
typedef struct TwTracingList TwTracingList; /* Owns the things below, all of one type. */
typedef struct TwSession TwSession;
typedef struct TwChannel TwChannel;
typedef struct TwTracingRule TwTracingRule; /* Which events a channel records. */
typedef struct TwTracepoint TwTracepoint;
typedef struct TwProbe TwProbe; /* Something to record with every event, such as the thread's id. */

typedef enum {
	TW_DOMAIN_USER,
	TW_DOMAIN_KERNEL,
} TwDomain;

typedef enum {
	TW_TRACER_READY,
	TW_TRACER_NO_DAEMON,
	TW_TRACER_NO_PERMISSION,
	TW_TRACER_UNAVAILABLE, /* Such as a kernel without the tracer's modules. */
} TwTracerStatus;

typedef enum {
	TW_SESSION_DIRECTORY, /* Written to a folder. */
	TW_SESSION_NETWORK,   /* Sent to a relay, which writes it. */
	TW_SESSION_LIVE,      /* Likewise, and can be viewed meanwhile. */
	TW_SESSION_SNAPSHOT,  /* Kept in memory, and written when asked. */
} TwSessionKind;

typedef enum {
	TW_BUFFERS_DEFAULT,
	TW_BUFFERS_PER_USER,
	TW_BUFFERS_PER_PROCESS,
	TW_BUFFERS_GLOBAL,
} TwBufferScope;

typedef enum {
	TW_WHEN_FULL_DEFAULT,
	TW_WHEN_FULL_DISCARD,   /* New events are lost. */
	TW_WHEN_FULL_OVERWRITE, /* The oldest packet is lost. */
} TwWhenFull;

typedef enum {
	TW_TRACEPOINT_STATIC,
	TW_TRACEPOINT_SYSCALL,
	/* The rest are dynamic, and placed by tw_tracing_rule_new_dynamic(). */
	TW_TRACEPOINT_KPROBE,   /* At SYMBOL, SYMBOL+OFFSET or 0xADDRESS in the kernel. */
	TW_TRACEPOINT_FUNCTION, /* Likewise, on entry and on return. */
	TW_TRACEPOINT_UPROBE,   /* At PATH:FUNCTION. */
	TW_TRACEPOINT_SDT,      /* At PATH:PROVIDER:NAME. */
} TwTracepointKind;

/* Such as "kernel"; NULL beyond the last. Like the words below, it is never freed. */
TW_API const char *tw_domain_name(TwDomain domain);
/* Such as "live"; NULL beyond the last. */
TW_API const char *tw_session_kind_name(TwSessionKind kind);
/* Such as "per-user"; NULL beyond the last. */
TW_API const char *tw_buffer_scope_name(TwBufferScope scope);
/* Such as "discard"; NULL beyond the last. */
TW_API const char *tw_when_full_name(TwWhenFull when_full);
/* Such as "kprobe"; NULL beyond the last. */
TW_API const char *tw_tracepoint_kind_name(TwTracepointKind kind);

/* The tracer. */

/* `name` is "lttng", or NULL for the usual one. No daemon need run yet, and none is ever started. */
TW_API TwTracer *tw_tracer_open(const char *name, GError **error);
/* Its sessions go on. No other thread may be using it. */
TW_API void tw_tracer_free(TwTracer *tracer);
/* Such as "lttng". */
TW_API const char *tw_tracer_name(const TwTracer *tracer);
/* Whether `domain` can be traced now. Unless so, `error` says what to do. */
TW_API TwTracerStatus tw_tracer_check(TwTracer *tracer, TwDomain domain, GError **error);

/* Lists: each is the caller's, and tells of the moment it was made. NULL on failure. */

/* By name. */
TW_API TwTracingList *tw_tracer_list_sessions(TwTracer *tracer, GError **error);
/* One session, with its channels and rules; free it with tw_session_free(). */
TW_API TwSession *tw_tracer_get_session(TwTracer *tracer, const char *session, GError **error);
/*
 * By kind and name, each once: the static ones (in user space, those of running programs) and system calls.
 * With a `session`, which may be NULL, each says whether it is on there, and those that its rules name are
 * included.
 */
TW_API TwTracingList *tw_tracer_list_tracepoints(TwTracer *tracer, TwDomain domain, const char *session,
                                                 GError **error);
/* The probes that tw_tracer_attach() can add in that domain. */
TW_API TwTracingList *tw_tracer_list_probes(TwTracer *tracer, TwDomain domain, GError **error);

/* Ends the life of all that was borrowed from it. */
TW_API void tw_tracing_list_free(TwTracingList *list);
/* How many things it holds. */
TW_API size_t tw_tracing_list_count(const TwTracingList *list);
/* Borrowed. NULL beyond the end, or if the list holds another type. */
TW_API const TwSession *tw_tracing_list_session(const TwTracingList *list, size_t index);
/* The same for a list of tracepoints. */
TW_API const TwTracepoint *tw_tracing_list_tracepoint(const TwTracingList *list, size_t index);
/* The same for a list of probes. */
TW_API const TwProbe *tw_tracing_list_probe(const TwTracingList *list, size_t index);

/* Sessions: one that was listed, or a plan for tw_tracer_create(). */

/*
 * `destination` is a folder, or for a network or live session HOST[:CONTROL_PORT[:DATA_PORT]], with or
 * without net://. NULL is the tracer's usual folder, or a relay on this machine.
 */
TW_API TwSession *tw_session_new(const char *name, TwSessionKind kind, const char *destination);
/* For a plan, or what tw_tracer_get_session() gave. The tracer's session goes on. */
TW_API void tw_session_free(TwSession *session);
/* How often a live session sends what it has. 0 is the default. */
TW_API void tw_session_set_live_period(TwSession *session, TwDuration period);
/* Adds a copy of `channel` to a plan. */
TW_API void tw_session_add_channel(TwSession *session, const TwChannel *channel);
/* Adds a copy of `rule` to a plan. */
TW_API void tw_session_add_rule(TwSession *session, const TwTracingRule *rule);

/* The name by which the tracer's functions know it. */
TW_API const char *tw_session_name(const TwSession *session);
/* Where its data goes. */
TW_API TwSessionKind tw_session_kind(const TwSession *session);
/* Whether it was, when it was listed. */
TW_API bool tw_session_is_recording(const TwSession *session);
/* "" if it has none. */
TW_API const char *tw_session_destination(const TwSession *session);
/* How often a live session sends what it has. */
TW_API TwDuration tw_session_live_period(const TwSession *session);
/*
 * The caller's copy of the path or net:// URL to open it by; NULL if its data is only on a relay's disk. A
 * tracer does not know the `viewer_port` of a relay: 0 takes the one after the data port, as is usual.
 */
TW_API char *tw_session_source(const TwSession *session, uint16_t viewer_port);
/* How many channels it has. */
TW_API size_t tw_session_channel_count(const TwSession *session);
/* Borrowed; NULL beyond the last. */
TW_API const TwChannel *tw_session_channel(const TwSession *session, size_t index);
/* How many rules it has, enabled or not, in all its channels. */
TW_API size_t tw_session_rule_count(const TwSession *session);
/* Borrowed; NULL beyond the last. */
TW_API const TwTracingRule *tw_session_rule(const TwSession *session, size_t index);

/* Channels: a ring of buffers for each CPU. */

/* A NULL `name` is the tracer's usual one. */
TW_API TwChannel *tw_channel_new(TwDomain domain, const char *name);
/* For one from tw_channel_new(), not one borrowed from a session. */
TW_API void tw_channel_free(TwChannel *channel);
/* `count` buffers of `size` bytes; both are powers of two, or 0 for the default. */
TW_API void tw_channel_set_buffers(TwChannel *channel, uint64_t size, uint64_t count);
/* Which programs share its buffers. */
TW_API void tw_channel_set_scope(TwChannel *channel, TwBufferScope scope);
/* What is lost when its buffers are full. */
TW_API void tw_channel_set_when_full(TwChannel *channel, TwWhenFull when_full);
/* How often a buffer is written though not full, so that a folder can be followed. 0 is never. */
TW_API void tw_channel_set_flush_period(TwChannel *channel, TwDuration period);
/* Keeps only the newest `count` files of `size` bytes for each CPU. By default there is one, with no limit.
 */
TW_API void tw_channel_set_files(TwChannel *channel, uint64_t size, uint64_t count);
/* A probe to attach as the channel is made. */
TW_API void tw_channel_add_probe(TwChannel *channel, const char *probe);

/* Borrowed. */
TW_API const char *tw_channel_name(const TwChannel *channel);
/* Whether it records the kernel or programs. */
TW_API TwDomain tw_channel_domain(const TwChannel *channel);
/* Whether it was, when it was listed. */
TW_API bool tw_channel_is_enabled(const TwChannel *channel);
/* Of each buffer, in bytes. */
TW_API uint64_t tw_channel_buffer_size(const TwChannel *channel);
/* How many buffers each CPU has. */
TW_API uint64_t tw_channel_buffer_count(const TwChannel *channel);
/* Which programs share its buffers. */
TW_API TwBufferScope tw_channel_scope(const TwChannel *channel);
/* What is lost when its buffers are full. */
TW_API TwWhenFull tw_channel_when_full(const TwChannel *channel);
/* How often a buffer is written though not full; 0 for never. */
TW_API TwDuration tw_channel_flush_period(const TwChannel *channel);
/* How many it had discarded when it was listed. */
TW_API uint64_t tw_channel_lost_events(const TwChannel *channel);
/* How many it had overwritten when it was listed. */
TW_API uint64_t tw_channel_lost_packets(const TwChannel *channel);

/* Rules. */

/* Static tracepoints or system calls whose names match `pattern`, in which * is any text. */
TW_API TwTracingRule *tw_tracing_rule_new(TwDomain domain, TwTracepointKind kind, const char *pattern);
/* A new tracepoint called `name`, at a `location` of the form that its kind takes. */
TW_API TwTracingRule *tw_tracing_rule_new_dynamic(TwTracepointKind kind, const char *name,
                                                  const char *location);
/* For one that is the caller's, not one borrowed from a session. */
TW_API void tw_tracing_rule_free(TwTracingRule *rule);
/* NULL, the default, leaves the choice to the session: see tw_tracer_enable(). */
TW_API void tw_tracing_rule_set_channel(TwTracingRule *rule, const char *channel);
/* In the tracer's own language; only events that pass are recorded. NULL for none. */
TW_API void tw_tracing_rule_set_filter(TwTracingRule *rule, const char *filter);

/* Whether it is for the kernel or for programs. */
TW_API TwDomain tw_tracing_rule_domain(const TwTracingRule *rule);
/* The kind of tracepoint that it matches or places. */
TW_API TwTracepointKind tw_tracing_rule_kind(const TwTracingRule *rule);
/* The names that it matches, or the name of its dynamic tracepoint. */
TW_API const char *tw_tracing_rule_pattern(const TwTracingRule *rule);
/* Whether it was, when it was listed. */
TW_API bool tw_tracing_rule_is_enabled(const TwTracingRule *rule);
/* The channel that it names; or NULL. */
TW_API const char *tw_tracing_rule_channel(const TwTracingRule *rule);
/* In the tracer's own language; or NULL. */
TW_API const char *tw_tracing_rule_filter(const TwTracingRule *rule);
/* Where its dynamic tracepoint is; or NULL. */
TW_API const char *tw_tracing_rule_location(const TwTracingRule *rule);
/* Patterns that it leaves out; NULL beyond the last. */
TW_API const char *tw_tracing_rule_exclusion(const TwTracingRule *rule, size_t index);

/* Tracepoints and probes. Their strings are borrowed. */

/* The name that its events have. */
TW_API const char *tw_tracepoint_name(const TwTracepoint *tracepoint);
/* Whether it is in the kernel or in programs. */
TW_API TwDomain tw_tracepoint_domain(const TwTracepoint *tracepoint);
/* Whether it is static, a system call or dynamic. */
TW_API TwTracepointKind tw_tracepoint_kind(const TwTracepoint *tracepoint);
/* In the session for which it was listed. */
TW_API bool tw_tracepoint_is_enabled(const TwTracepoint *tracepoint);
/* Such as "warning"; or NULL. */
TW_API const char *tw_tracepoint_level(const TwTracepoint *tracepoint);
/* How many running programs have it. */
TW_API size_t tw_tracepoint_process_count(const TwTracepoint *tracepoint);
/* NULL beyond the last field. */
TW_API const char *tw_tracepoint_field_name(const TwTracepoint *tracepoint, size_t index);
/* "integer", "float", "string", "enum" or "other"; NULL beyond the last field. */
TW_API const char *tw_tracepoint_field_type(const TwTracepoint *tracepoint, size_t index);
/* The caller's rule for it alone, to give to tw_tracer_enable() or tw_tracer_disable(). */
TW_API TwTracingRule *tw_tracepoint_rule(const TwTracepoint *tracepoint);

/* The name for tw_tracer_attach() and tw_channel_add_probe(). */
TW_API const char *tw_probe_name(const TwProbe *probe);
/* What it records, in a few words. */
TW_API const char *tw_probe_summary(const TwProbe *probe);

/* Changes. Each is false on failure. To ask for what is so already is no failure, but for a name that is
 * taken. */

/*
 * Makes the session with its channels, probes and rules, but does not start it. On failure nothing is left.
 * It waits for a relay to answer, which takes seconds if its host is down.
 */
TW_API bool tw_tracer_create(TwTracer *tracer, const TwSession *plan, GError **error);
/* Only before the first start. */
TW_API bool tw_tracer_add_channel(TwTracer *tracer, const char *session, const TwChannel *channel,
                                  GError **error);
/*
 * Turns on what the rule matches, or adds its dynamic tracepoint, at any time. The session's rules are
 * reworked so that no event is recorded twice; a filter replaces the one that those tracepoints had. A rule
 * that names no channel goes to the one that has or had those tracepoints, or else the domain's first, made
 * if need be.
 */
TW_API bool tw_tracer_enable(TwTracer *tracer, const char *session, const TwTracingRule *rule,
                             GError **error);
/*
 * Turns off what the rule matches, in its channel or else in all, even if a wider rule turned it on. The rest
 * of that rule goes on, but for the moment that it takes to replace it. The rule's filter plays no part. A
 * tracer that cannot make exceptions splits the wider rule among the tracepoints that exist now, and gives
 * TW_ERROR_NOT_FOUND if those to be turned off are not among them.
 */
TW_API bool tw_tracer_disable(TwTracer *tracer, const char *session, const TwTracingRule *rule,
                              GError **error);
/* Adds a probe to every event of a channel, or with NULL of the domain. Only before the first start. */
TW_API bool tw_tracer_attach(TwTracer *tracer, const char *session, TwDomain domain, const char *channel,
                             const char *probe, GError **error);

/* Starts, or goes on after a pause or a stop. */
TW_API bool tw_tracer_start(TwTracer *tracer, const char *session, GError **error);
/* Records no more, and does not wait: what is in the buffers is still on its way. */
TW_API bool tw_tracer_pause(TwTracer *tracer, const char *session, GError **error);
/* Whether all of a paused session's data has reached its destination. With a pause, this is a stop for a UI.
 */
TW_API bool tw_tracer_poll_flushed(TwTracer *tracer, const char *session, bool *is_flushed, GError **error);
/*
 * Pauses, and waits until the trace is complete; other threads' calls go on meanwhile. If `limit` passes
 * first, it fails with TW_ERROR_CANCELLED and leaves the session paused. 0 sets no limit.
 */
TW_API bool tw_tracer_stop(TwTracer *tracer, const char *session, TwDuration limit, GError **error);
/*
 * Writes the buffers of a snapshot session under `folder`, or with NULL under its destination, and waits for
 * that. Gives the caller's copy of the new trace's path (or of the relay's address); NULL on failure.
 */
TW_API char *tw_tracer_snapshot(TwTracer *tracer, const char *session, const char *folder, GError **error);
/* Ends the session without waiting for its data: stop it first to read the trace at once. Its files stay. */
TW_API bool tw_tracer_destroy(TwTracer *tracer, const char *session, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwTracer, tw_tracer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwTracingList, tw_tracing_list_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSession, tw_session_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwChannel, tw_channel_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwTracingRule, tw_tracing_rule_free)

G_END_DECLS
