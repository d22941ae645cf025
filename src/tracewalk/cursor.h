/*
 * Walking a traceset. All streams are merged in one total order, the same in both directions: by sort time,
 * then trace, stream, and position in the stream. A cursor is either on an event or between two.
 * It is for one thread at a time; each thread can have its own on the same traceset.
 */
#pragma once

#include "tracewalk/event.h"
#include "tracewalk/member.h"

G_BEGIN_DECLS

typedef struct TwCursor TwCursor;

typedef enum {
	TW_STEP_OK,
	TW_STEP_END,       /* No event that way. The cursor is now beyond the last (or first) one. */
	TW_STEP_TRY_AGAIN, /* Going forwards in a live traceset (live.h): no event yet. It is between events. */
} TwStep;

/* Where an event stands in the order. It holds while the traceset is open with the same offsets. */
typedef struct {
	TwTime time;
	uint32_t stream;
	uint64_t position;
} TwPlace;

/* Before the first event. Free it before the traceset. */
TW_API TwCursor *tw_cursor_new(const TwTraceset *traceset);
/*
 * The same over one trace (tw_traceset_member()) or one inner traceset. Other traces are not read, but times,
 * places and the horizon are still those of the whole traceset.
 */
TW_API TwCursor *tw_cursor_new_for_member(const TwTraceset *traceset, const TwMember *member);
/* Cheap: the copy shares the event data. */
TW_API TwCursor *tw_cursor_copy(const TwCursor *cursor);
/* Ends the life of its event, but not of copies of that. */
TW_API void tw_cursor_free(TwCursor *cursor);

/* Moves to the next event or notice. It cannot fail: what cannot be read is a notice. */
TW_API TwStep tw_cursor_next(TwCursor *cursor);
/* The same backwards. It never gives TW_STEP_TRY_AGAIN. */
TW_API TwStep tw_cursor_previous(TwCursor *cursor);
/* Valid until the cursor moves. NULL between events. */
TW_API const TwEvent *tw_cursor_event(const TwCursor *cursor);

/* Goes to just before the first event at or after `time`. TW_TIME_MAX is after the last event so far. */
TW_API void tw_cursor_seek(TwCursor *cursor, TwTime time);
/*
 * The same, but if `time` is before the cursor's first event or after its last so far, it stays where it is
 * and fails with TW_ERROR_RANGE. Finding those ends may take a scan: see tw_traceset_prepare().
 */
TW_API bool tw_cursor_seek_checked(TwCursor *cursor, TwTime time, GError **error);
/* Goes to just before the event at `place`, or before the first one after it. */
TW_API void tw_cursor_seek_place(TwCursor *cursor, TwPlace place);

/* Where the event or notice stands, for coming back to it. */
TW_API TwPlace tw_event_place(const TwEvent *event);
/* Negative, zero or positive as `a` comes before, at or after `b`. */
TW_API int tw_place_compare(TwPlace a, TwPlace b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwCursor, tw_cursor_free)

G_END_DECLS
