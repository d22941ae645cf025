/* Using the timeline on the demo, whose worker-2 waits 310 ms for a lock that logrotate holds. */
#include <criterion/criterion.h>

#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "ui/browser.h"

#define SWITCHED_OUT INT64_C(1798187725536667042)
#define WOKEN INT64_C(1798187725846732505)
#define SWITCHED_IN INT64_C(1798187725846824398)
#define TO_THE_STALL ":goto 08:35:25.7<enter>:find-row worker-2<enter>"

static void expect_stall_selected(const Screen *screen)
{
	TwRange selection = { 0 };
	cr_assert(browser_selection(screen_browser(screen), &selection));
	cr_expect_eq(selection.begin, SWITCHED_OUT);
	cr_expect_eq(selection.end, WOKEN);
}

Test(demo, the_first_screen_shows_the_stall)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	cr_expect_not_null(strstr(screen_line_with(screen, "worker-2     203"), "·····"));
	cr_expect_null(strstr(screen_line_with(screen, "worker-1     202"), "···"));
	screen_expect(screen, "logrotate    205");
	screen_expect(screen, "█ user  ▓ syscall");
	screen_expect(screen, "2.449 s across");
}

Test(demo, the_state_at_the_cursor_is_told_selected_and_zoomed_to)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen, TO_THE_STALL ":select-state<enter>:zoom-to-state<enter>");
	screen_expect(screen, "worker-2 blocked for 310.1 ms (futex)");
	screen_expect(screen, "━ 310.1 ms ━");
	cr_expect_not_null(strstr(screen_line_with(screen, "> worker-2"), "· futex ·"));
	expect_stall_selected(screen);
}

Test(demo, the_cursor_steps_through_changes)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen, TO_THE_STALL ":next-change<enter>");
	cr_expect_eq(browser_time(screen_browser(screen)), WOKEN);
	screen_expect(screen, "worker-2 runnable for 91.89 µs");
	screen_keys(screen, ":next-change<enter>");
	cr_expect_eq(browser_time(screen_browser(screen)), SWITCHED_IN);
	screen_keys(screen, ":previous-change<enter>:previous-change<enter>");
	cr_expect_eq(browser_time(screen_browser(screen)), SWITCHED_OUT);
	screen_keys(screen, ":goto start<enter>:previous-change<enter>");
	screen_expect(screen, "no earlier change");
	screen_keys(screen, ":goto end<enter>:next-change<enter>");
	screen_expect(screen, "no later change");
}

Test(demo, commands_wait_for_the_states)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	screen_expect(screen, "building states: 0%");
	screen_keys(screen, ":find-row 203<enter>:goto 08:35:25.7<enter>:select-state<enter>");
	screen_finish_work(screen);
	expect_stall_selected(screen);
}

Test(demo, a_bookmarked_state_and_its_row_are_there_after_a_restart)
{
	Screen *first = screen_open((ScreenOptions){ 0 });
	screen_keys(first, TO_THE_STALL ":mark-state stall<enter>");
	screen_free(first);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_expect(screen, "▾stall");
	screen_expect(screen, "> worker-2");
	screen_keys(screen, ":jump stall<enter>");
	expect_stall_selected(screen);
}

Test(demo, the_row_stays_current_when_an_offset_changes)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen, TO_THE_STALL ":offset kernel 1ms<enter>");
	screen_finish_work(screen);
	screen_keys(screen, ":next-change<enter>");
	cr_expect_eq(browser_time(screen_browser(screen)), WOKEN + 1000000);
}

Test(demo, idle_rows_can_be_hidden_and_still_be_found)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen,
	            TO_THE_STALL ":zoom-to-state<enter>:zoom-in<enter>:zoom-in<enter>:toggle-idle-rows<enter>");
	screen_expect(screen, "active threads");
	screen_expect_no(screen, "worker-2     203");
	screen_expect(screen, "worker-1     202");
	screen_keys(screen, ":find-row 203<enter>");
	screen_expect(screen, "> worker-2");
	screen_keys(screen, ":find-row nobody<enter>");
	screen_expect(screen, "No row has the name or id \"nobody\"");
}

Test(demo, cpus_say_what_they_run)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen, ":next-rows<enter>:find-row 1<enter>:goto 08:35:25.846732505<enter>");
	screen_expect(screen, "Timeline: CPUs");
	cr_expect_not_null(strstr(screen_line_with(screen, "CPU 1 syscall for"), "(logrotate 205)"));
	screen_keys(screen, ":next-rows<enter>");
	screen_expect_no(screen, "Timeline: CPUs");
}

Test(demo, any_size_will_do)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen, TO_THE_STALL ":select-state<enter>:view timeline<enter>");
	for (int size = 1; size < 30; size++) {
		screen_resize(screen, size, size);
		screen_keys(screen, "<pgdn><pgup>");
		screen_text(screen);
	}
	screen_resize(screen, 300, 80);
	screen_expect(screen, "> worker-2");
}

Test(demo, without_its_kernel_trace_it_shows_the_workers)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = test_path(test_demo(), "ust") });
	screen_expect(screen, "Timeline: workers");
	screen_expect(screen, ">worker-0");
}
