/* Making, changing and jumping to bookmarks, from any pane. */
#include "views/bookmarks/bookmarks.h"

#include <string.h>

#include "ui/fail.h"

static TwBookmarks *bookmarks_of(const Call *call)
{
	return tw_workspace_bookmarks(browser_workspace(call->browser));
}

static void complete_name(const Call *call, GPtrArray *candidates)
{
	const TwBookmarks *bookmarks = bookmarks_of(call);
	for (size_t i = 0; i < tw_bookmarks_count(bookmarks); i++)
		g_ptr_array_add(candidates, g_strdup(tw_bookmark_name(tw_bookmarks_get(bookmarks, i))));
}

/* Takes over `made`. */
static bool store(const Call *call, TwBookmark *made, const char *what, GError **error)
{
	g_autoptr(TwBookmark) bookmark = made;
	if (!tw_bookmarks_add(bookmarks_of(call), bookmark, TW_BOOKMARK_REFUSE, error))
		return false;
	bookmark_list_pick(call->view, call->argument);
	browser_say(call->browser, MESSAGE_INFO, "Marked %s as %s; :note TEXT adds a note", what, call->argument);
	return true;
}

static bool require_event(const Call *call, GError **error)
{
	return tw_cursor_event(browser_cursor(call->browser)) ||
	       fail(error, "there are no events, so there is nothing to mark");
}

static bool mark_time(const Call *call, GError **error)
{
	return require_event(call, error) &&
	       store(call, tw_bookmark_new_time(call->argument, browser_time(call->browser)), "this time", error);
}

static bool mark_event(const Call *call, GError **error)
{
	if (!browser_event(call->browser))
		return require_event(call, error) &&
		       fail(error, "the list has no event here; mark-time marks the time");
	return store(call, tw_bookmark_new_event(call->argument, browser_event(call->browser)), "this event",
	             error);
}

static bool mark_range(const Call *call, GError **error)
{
	TwRange selection;
	if (!browser_selection(call->browser, &selection)) {
		g_autofree char *key = browser_key_for(call->browser, browser_focused_view(call->browser), "select");
		return fail(error, "nothing is selected; %s starts a selection", key);
	}
	/* The selection must not go on growing with the cursor. */
	browser_select(call->browser, selection.begin, selection.end);
	return require_event(call, error) &&
	       store(call, tw_bookmark_new_range(call->argument, selection), "the selected range", error);
}

/* NULL if there is no state under the cursor. */
static TwBookmark *state_bookmark(const Call *call)
{
	StateOffer offer;
	if (!browser_offer_state(call->browser, &offer))
		return NULL;
	TwBookmark *bookmark = tw_bookmark_new_state(call->argument, offer.key, offer.value, offer.range);
	g_free(offer.key);
	g_free(offer.value);
	return bookmark;
}

static bool store_state(const Call *call, GError **error)
{
	TwBookmark *bookmark = state_bookmark(call);
	if (!bookmark)
		return fail(error,
		            "there is no state under the cursor; pick a row of the timeline or of the states first");
	g_autofree char *what =
		g_strdup_printf("%s = %s", tw_bookmark_state_key(bookmark), tw_bookmark_state_value(bookmark));
	return store(call, bookmark, what, error);
}

typedef struct {
	Wait wait;
	View *view;
	char *name;
} StateMark;

static bool poll_state_mark(Wait *wait, Browser *browser)
{
	const StateMark *pending = (const StateMark *)wait;
	g_autoptr(GError) error = NULL;
	wait->progress = tw_workspace_progress(browser_workspace(browser), TW_TASK_STATES);
	if (browser_await_state(browser))
		return false;
	if (!store_state(&(Call){ browser, pending->view, pending->name }, &error))
		browser_say(browser, MESSAGE_ERROR, "%s", error->message);
	return true;
}

static void free_state_mark(Wait *wait)
{
	g_free(((StateMark *)wait)->name);
	g_free(wait);
}

