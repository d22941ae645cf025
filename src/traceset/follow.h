/* What a live traceset keeps in order to follow its inputs. */
#pragma once

#include "formats/lookout.h"
#include "tracewalk/live.h"

typedef struct TwFollower TwFollower;

/* Makes the traceset live. Takes `lookout`. `earlier` is the traceset that it replaces, or NULL. */
void tw_follow_begin(TwTraceset *traceset, TwLookout *lookout, const TwTraceset *earlier);
void tw_follower_free(TwFollower *follower);
/* Works the horizon out afresh, after the clock maps have changed. */
void tw_follow_realign(TwTraceset *traceset);

/* The time of the earliest event that came late at the last poll that gave TW_NEWS_LATE_EVENTS. */
TwTime tw_traceset_earliest_late(const TwTraceset *traceset);
/* True if the next poll has work that needs nothing to arrive. */
bool tw_traceset_has_backlog(const TwTraceset *traceset);
/* Whether old events are ever dropped. */
bool tw_traceset_drops_events(const TwTraceset *traceset);
/* Like a hold, but it takes whatever is left of `range`. For bookmarks. */
TwHold *tw_traceset_hold_remains(TwTraceset *traceset, TwRange range);
