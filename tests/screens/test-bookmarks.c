/* Making, listing and changing bookmarks in the browser. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/screen.h"

#define IN_THE_STALL "08:35:25.7"

static TwBookmarkKind kind_of(const Screen *screen, const char *name)
{
	const TwBookmark *bookmark =
		tw_bookmarks_find(tw_workspace_bookmarks(browser_workspace(screen_browser(screen))), name, NULL);
	cr_assert(bookmark, "%s is missing", name);
	return tw_bookmark_kind(bookmark);
}

Test(bookmarks, mark_takes_what_the_user_is_looking_at)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = IN_THE_STALL });
	screen_keys(screen, "mevent<enter>:view timeline<enter>mtime<enter>");
	screen_keys(screen, "oworker-2<enter>xmstate<enter>vJJmrange<enter>tend<enter>mlast<enter>");
	cr_assert_eq(kind_of(screen, "event"), TW_BOOKMARK_EVENT);
	cr_assert_eq(kind_of(screen, "time"), TW_BOOKMARK_TIME);
	cr_assert_eq(kind_of(screen, "state"), TW_BOOKMARK_STATE);
	cr_assert_eq(kind_of(screen, "range"), TW_BOOKMARK_RANGE);
	cr_assert_eq(kind_of(screen, "last"), TW_BOOKMARK_EVENT);
}

Test(bookmarks, the_stall_is_found_again_after_a_restart)
{
	Screen *first = screen_open((ScreenOptions){ .go_to = IN_THE_STALL });
	screen_keys(first, "oworker-2<enter>Mthe stall<enter>:note waits for logrotate<enter>g");
	screen_free(first);

	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .width = 160, .height = 45 });
	cr_assert(strstr(screen_line(screen, 1), "▾"));
	screen_keys(screen, "b");
	screen_expect(screen, ">the stall  08:35:25.536667042  310.1 ms  state  waits for logrotate; ");
	screen_keys(screen, "<enter>");
	screen_expect(screen, ">08:35:25.536 667 042");
	screen_expect(screen, "selected 310.1 ms");
}

Test(bookmarks, renaming_noting_and_deleting)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen, "b");
	screen_expect(screen, "No bookmarks yet");
	screen_keys(screen, "qmone<enter>Gmtwo<enter>bkrfirst<enter>ea note<enter>e, longer<enter>");
	screen_expect(screen, ">first");
	screen_expect(screen, "a note, longer");
	screen_keys(screen, "x<esc>");
	screen_expect(screen, "1 of 2");
	screen_keys(screen, "x<enter>");
	screen_expect(screen, ">two");
	screen_expect(screen, "1 of 1");
}

Test(bookmarks, a_taken_name_is_refused_and_a_wrong_one_corrected)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen, "mstall<enter>Gmstall<enter>");
	screen_expect(screen, "already");
	screen_keys(screen, ":jump stal<enter>");
	screen_expect(screen, "'stall'");
	screen_keys(screen, "{");
	screen_expect(screen, ">08:35:23.967613479");
}

Test(bookmarks, a_note_never_goes_to_a_bookmark_that_was_not_picked)
{
	Screen *first = screen_open((ScreenOptions){ 0 });
	screen_keys(first, "mold<enter>");
	g_autoptr(Screen) second = screen_open((ScreenOptions){ 0 });
	screen_keys(second, ":note oops<enter>");
	screen_expect(second, "no bookmark is picked");
	screen_keys(first, "mnew<enter>");
	screen_keys(second, "b");
	screen_expect(second, "of 2");
	screen_free(first);
}
