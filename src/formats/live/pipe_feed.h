/* A pipe or a device that is followed: what it gives is appended to a file as it comes. */
#pragma once

#include "trace/feed.h"

/* Reads `name`, which may be "-", into the new file at `path`. */
TwFeed *tw_pipe_feed_new(const char *name, const char *path, GError **error);
