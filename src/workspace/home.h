/* Which trace a time that the user picked belongs to, and so moves with when alignments change. */
#pragma once

#include "tracewalk/cursor.h"

/*
 * The trace with an event at `time`, else the first that covers it, as far as that is known without a scan.
 * `*scout` is a cursor or NULL; it is kept so that times close together cost one seek. The caller frees it.
 */
const TwTrace *tw_home_at(const TwTraceset *traceset, TwCursor **scout, TwTime time);
