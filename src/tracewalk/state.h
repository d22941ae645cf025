/*
 * What the traced system was doing at any time: keys such as "threads/214/status", each with a history of
 * values. Any thread may read the states while a job fills them in. Keys, and the bytes of values, last as
 * long as the states.
 */
#pragma once

#include "tracewalk/traceset.h"

G_BEGIN_DECLS

typedef struct TwStates TwStates;
typedef struct TwKey TwKey;

/*
 * A value holds from `begin` up to, but not at, `end`, where the next one begins. A key's intervals cover all
 * time: the first begins at TW_TIME_MIN and the last ends at TW_TIME_MAX. Where the key has no value, as
 * before a thread is born, the value is TW_VALUE_NONE.
 */
typedef struct {
	TwValue value;
	TwTime begin;
	TwTime end;
} TwInterval;

/* An interval of one key among several. */
typedef struct {
	const TwKey *key;
	TwInterval interval;
} TwKeyInterval;

/* Empty until a job fills them in. */
TW_API TwStates *tw_states_new(void);
/* Free the jobs, queries and owners that use them first. Their keys end with them. */
TW_API void tw_states_free(TwStates *states);

/*
 * Adds a provider written in YAML (tracewalk-providers(5)), in place of any of the same name. It fails,
 * naming the line, if the file has a mistake or does not fit the traces; likely slips become notices of the
 * traceset. It needs the traceset alone, and must come before any states are made of it. One that
 * does not fit a live traceset yet is no error: it is tried again at each renewal.
 */
TW_API bool tw_traceset_add_provider(TwTraceset *traceset, const char *path, GError **error);
/* Fails if a provider in the configuration directory has a mistake. Such a one is otherwise left out. */
TW_API bool tw_traceset_check_providers(const TwTraceset *traceset, GError **error);
/* False if no provider knows the traceset's events, so that it has no states. */
TW_API bool tw_traceset_has_states(const TwTraceset *traceset);
/* What a traceset must hold to have states, as a sentence or two for the user. */
TW_API char *tw_states_describe_needs(void);
/*
 * Fills empty states from the events up to and at `until`; TW_TIME_MAX for all. After a change of offsets,
 * start again with new states. Of a live traceset, they cover what is kept, up to the horizon.
 */
TW_API TwJob *tw_states_build(TwStates *states, const TwTraceset *traceset, TwTime until);
/*
 * As tw_states_build() of all events, but it loads the states if the user's cache has them, and otherwise
 * saves them there. Damage in the cache is repaired when a reader meets it, so free the states before the
 * traceset, and before an offset changes. If its job is cut short, start again with new states.
 */
TW_API TwJob *tw_states_load_or_build(TwStates *states, const TwTraceset *traceset);
/* As tw_states_build() of all events, but it follows a live traceset: see tw_job_is_caught_up(). */
TW_API TwJob *tw_states_follow(TwStates *states, const TwTraceset *traceset);
/* True once they are complete, or have reached the horizon of a live traceset, which may since have risen. */
TW_API bool tw_states_have_caught_up(const TwStates *states);
/*
 * True if events that bear on them came late. Those were taken as if they had happened when they came; new
 * states would have them in their places.
 */
TW_API bool tw_states_are_misled(const TwStates *states);
/*
 * Values before this time are final. It is TW_TIME_MAX once every event has been read; until then, an
 * interval that ends at TW_TIME_MAX may yet end sooner.
 */
TW_API TwTime tw_states_built_until(const TwStates *states);

/*
 * The keys (const TwKey *) that match `glob`, sorted by name with numbers in order. `*` matches any text,
 * slashes too; `?` and `[0-3]` match one character. "threads/1/name" means that key of every host, and
 * "hosts/NAME/threads/1/name" that of one. The same goes for the keys of traces, under "traces/NAME/".
 */
TW_API GPtrArray *tw_states_find_keys(const TwStates *states, const char *glob);
/*
 * The one key of that name, as either of the next two functions spells it. Fails with TW_ERROR_NOT_FOUND, or
 * with TW_ERROR_USAGE if several hosts or traces have one. Keep the key: finding it is slower than reading
 * it.
 */
TW_API const TwKey *tw_states_find_key(const TwStates *states, const char *name, GError **error);
/* "threads/214/status", after "hosts/NAME/" if the states are of several hosts. */
TW_API char *tw_states_key_name(const TwStates *states, const TwKey *key);
/* The name in full: "hosts/NAME/threads/214/status". */
TW_API char *tw_key_path(const TwKey *key);

/* The interval that holds `time`. */
TW_API TwInterval tw_states_at(const TwStates *states, const TwKey *key, TwTime time);
/*
 * Gives the first intervals that overlap `range`, whole and in order, and returns how many. If they are
 * `capacity` and the last ends within the range, ask again from its end.
 */
TW_API size_t tw_states_read(const TwStates *states, const TwKey *key, TwRange range, TwInterval *intervals,
                             size_t capacity);
/* The same, but only those with that value; NULL is any. Numbers of different kinds can be equal. */
TW_API size_t tw_states_read_value(const TwStates *states, const TwKey *key, TwRange range,
                                   const TwValue *value, TwInterval *intervals, size_t capacity);
/*
 * All the intervals (TwKeyInterval) of `count` keys that overlap `range`, whole, in order of beginning and
 * then of `keys`. A range of one time gives each key's value then. `value` is as above. g_array_unref() it.
 */
TW_API GArray *tw_states_list_intervals(const TwStates *states, const TwKey *const *keys, size_t count,
                                        TwRange range, const TwValue *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwStates, tw_states_free)

G_END_DECLS
