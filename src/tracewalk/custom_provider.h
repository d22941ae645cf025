/*
 * A state provider written in the program's own code: it hears a traceset's events, and sets keys. Its states
 * are built and read like any others (state.h), and are never cached. See tracewalk-extending(3).
 *
 * Each job that builds states makes one run of the provider, whose callbacks come one at a time, on the
 * thread that steps or frees the job. Runs of different jobs may overlap.
 */
#pragma once

#include "tracewalk/event.h"
#include "tracewalk/state.h"

G_BEGIN_DECLS

typedef struct TwCustomProvider TwCustomProvider;
/* Sets the keys of one run. Only that run's callbacks may use it, and it ends with the run. */
typedef struct TwStateWriter TwStateWriter;

/* Before the first event. What it returns is `run` in the other callbacks. */
typedef void *(*TwProviderStartFunc)(TwStateWriter *writer, const TwTraceset *traceset, void *data);
/* `event` is borrowed for the call. */
typedef void (*TwProviderEventFunc)(TwStateWriter *writer, const TwEvent *event, void *run);

/*
 * `event` hears every event, in order. `name` is copied. `free_data` may be NULL; it is called once the
 * caller has freed the provider and no traceset or job has it. Nothing fails until the provider is added.
 */
TW_API TwCustomProvider *tw_custom_provider_new(const char *name, TwProviderEventFunc event, void *data,
                                                GDestroyNotify free_data);
/* Tracesets that have it keep it. Any thread may call this. */
TW_API void tw_custom_provider_free(TwCustomProvider *provider);

/* These two are optional, and must come before the provider is added. */

/* Without `start`, `run` is the provider's data. `finish` may be NULL; it gets `run`, last of all. */
TW_API void tw_custom_provider_set_start(TwCustomProvider *provider, TwProviderStartFunc start,
                                         GDestroyNotify finish);
/* Hears of losses and damage, in their place among the events. See tw_event_notice(). */
TW_API void tw_custom_provider_set_notice(TwCustomProvider *provider, TwProviderEventFunc notice);

/*
 * Adds it in place of any provider of the same name. It stays through renewals, and may be added to other
 * tracesets too. This needs the traceset alone, and must come before any states or queries are made of it.
 * Fails with TW_ERROR_USAGE if the provider has no name or no event callback.
 */
TW_API bool tw_traceset_add_custom_provider(TwTraceset *traceset, TwCustomProvider *provider, GError **error);

/*
 * The key `path`, such as "queues/3/length", of the host of `trace`. It is made if it is new, and belongs to
 * the states. NULL if `path` has an empty part, or any of * ? [ and backslash.
 */
TW_API const TwKey *tw_state_writer_key(TwStateWriter *writer, const TwTrace *trace, const char *path);
/*
 * Gives the key a copy of `value` from the time of the current event on; in `start`, from the beginning of
 * time. NULL takes its value away. False, and nothing changes, if the key is not from this writer or the
 * value is malformed.
 */
TW_API bool tw_state_writer_set(TwStateWriter *writer, const TwKey *key, const TwValue *value);
/* What this run last set, or else TW_VALUE_NONE. Its bytes last as long as the states. */
TW_API TwValue tw_state_writer_get(const TwStateWriter *writer, const TwKey *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwCustomProvider, tw_custom_provider_free)

G_END_DECLS
