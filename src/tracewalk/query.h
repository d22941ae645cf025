/*
 * Picking events by a filter (tracewalk-filters(7)) and by their type.
 *
 * Queries and matchers last through a renewal (watch.h), and then cover the new event types too. States do
 * not, so a query lets go of its own, and is void if it needed them. A search goes back to before the events
 * at the time where it stood.
 */
#pragma once

#include "tracewalk/cursor.h"
#include "tracewalk/state.h"

G_BEGIN_DECLS

/* Only a renewal changes it, so threads may share it. Whatever is made from a query holds a reference to it.
 */
typedef struct TwQuery TwQuery;
/* Tests events against a query, for one thread. */
typedef struct TwMatcher TwMatcher;
/* A cursor that stops only on the events that a query picks. */
typedef struct TwSearch TwSearch;

/*
 * A blank or NULL `filter` picks every event. `states` may be yet to be built. Release the query before both,
 * and before an offset changes. A bad filter is TW_ERROR_USAGE, and names the column. NULL for `states` is
 * that error too if the filter needs them: see tw_query_needs_states(). Times in it are read in the local
 * zone, and cannot be bookmarks.
 */
TW_API TwQuery *tw_query_new(const TwTraceset *traceset, const TwStates *states, const char *filter,
                             GError **error);
/* The same, with what tw_user_states_load() gave. Where those have a value, state() gives it. With them,
 * only pid and comm need `states`. */
TW_API TwQuery *tw_query_new_with(const TwTraceset *traceset, const TwStates *states,
                                  const TwStates *user_states, const char *filter, GError **error);
/* A query like `query` that also leaves out the events of these types. */
TW_API TwQuery *tw_query_without(const TwQuery *query, const TwEventType *const *types, size_t count);
/* A query for what both pick; they are of one traceset. Its text is that of `query`. */
TW_API TwQuery *tw_query_within(const TwQuery *query, const TwQuery *other);
/* A query like `query`, void or not, that goes by these states. Either may be NULL. */
TW_API TwQuery *tw_query_with_states(const TwQuery *query, const TwStates *states,
                                     const TwStates *user_states);
/* Takes another reference, and returns `query`. Any thread may call it. */
TW_API TwQuery *tw_query_ref(const TwQuery *query);
/* Gives up a reference. `query` may be NULL. Any thread may call it. */
TW_API void tw_query_unref(TwQuery *query);

/* Its filter, as text. */
TW_API const char *tw_query_text(const TwQuery *query);
/* A likely slip in it that is no error, such as a name that no event has; or NULL. g_free() it. */
TW_API char *tw_query_warning(const TwQuery *query);
/* True if it uses state(), pid or comm, and the traceset can have states: build those first. */
TW_API bool tw_query_needs_states(const TwQuery *query);
/*
 * False while it needs states that are incomplete, or have yet to reach the horizon of a live traceset. Until
 * then it goes by those that there are.
 */
TW_API bool tw_query_is_ready(const TwQuery *query);
/* True if a renewal has taken the states that it needs. It then picks nothing. */
TW_API bool tw_query_is_void(const TwQuery *query);

/* Takes a reference to `query`. It never fails. */
TW_API TwMatcher *tw_matcher_new(const TwQuery *query);
/* Gives up its reference to the query. */
TW_API void tw_matcher_free(TwMatcher *matcher);
/* False if no event of the type can match. */
TW_API bool tw_matcher_may_match(TwMatcher *matcher, const TwEventType *type);
/* False for a notice. It reads as far as it takes to know the event's thread. */
TW_API bool tw_matcher_matches(TwMatcher *matcher, const TwEvent *event);

typedef enum {
	TW_SEARCH_WITH_NOTICES, /* Also stops on every loss and damage, as a filtered list must. */
	TW_SEARCH_EVENTS_ONLY,
} TwSearchStops;

typedef enum {
	TW_SEARCH_FOUND,
	TW_SEARCH_END,     /* Nothing more that way. The search is now beyond the last (or first) match. */
	TW_SEARCH_NOT_YET, /* The deadline came, or the query is not ready. Step again to carry on. */
} TwSearchStatus;

/*
 * Before the first event. It moves and seeks as a TwCursor does. On a live traceset it gives TW_SEARCH_END at
 * the horizon, or sooner if the states that it needs are behind; a later step carries on from there.
 */
TW_API TwSearch *tw_search_new(const TwQuery *query, TwSearchStops stops);
/* Ends the life of its event, and gives up its reference to the query. */
TW_API void tw_search_free(TwSearch *search);
/* Going forwards it ends after `range.end`, and going backwards before `range.begin`, without reading on. */
TW_API void tw_search_set_bounds(TwSearch *search, TwRange range);

/* To just before the first event at or after `time`. */
TW_API void tw_search_seek(TwSearch *search, TwTime time);
/* To just before the event at `place`, or before the first one after it. */
TW_API void tw_search_seek_place(TwSearch *search, TwPlace place);
/* To just after the event at `place`, or after the last one before it. */
TW_API void tw_search_seek_past(TwSearch *search, TwPlace place);
/* Moves to the next match. One close by is found whatever the deadline; TW_NO_DEADLINE never gives up. */
TW_API TwSearchStatus tw_search_next(TwSearch *search, TwDeadline deadline);
/* The same backwards. */
TW_API TwSearchStatus tw_search_previous(TwSearch *search, TwDeadline deadline);
/* Valid until the search moves. NULL unless the last step found it. */
TW_API const TwEvent *tw_search_event(const TwSearch *search);
/* After TW_SEARCH_NOT_YET: from 0 at the last match or seek, to 1 at the end that it is heading for. */
TW_API double tw_search_progress(const TwSearch *search);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwQuery, tw_query_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwMatcher, tw_matcher_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSearch, tw_search_free)

G_END_DECLS
