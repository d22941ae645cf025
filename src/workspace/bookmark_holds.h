/* Keeping the events near each bookmark from being dropped. */
#pragma once

#include "tracewalk/live.h"

/* On each side of a bookmark. */
#define TW_BOOKMARK_MARGIN (3 * TW_SECOND)

typedef struct TwBookmarkHolds TwBookmarkHolds;

/* It reads the bookmarks for itself, so it disturbs none that are borrowed. Free it before the traceset. */
TwBookmarkHolds *tw_bookmark_holds_new(TwTraceset *traceset);
void tw_bookmark_holds_free(TwBookmarkHolds *holds);
/* Catches up with the bookmarks on the disk, whoever changed them. */
void tw_bookmark_holds_refresh(TwBookmarkHolds *holds);
/* The same, unless that was done a moment ago. */
void tw_bookmark_holds_poll(TwBookmarkHolds *holds);
/* As tw_bookmarks_take_warning(). */
char *tw_bookmark_holds_take_warning(TwBookmarkHolds *holds);
