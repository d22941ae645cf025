/* One bookmark. */
#include "workspace/bookmark.h"

#include "traceset/anchor.h"
#include "traceset/traceset.h"

static TwBookmark *new_bookmark(TwBookmarkKind kind, const char *name, TwRange range)
{
	TwBookmark *bookmark = g_new0(TwBookmark, 1);
	bookmark->kind = kind;
	bookmark->name = g_strdup(name);
	bookmark->note = g_strdup("");
	bookmark->range = range;
	return bookmark;
}

TwBookmark *tw_bookmark_new_time(const char *name, TwTime time)
{
	return new_bookmark(TW_BOOKMARK_TIME, name, (TwRange){ time, time });
}

TwBookmark *tw_bookmark_new_range(const char *name, TwRange range)
{
	return new_bookmark(TW_BOOKMARK_RANGE, name, range);
}

TwBookmark *tw_bookmark_new_event(const char *name, const TwEvent *event)
{
	const TwTime time = tw_event_sort_time(event);
	const TwAnchor anchor = tw_event_anchor(event);
	TwBookmark *bookmark = new_bookmark(TW_BOOKMARK_EVENT, name, (TwRange){ time, time });
	bookmark->home = tw_event_trace(event);
	bookmark->event_stream = g_strdup(anchor.stream);
	bookmark->event_time = anchor.time;
	bookmark->event_rank = anchor.rank;
	return bookmark;
}

TwBookmark *tw_bookmark_new_state(const char *name, const char *key, const char *value, TwRange range)
{
	TwBookmark *bookmark = new_bookmark(TW_BOOKMARK_STATE, name, range);
	bookmark->state_key = g_strdup(key);
	bookmark->state_value = g_strdup(value);
	return bookmark;
}

void tw_bookmark_set_note(TwBookmark *bookmark, const char *note)
{
	char *copy = g_strdup(note ? note : "");
	g_free(bookmark->note);
	bookmark->note = copy;
}

TwBookmark *tw_bookmark_copy(const TwBookmark *bookmark)
{
	TwBookmark *copy = g_memdup2(bookmark, sizeof *bookmark);
	copy->name = g_strdup(bookmark->name);
	copy->label = NULL;
	copy->note = g_strdup(bookmark->note);
	copy->state_key = g_strdup(bookmark->state_key);
	copy->state_value = g_strdup(bookmark->state_value);
	copy->event_stream = g_strdup(bookmark->event_stream);
	copy->id = g_strdup(bookmark->id);
	copy->home_identity = g_strdup(bookmark->home_identity);
	return copy;
}

/* Drift may round two times to one, or one to two; but a moment must stay a moment, and a span a span. */
static TwRange keep_shape(TwRange moved, TwRange original)
{
	if (original.begin == original.end)
		return (TwRange){ moved.begin, moved.begin };
	return (TwRange){ moved.begin, MAX(moved.end, tw_time_add(moved.begin, 1)) };
}

static TwRange own_range(const TwBookmark *bookmark, const TwClockMap *clock, bool is_at_home)
{
	const TwRange range = bookmark->range;
	if (is_at_home && bookmark->event_stream && range.begin == range.end &&
	    tw_clock_from_own(clock, bookmark->event_time) == range.begin)
		return (TwRange){ bookmark->event_time, bookmark->event_time };
	/* A state's end is not part of it. */
	if (bookmark->state_key)
		return (TwRange){ tw_clock_to_own(clock, range.begin), tw_clock_to_own(clock, range.end) };
	return tw_clock_range_to_own(clock, range);
}

TwBookmark *tw_bookmark_to_trace(const TwBookmark *bookmark, const TwTraceset *traceset, const TwTrace *trace)
{
	TwBookmark *copy = tw_bookmark_copy(bookmark);
	const TwClockMap clock = tw_traceset_stored_clock(traceset, trace);
	const TwRange own = own_range(bookmark, &clock, trace == bookmark->home);
	copy->range = keep_shape(own, bookmark->range);
	return copy;
}

TwBookmark *tw_bookmark_from_trace(const TwBookmark *bookmark, const TwTraceset *traceset,
                                   const TwTrace *trace)
{
	TwBookmark *copy = tw_bookmark_copy(bookmark);
	const TwClockMap clock = tw_traceset_stored_clock(traceset, trace);
	const TwRange shown = tw_clock_range_from_own(&clock, bookmark->range);
	copy->range = keep_shape(shown, bookmark->range);
	copy->source = trace;
	return copy;
}

void tw_bookmark_free(TwBookmark *bookmark)
{
	if (!bookmark)
		return;
	g_free(bookmark->name);
	g_free(bookmark->label);
	g_free(bookmark->note);
	g_free(bookmark->state_key);
	g_free(bookmark->state_value);
	g_free(bookmark->event_stream);
	g_free(bookmark->id);
	g_free(bookmark->home_identity);
	g_free(bookmark);
}

static void free_element(gpointer bookmark)
{
	tw_bookmark_free(bookmark);
}

GPtrArray *tw_bookmark_array_new(void)
{
	return g_ptr_array_new_with_free_func(free_element);
}

TwBookmarkKind tw_bookmark_kind(const TwBookmark *bookmark)
{
	return bookmark->kind == TW_BOOKMARK_EVENT && !bookmark->home ? TW_BOOKMARK_TIME : bookmark->kind;
}

const char *tw_bookmark_name(const TwBookmark *bookmark)
{
	return bookmark->label ? bookmark->label : bookmark->name;
}

const char *tw_bookmark_note(const TwBookmark *bookmark)
{
	return bookmark->note;
}

TwRange tw_bookmark_range(const TwBookmark *bookmark)
{
	return bookmark->range;
}

bool tw_bookmark_place(const TwBookmark *bookmark, const TwTraceset *traceset, TwPlace *place)
{
	const TwAnchor anchor = { bookmark->event_stream, bookmark->event_time, bookmark->event_rank };
	return tw_bookmark_kind(bookmark) == TW_BOOKMARK_EVENT &&
	       tw_anchor_find(traceset, bookmark->home, anchor, place);
}

const char *tw_bookmark_state_key(const TwBookmark *bookmark)
{
	return bookmark->state_key;
}

const char *tw_bookmark_state_value(const TwBookmark *bookmark)
{
	return bookmark->state_value;
}