static bool mark_state(const Call *call, G_GNUC_UNUSED GError **error)
{
	const StateMark pending = {
		{ .activity = "Building states", .poll = poll_state_mark, .free = free_state_mark },
		call->view,
		g_strdup(call->argument)
	};
	browser_wait(call->browser, g_memdup2(&pending, sizeof pending));
	return true;
}

static bool is_state_under_cursor(const Call *call, TwRange range)
{
	g_autoptr(TwBookmark) state = state_bookmark(call);
	return state && tw_range_equal(tw_bookmark_range(state), range);
}

/* What the user is looking at: a selection just made or, on the timeline, one that the cursor is in. */
static TwBookmarkKind kind_in_sight(const Call *call)
{
	const Browser *browser = call->browser;
	const TwTime time = browser_time(browser);
	const TwEvent *event = browser_event(browser);
	const bool is_on_timeline = browser_focused_view(browser)->type->slot == SLOT_TOP;
	TwRange selection;
	if (browser_selection(browser, &selection) && selection.end > selection.begin &&
	    (browser_selection_is_fresh(browser) ||
	     (is_on_timeline && time >= selection.begin && time <= selection.end)))
		return is_state_under_cursor(call, selection) ? TW_BOOKMARK_STATE : TW_BOOKMARK_RANGE;
	return !event || (is_on_timeline && tw_event_sort_time(event) != time) ? TW_BOOKMARK_TIME
	                                                                       : TW_BOOKMARK_EVENT;
}

static const struct {
	bool (*run)(const Call *call, GError **error);
	const char *what;
} markers[] = {
	[TW_BOOKMARK_TIME] = { mark_time, "the cursor's time" },
	[TW_BOOKMARK_RANGE] = { mark_range, "the selected range" },
	[TW_BOOKMARK_EVENT] = { mark_event, "the current event" },
	[TW_BOOKMARK_STATE] = { mark_state, "the selected state" },
};

static bool mark(const Call *call, GError **error)
{
	return markers[kind_in_sight(call)].run(call, error);
}

char *bookmark_advise(View *view, const Command *command)
{
	if (command->run != mark)
		return NULL;
	return g_strconcat("Bookmark ", markers[kind_in_sight(&(Call){ view->browser, view, "" })].what, NULL);
}

static bool jump_to(const Call *call, const TwBookmark *bookmark)
{
	bookmark_list_pick(call->view, tw_bookmark_name(bookmark));
	browser_jump_to_bookmark(call->browser, tw_bookmark_name(bookmark));
	return true;
}

static bool jump(const Call *call, GError **error)
{
	const TwBookmark *bookmark = tw_bookmarks_find(bookmarks_of(call), call->argument, error);
	return bookmark && jump_to(call, bookmark);
}

static bool jump_along(const Call *call, bool forwards)
{
	const TwBookmarks *bookmarks = bookmarks_of(call);
	const size_t count = tw_bookmarks_count(bookmarks);
	const TwTime now = browser_time(call->browser);
	const char *picked = ((const BookmarkList *)call->view)->current_name;
	TwRange whole = { now, now };
	browser_range(call->browser, &whole);
	const TwBookmark *next = NULL;
	for (size_t i = 0; i < count; i++) {
		const TwBookmark *bookmark = tw_bookmarks_get(bookmarks, forwards ? i : count - 1 - i);
		const TwTime begin = MAX(tw_bookmark_range(bookmark).begin, whole.begin);
		const TwTime time =
			tw_traceset_is_ready(browser_traceset(call->browser)) ? MIN(begin, whole.end) : begin;
		/* Of those that start at the cursor, the ones up to the last visited are behind us. */
		if (time == now && picked && strcmp(picked, tw_bookmark_name(bookmark)) == 0)
			next = NULL;
		else if (!next && (forwards ? time >= now : time <= now))
			next = bookmark;
	}
	if (next)
		return jump_to(call, next);
	browser_say(call->browser, MESSAGE_INFO, "No bookmark %s the cursor", forwards ? "after" : "before");
	return true;
}

static bool next_bookmark(const Call *call, G_GNUC_UNUSED GError **error)
{
	return jump_along(call, true);
}

