/* Jumps. One that goes beyond what has been read waits for the background work to get there. */
#include "ui/internal.h"

#include "base/time_parse.h"
#include "ui/fail.h"

#define DAY (86400 * TW_SECOND)

typedef struct Jump Jump;
struct Jump {
	Wait wait;
	/* Goes there if it can; false if the trace has not been read that far. */
	bool (*attempt)(const Jump *jump, Browser *browser);
	TwTime time;
	char *text;
};

bool jump_can_reach(const Browser *browser, TwTime time)
{
	TwRange range;
	return tw_traceset_is_ready(browser_traceset(browser)) ||
	       (browser_range(browser, &range) && time <= range.end);
}

static bool poll_jump(Wait *wait, Browser *browser)
{
	const Jump *jump = (const Jump *)wait;
	wait->progress = tw_workspace_progress(browser->workspace, TW_TASK_PREPARE);
	return jump->attempt(jump, browser);
}

static void free_jump(Wait *wait)
{
	g_free(((Jump *)wait)->text);
	g_free(wait);
}

static void start(Browser *browser, Jump jump)
{
	jump.wait = (Wait){ .activity = READING_ACTIVITY, .poll = poll_jump, .free = free_jump };
	browser_wait(browser, g_memdup2(&jump, sizeof jump));
}

static bool reach(Browser *browser, TwTime time)
{
	if (!jump_can_reach(browser, time))
		return false;
	browser_remember_place(browser);
	browser_move_to(browser, time);
	return true;
}

static bool attempt_time(const Jump *jump, Browser *browser)
{
	return reach(browser, jump->time);
}

void browser_jump_to(Browser *browser, TwTime time)
{
	start(browser, (Jump){ .attempt = attempt_time, .time = time });
}

void browser_jump_to_start(Browser *browser)
{
	g_autoptr(TwCursor) cursor = tw_cursor_new(browser_traceset(browser));
	tw_cursor_next(cursor);
	browser_remember_place(browser);
	browser_move_to_event(browser, cursor);
	list_arrive(browser, ARRIVE_WITH_CURSOR);
}

static bool attempt_end(G_GNUC_UNUSED const Jump *jump, Browser *browser)
{
	if (!reach(browser, TW_TIME_MAX))
		return false;
	g_autoptr(TwCursor) cursor = tw_cursor_copy(browser_cursor(browser));
	tw_cursor_seek(cursor, TW_TIME_MAX);
	tw_cursor_previous(cursor);
	browser_move_to_event(browser, cursor);
	list_arrive(browser, ARRIVE_WITH_CURSOR);
	return true;
}

void browser_jump_to_end(Browser *browser)
{
	if (browser_is_live(browser)) {
		browser_remember_place(browser);
		live_follow(browser);
		return;
	}
	start(browser, (Jump){ .attempt = attempt_end });
}

static void show_range(Browser *browser, TwRange range)
{
	TwRange whole;
	if (!browser_range(browser, &whole))
		return;
	range = (TwRange){ CLAMP(range.begin, whole.begin, whole.end), CLAMP(range.end, whole.begin, whole.end) };
	browser_select(browser, range.begin, range.end);
	browser->navigation.is_selection_fresh = false;
	browser_zoom_to(browser, range);
}

static bool attempt_bookmark(const Jump *jump, Browser *browser)
{
	g_autoptr(GError) error = NULL;
	const TwBookmark *bookmark =
		tw_bookmarks_find(tw_workspace_bookmarks(browser->workspace), jump->text, &error);
	if (!bookmark) {
		browser_say(browser, MESSAGE_ERROR, "%s", error->message);
		return true;
	}
	const TwRange range = tw_bookmark_range(bookmark);
	const char *note = tw_bookmark_note(bookmark);
	TwPlace place;
	if (!jump_can_reach(browser, range.end) || !reach(browser, range.begin))
		return false;
	if (tw_bookmark_place(bookmark, browser_traceset(browser), &place))
		browser_move_to_place(browser, place);
	if (range.end > range.begin)
		show_range(browser, range);
	browser_say(browser, MESSAGE_INFO, "At %s%s%s", tw_bookmark_name(bookmark), *note ? ": " : "", note);
	if (tw_bookmark_kind(bookmark) == TW_BOOKMARK_STATE)
		panes_reveal_state(&browser->panes, tw_bookmark_state_key(bookmark));
	return true;
}

void browser_jump_to_bookmark(Browser *browser, const char *name)
{
	start(browser, (Jump){ .attempt = attempt_bookmark, .text = g_strdup(name) });
}

