/* The feeds of this process, by name: a pipe can be read only once, and a relay's session has one viewer. */
#pragma once

#include "trace/feed.h"
#include "trace/format.h"

/* Whether a feed is to read `path`. */
bool tw_is_fed(const char *path, const TwOpenOptions *options);
/* Fails if --save or --keep cannot be done for these paths. */
bool tw_feeds_check(const char *const *paths, const TwOpenOptions *options, GError **error);

/* Starts the feed, or shares the one that has this name. `is_alone` if no other is opened with it. */
TwFeed *tw_feed_acquire(const char *name, const TwOpenOptions *options, bool is_alone, GError **error);
void tw_feed_release(TwFeed *feed);