static bool previous_bookmark(const Call *call, G_GNUC_UNUSED GError **error)
{
	return jump_along(call, false);
}

static bool toggle_list(const Call *call, G_GNUC_UNUSED GError **error)
{
	browser_toggle(call->browser, call->view);
	return true;
}

/* Outside the list, a command changes only a bookmark that the user has just dealt with. */
static const TwBookmark *current(const Call *call, GError **error)
{
	const char *picked = ((const BookmarkList *)call->view)->current_name;
	const TwBookmark *bookmark = bookmark_list_current(call->view);
	if (bookmark && (call->view->focused || g_strcmp0(picked, tw_bookmark_name(bookmark)) == 0))
		return bookmark;
	fail(error, "no bookmark is picked; make one, jump to one, or pick one in :view bookmarks");
	return NULL;
}

static char *current_name(const Call *call, GError **error)
{
	const TwBookmark *bookmark = current(call, error);
	return bookmark ? g_strdup(tw_bookmark_name(bookmark)) : NULL;
}

static bool rename_bookmark(const Call *call, GError **error)
{
	g_autofree char *name = current_name(call, error);
	if (!name || !tw_bookmarks_rename(bookmarks_of(call), name, call->argument, error))
		return false;
	bookmark_list_pick(call->view, call->argument);
	browser_say(call->browser, MESSAGE_INFO, "Renamed %s to %s", name, call->argument);
	return true;
}

static bool set_note(const Call *call, GError **error)
{
	g_autofree char *name = current_name(call, error);
	if (!name || !tw_bookmarks_set_note(bookmarks_of(call), name, call->argument, error))
		return false;
	browser_say(call->browser, MESSAGE_INFO, "%s the note of %s", *call->argument ? "Saved" : "Removed",
	            name);
	return true;
}

static bool offer(const Call *call, const char *command, const char *argument)
{
	g_autofree char *line = g_strconcat(command, " ", argument, NULL);
	browser_prompt(call->browser, line);
	return true;
}

static bool edit_note(const Call *call, GError **error)
{
	const TwBookmark *bookmark = current(call, error);
	return bookmark && offer(call, "note", tw_bookmark_note(bookmark));
}

/* Without a name it only offers the command, so that Enter confirms. */
static bool delete_bookmark(const Call *call, GError **error)
{
	if (!*call->argument) {
		const TwBookmark *bookmark = current(call, error);
		return bookmark && offer(call, "delete-bookmark", tw_bookmark_name(bookmark));
	}
	if (!tw_bookmarks_remove(bookmarks_of(call), call->argument, error))
		return false;
	browser_say(call->browser, MESSAGE_INFO, "Deleted %s", call->argument);
	return true;
}

const Command bookmark_commands[] = {
	{ "mark", "NAME", "Bookmark a new selection, or else this event or time", mark, NULL },
	{ "mark-time", "NAME", "Bookmark the cursor's time", mark_time, NULL },
	{ "mark-event", "NAME", "Bookmark the current event", mark_event, NULL },
	{ "mark-range", "NAME", "Bookmark the selected range", mark_range, NULL },
	{ "mark-state", "NAME", "Bookmark the state under the cursor", mark_state, NULL },
	{ "jump", "NAME", "Jump to a bookmark", jump, complete_name },
	{ "next-bookmark", NULL, "Jump to the next bookmark", next_bookmark, NULL },
	{ "previous-bookmark", NULL, "Jump to the previous bookmark", previous_bookmark, NULL },
	{ "bookmarks", NULL, "Open or close the list of bookmarks", toggle_list, NULL },
	{ "rename-bookmark", "NAME", "Give the current bookmark a new name", rename_bookmark, NULL },
	{ "note", "[TEXT]", "Set the current bookmark's note", set_note, NULL },
	{ "edit-note", NULL, "Edit that note", edit_note, NULL },
	{ "delete-bookmark", "[NAME]", "Delete it for good; Enter confirms", delete_bookmark, complete_name },
	{ 0 },
};