/* Reads times as if the traceset ended `extra` after what has been read. */
typedef struct {
	TwTimeContext base;
	Browser *browser;
	TwDuration extra;
} Context;

static bool supposed_range(const TwTimeContext *base, TwRange *range)
{
	const Context *context = (const Context *)base;
	if (!browser_range(context->browser, range))
		return false;
	range->end = tw_time_add(range->end, context->extra);
	return true;
}

static bool known_range(const TwTimeContext *base, TwRange *range)
{
	const Browser *browser = ((const Context *)base)->browser;
	return tw_traceset_is_ready(browser_traceset(browser)) && browser_range(browser, range);
}

static bool bookmark_time(const TwTimeContext *base, const char *name, TwTime *time, GError **error)
{
	TwWorkspace *workspace = ((const Context *)base)->browser->workspace;
	const TwBookmark *bookmark = tw_bookmarks_find(tw_workspace_bookmarks(workspace), name, error);
	if (bookmark)
		*time = tw_bookmark_range(bookmark).begin;
	return bookmark != NULL;
}

static bool parse(Browser *browser, const char *text, const TwTime *cursor, TwDuration extra, TwTime *time,
                  GError **error)
{
	const Context context = { { tw_workspace_zone(browser->workspace), cursor, supposed_range, known_range,
		                        bookmark_time },
		                      browser,
		                      extra };
	return tw_time_parse(text, &context.base, time, error);
}

static void say_if_outside(Browser *browser, TwTime time)
{
	const TwDuration miss = tw_time_between(browser_time(browser), time);
	if (miss != 0 && tw_cursor_event(browser_cursor(browser)) && time != TW_TIME_MIN && time != TW_TIME_MAX)
		browser_say(browser, MESSAGE_INFO, "That is %s %s event",
		            tw_format_duration(ABS(miss), browser_charset(browser)).text,
		            miss < 0 ? "before the first" : "after the last");
}

/* A time that misses the trace by more than a day and its own length was meant some other way. */
static bool refuse_if_far(Browser *browser, const char *text, TwTime time)
{
	TwRange range;
	if (time == TW_TIME_MIN || time == TW_TIME_MAX || !jump_can_reach(browser, time) ||
	    !browser_range(browser, &range))
		return false;
	const TwDuration miss = MAX(tw_time_between(time, range.begin), tw_time_between(range.end, time));
	if (miss <= MAX(DAY, tw_time_between(range.begin, range.end)))
		return false;
	browser_say(
		browser, MESSAGE_ERROR,
		"'%s' is %s %s the trace; give a whole time, as in %s, or a step, as in +0.5s", text,
		tw_format_duration(miss, browser_charset(browser)).text, time < range.begin ? "before" : "after",
		tw_format_time(browser_time(browser), TW_TIME_OF_DAY, tw_workspace_zone(browser->workspace)).text);
	return true;
}

/* A time such as "50%" is not known until the end is: it comes out differently if the trace is longer. */
static bool reach_text(Browser *browser, const char *text, const TwTime *cursor)
{
	const bool is_ready = tw_traceset_is_ready(browser_traceset(browser));
	g_autoptr(GError) error = NULL;
	TwTime time = 0;
	TwTime if_longer = 0;
	if (!parse(browser, text, cursor, 0, &time, &error)) {
		browser_say(browser, MESSAGE_ERROR, "%s", error->message);
		return true;
	}
	if (!is_ready && (!parse(browser, text, cursor, TW_SECOND, &if_longer, NULL) || if_longer != time))
		return false;
	if (refuse_if_far(browser, text, time))
		return true;
	if (!reach(browser, time))
		return false;
	say_if_outside(browser, time);
	return true;
}

static bool attempt_typed(const Jump *jump, Browser *browser)
{
	return reach_text(browser, jump->text, &jump->time);
}

static bool attempt_option(const Jump *jump, Browser *browser)
{
	return reach_text(browser, jump->text, NULL);
}

bool jump_to_text(Browser *browser, const char *text, const TwTime *cursor, GError **error)
{
	TwTime time = 0;
	if (browser_awaited(browser))
		return fail(error, "there is nowhere to go until the first events come");
	if (!parse(browser, text, cursor, 0, &time, error))
		return false;
	if (*text == '@' && tw_bookmarks_find(tw_workspace_bookmarks(browser->workspace), text + 1, NULL))
		browser_jump_to_bookmark(browser, text + 1);
	else
		start(browser, (Jump){ .attempt = cursor ? attempt_typed : attempt_option,
		                       .time = cursor ? *cursor : 0,
		                       .text = g_strdup(text) });
	return true;
}
