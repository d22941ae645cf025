/* Following a live traceset: follower.c begins and ends that, poll.c moves it on, and keep.c trims it. */
#pragma once

#include "formats/live/lookout.h"
#include "tracewalk/live.h"

typedef struct TwFollower TwFollower;

/* Makes the traceset live. Takes `lookout`. `earlier` is the traceset that it replaces, or NULL. */
void tw_follow_begin(TwTraceset *traceset, TwLookout *lookout, const TwTraceset *earlier);
/* Finds its first horizon, once its clocks are aligned. */
void tw_follow_settle(TwTraceset *traceset, const TwTraceset *earlier);
/* Lets go of its inputs, when it is freed. */
void tw_follow_end(TwTraceset *traceset);
const TwLookout *tw_follower_lookout(const TwFollower *follower);
/* Works the horizon out afresh, after the clock maps have changed. */
void tw_follow_realign(TwTraceset *traceset);

/* The stream as messages name it. */
char *tw_stream_label(const TwStream *stream);
/* Whether the last poll found events no later than the former horizon, as in a log with coarse times. */
bool tw_traceset_has_filled_in(const TwTraceset *traceset);
/* True if the next poll has work that needs nothing to arrive. */
bool tw_traceset_has_backlog(const TwTraceset *traceset);
/* Whether old events are ever dropped. With a limit but no spool, only states are. */
bool tw_traceset_drops_events(const TwTraceset *traceset);
/* Like a hold, but it takes whatever is left of `range`. For bookmarks. */
TwHold *tw_traceset_hold_remains(TwTraceset *traceset, TwRange range);
