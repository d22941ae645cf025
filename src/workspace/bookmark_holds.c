#include "workspace/bookmark_holds.h"

#include "traceset/follow.h"
#include "tracewalk/bookmark.h"

#define REFRESH_INTERVAL_US (G_USEC_PER_SEC / 2)

struct TwBookmarkHolds {
	TwTraceset *traceset;
	TwBookmarks *bookmarks;
	GPtrArray *holds;
	TwDeadline next_refresh;
};

/* A state may have no beginning or no end, and to hold it whole would keep everything. */
static TwRange range_to_hold(const TwBookmark *bookmark)
{
	const TwRange range = tw_bookmark_range(bookmark);
	return (TwRange){ tw_time_add(range.begin == TW_TIME_MIN ? range.end : range.begin, -TW_BOOKMARK_MARGIN),
		              tw_time_add(range.end == TW_TIME_MAX ? range.begin : range.end, TW_BOOKMARK_MARGIN) };
}

static void hold_all(TwBookmarkHolds *self)
{
	G_GNUC_UNUSED g_autoptr(GPtrArray) former = self->holds;
	self->holds = g_ptr_array_new_with_free_func((GDestroyNotify)tw_hold_free);
	for (size_t i = 0; i < tw_bookmarks_count(self->bookmarks); i++) {
		const TwRange range = range_to_hold(tw_bookmarks_get(self->bookmarks, i));
		if (range.begin <= range.end)
			g_ptr_array_add(self->holds, tw_traceset_hold_remains(self->traceset, range));
	}
}

TwBookmarkHolds *tw_bookmark_holds_new(TwTraceset *traceset)
{
	TwBookmarkHolds *self = g_new(TwBookmarkHolds, 1);
	*self = (TwBookmarkHolds){ .traceset = traceset, .bookmarks = tw_bookmarks_open(traceset) };
	hold_all(self);
	return self;
}

void tw_bookmark_holds_free(TwBookmarkHolds *holds)
{
	g_ptr_array_unref(holds->holds);
	tw_bookmarks_free(holds->bookmarks);
	g_free(holds);
}

void tw_bookmark_holds_refresh(TwBookmarkHolds *holds)
{
	holds->next_refresh = g_get_monotonic_time() + REFRESH_INTERVAL_US;
	if (tw_bookmarks_refresh(holds->bookmarks))
		hold_all(holds);
}

void tw_bookmark_holds_poll(TwBookmarkHolds *holds)
{
	if (g_get_monotonic_time() >= holds->next_refresh)
		tw_bookmark_holds_refresh(holds);
}

char *tw_bookmark_holds_take_warning(TwBookmarkHolds *holds)
{
	return tw_bookmarks_take_warning(holds->bookmarks);
}
