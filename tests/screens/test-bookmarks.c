/* Making, listing and changing bookmarks in the browser. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/screen.h"
#include "tests/support/files.h"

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

Test(bookmarks, jumping_to_a_state_shows_its_row_even_before_the_states_are_built)
{
	Screen *first = screen_open((ScreenOptions){ .go_to = IN_THE_STALL });
	screen_keys(first, "oworker-2<enter>Mstall<enter>oworker-1<enter>c:jump stall<enter>");
	screen_expect(first, "> worker-2");
	screen_keys(first, "oworker-1<enter>c");
	screen_free(first);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "@stall", .paused = true });
	screen_finish_work(screen);
	screen_expect(screen, "> worker-2");
}

Test(bookmarks, marking_a_state_waits_for_the_states)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = IN_THE_STALL, .paused = true });
	screen_keys(screen, "Mearly<enter>");
	screen_expect(screen, "Building states");
	screen_finish_work(screen);
	cr_assert_eq(kind_of(screen, "early"), TW_BOOKMARK_STATE);
}

Test(bookmarks, a_selection_left_by_a_jump_is_not_marked_from_the_list)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = IN_THE_STALL });
	screen_keys(screen, "oworker-2<enter>xm");
	screen_expect(screen, "Bookmark the selected state");
	screen_keys(screen, "stall<enter>:view events<enter>:jump stall<enter>m");
	screen_expect(screen, "Bookmark the current event");
	screen_keys(screen, "first<enter>vjjvmrange<enter>kmsecond<enter>");
	cr_assert_eq(kind_of(screen, "first"), TW_BOOKMARK_EVENT);
	cr_assert_eq(kind_of(screen, "range"), TW_BOOKMARK_RANGE);
	cr_assert_eq(kind_of(screen, "second"), TW_BOOKMARK_EVENT);
}

Test(bookmarks, stepping_visits_all_that_start_together)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = IN_THE_STALL });
	screen_keys(screen, "ma<enter>mb<enter>mc<enter>g}}");
	screen_expect(screen, "At b");
	screen_keys(screen, "}");
	screen_expect(screen, "At c");
	screen_keys(screen, "}");
	screen_expect(screen, "No bookmark after");
	screen_keys(screen, "{{");
	screen_expect(screen, "At a");
}

Test(bookmarks, a_damaged_file_is_told_with_its_path_once)
{
	Screen *first = screen_open((ScreenOptions){ 0 });
	screen_keys(first, "mkept<enter>");
	screen_free(first);
	const char *folder = test_path(g_getenv("XDG_DATA_HOME"), "tracewalk/bookmarks");
	g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
	cr_assert(listing);
	for (const char *name = g_dir_read_name(listing); name; name = g_dir_read_name(listing)) {
		if (g_str_has_suffix(name, ".yaml"))
			test_write_text(test_path(folder, name), "version: 1\nbookmarks: [");
	}
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .width = 400, .height = 24 });
	const char *path = strstr(screen_line_with(screen, "set aside"), folder);
	cr_assert(path && !strstr(path + 1, folder));
}
