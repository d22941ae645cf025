/* The shared cursor, window and selection: jumps, zoom, history, offsets, waiting and restarts. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "ui/driver.h"

#define FIRST INT64_C(1798187723967613479)
#define LAST INT64_C(1798187726416522319)
#define FUTEX INT64_C(1798187725536644360)

static TwTime event_time(const Screen *screen)
{
	return tw_event_sort_time(browser_event(screen_browser(screen)));
}

static TwDuration window_length(const Screen *screen)
{
	const TwRange window = browser_window(screen_browser(screen));
	return window.end - window.begin;
}

Test(navigation, goto_takes_every_form_of_time)
{
	static const char *const forms[] = {
		"08:35:25.53664",
		"08:35:25.536 644 360",
		"2026-12-25T08:35:25.536644360Z",
		"2026-12-25 09:35:25,53664+01:00",
		"1798187725.536644360",
		"1798187725536644360",
		"+1569030881 ns",
		"@futex",
		"[08:35:25.536644360] (+0.000032652) demo syscall_entry_futex: { cpu_id = 0 }",
	};
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = forms[0] });
	screen_keys(screen, "mfutex<enter>");
	for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
		screen_keys(screen, "tstart<enter>t");
		cr_assert_eq(event_time(screen), FIRST);
		screen_keys(screen, forms[i]);
		screen_keys(screen, "<enter>");
		cr_assert_eq(event_time(screen), FUTEX, "%s", forms[i]);
	}
	screen_keys(screen, "t50%<enter>");
	cr_assert_eq(browser_time(screen_browser(screen)), FIRST + (LAST - FIRST) / 2);
	screen_keys(screen, "tend<enter>t+2s<enter>");
	cr_assert_eq(event_time(screen), LAST);
	screen_expect(screen, "That is 2 s after the last event");
}

Test(navigation, a_bad_time_is_explained_and_moves_nothing)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen, "tnoon<enter>");
	const Rect message = screen_find(screen, "noon");
	cr_assert_eq(screen_cell(screen, message.x, message.y).role, ROLE_ERROR);
	cr_assert_eq(event_time(screen), FIRST);
}

Test(navigation, back_and_forward_restore_cursor_and_zoom)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "1798187725536644360" });
	screen_keys(screen, "wwwGs[");
	cr_assert_eq(event_time(screen), FUTEX);
	cr_assert_eq(window_length(screen), (LAST - FIRST) / 8);
	screen_keys(screen, "]");
	cr_assert_eq(event_time(screen), LAST);
	screen_keys(screen, "[g]");
	screen_expect(screen, "No later jump");
}

Test(navigation, zoom_keeps_the_cursor_in_view_down_to_nanoseconds)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "1798187725536644360" });
	for (int i = 0; i < 40; i++) {
		screen_keys(screen, "w");
		const TwRange window = browser_window(screen_browser(screen));
		cr_assert(window.begin <= FUTEX && FUTEX <= window.end);
	}
	cr_assert_eq(window_length(screen), 10);
	for (int i = 0; i < 40; i++)
		screen_keys(screen, "s");
	cr_assert_eq(window_length(screen), LAST - FIRST);
}

Test(navigation, panning_stops_at_the_end_and_brings_the_cursor)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_keys(screen, "wwdddddddddddddddddddd");
	const TwRange window = browser_window(screen_browser(screen));
	cr_assert(window.end == LAST && event_time(screen) >= window.begin);
	cr_assert_eq(screen_cell(screen, 70, 1).overlay, ROLE_WINDOW);
	cr_assert_eq(screen_cell(screen, 10, 1).overlay, ROLE_TEXT);
}

Test(navigation, selecting_with_keys)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "1798187725536644360" });
	screen_keys(screen, "vt08:35:25.846837262<enter>vjV");
	screen_expect(screen, "selected 310.2 ms");
	cr_assert(window_length(screen) > 310192902 && window_length(screen) < 400000000);
	screen_keys(screen, "<esc>V");
	screen_expect(screen, "nothing is selected");
}

Test(navigation, the_mouse_clicks_scrolls_and_drags)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "1798187725536644360" });
	const Rect row = screen_find(screen, "08:35:25.536700345");
	screen_mouse(screen, MOUSE_PRESS, row.x, row.y);
	cr_assert_eq(screen_find(screen, ">08:35:25.536700345").y, row.y);
	screen_mouse(screen, MOUSE_RELEASE, row.x, row.y);
	screen_mouse(screen, MOUSE_WHEEL_UP, row.x, row.y);
	cr_assert_eq(event_time(screen), FUTEX);
	screen_mouse(screen, MOUSE_PRESS, 40, 1);
	screen_mouse(screen, MOUSE_DRAG, 200, 9);
	screen_expect(screen, "selected 1.224 s");
}

Test(navigation, an_offset_keeps_the_cursor_on_its_event)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "1798187725536644360" });
	screen_keys(screen, ":offset kernel +1 s<enter>");
	screen_finish_work(screen);
	screen_expect(screen, ">08:35:26.536644360");
	screen_expect(screen, "offset kernel 1s");
	screen_keys(screen, ":offset kernel fast<enter>:offset nothing 1s<enter>");
	screen_expect(screen, "demo/kernel");
	cr_assert_eq(event_time(screen), FUTEX + TW_SECOND);
}

Test(navigation, reopening_restores_the_position_unless_options_say_otherwise)
{
	Screen *screen = screen_open((ScreenOptions){ .go_to = "1798187725536644360" });
	screen_keys(screen, ":offset kernel 2ms<enter>wwvjv");
	const TwTime time = event_time(screen);
	const TwRange window = browser_window(screen_browser(screen));
	screen_free(screen);

	screen = screen_open((ScreenOptions){ 0 });
	cr_assert_eq(event_time(screen), time);
	cr_assert_eq(browser_window(screen_browser(screen)).begin, window.begin);
	screen_keys(screen, "k");
	screen_expect(screen, "Offset restored: demo/kernel is shifted by 2ms");
	screen_expect(screen, "selected ");
	screen_free(screen);

	screen = screen_open((ScreenOptions){ .go_to = "start", .offset = "kernel=0" });
	cr_assert_eq(event_time(screen), FIRST);
	screen_expect_no(screen, "Offset restored");
	screen_free(screen);
}

/* One packet with no header and a clock that wraps, which must be read before it can be searched. */
static const char *write_capture(void)
{
	const char *folder = test_folder();
	g_autoptr(TestBits) bits = test_bits_new(TEST_LITTLE_ENDIAN);
	for (uint64_t n = 0; n <= 500000; n++) {
		test_bits_put(bits, n * 100000, 32);
		test_bits_put(bits, n, 32);
	}
	test_write_raw_trace(
		folder,
		"/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; }; clock { name = c; };"
		"stream { event.header := struct { integer { size = 32; map = clock.c.value; } timestamp; }; };"
		"event { name = tick; fields := struct { integer { size = 32; } n; }; };",
		bits);
	return folder;
}

Test(navigation, a_far_jump_waits_and_keys_typed_ahead_follow_it)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_capture(), .paused = true });
	screen_keys(screen, "t50%<enter>jj");
	screen_expect(screen, "Esc cancels");
	cr_assert_eq(event_time(screen), 0);
	screen_finish_work(screen);
	cr_assert_eq(event_time(screen), INT64_C(250002) * 100000);
}

Test(navigation, escape_cancels_a_wait_and_what_was_typed_behind_it)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_capture(), .paused = true });
	screen_keys(screen, "Gjjj<esc>j");
	screen_expect_no(screen, "Esc cancels");
	cr_assert_not(tw_traceset_is_ready(browser_traceset(screen_browser(screen))));
	screen_finish_work(screen);
	cr_assert_eq(event_time(screen), 100000);
}

Test(navigation, a_position_not_yet_restored_is_kept_until_the_user_moves)
{
	const char *path = write_capture();
	screen_free(screen_open((ScreenOptions){ .path = path, .go_to = "50%" }));
	screen_free(screen_open((ScreenOptions){ .path = path, .paused = true }));
	screen_free(screen_open((ScreenOptions){ .path = path, .go_to = "90%", .paused = true }));
	Screen *screen = screen_open((ScreenOptions){ .path = path });
	cr_assert_eq(event_time(screen), INT64_C(250000) * 100000);
	screen_free(screen);

	screen = screen_open((ScreenOptions){ .path = path, .paused = true });
	screen_keys(screen, "<esc>j");
	screen_free(screen);
	screen = screen_open((ScreenOptions){ .path = path });
	cr_assert_eq(event_time(screen), 100000);
	screen_free(screen);
}

Test(navigation, jumps_follow_their_events_through_an_offset)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "1798187725536644360" });
	screen_keys(screen, "G:offset kernel 1s<enter>[");
	cr_assert_eq(event_time(screen), FUTEX + TW_SECOND);
}

Test(navigation, a_refused_offset_changes_nothing)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "1798187725536644360" });
	screen_keys(screen, "G:offset kernel 9000000000s<enter>");
	screen_expect(screen, "outside the years");
	cr_assert_not(tw_workspace_is_busy(browser_workspace(screen_browser(screen))));
	screen_keys(screen, "[");
	cr_assert_eq(event_time(screen), FUTEX);
}

Test(navigation, suspend_and_quit_do_not_wait_but_a_typed_name_is_no_command)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	screen_keys(screen, "xmq");
	cr_assert_eq(browser_take_request(screen_browser(screen)), REQUEST_NONE);
	screen_keys(screen, "<ctrl-z>");
	cr_assert_eq(browser_take_request(screen_browser(screen)), REQUEST_SUSPEND);
	screen_keys(screen, "<esc>xj.q");
	cr_assert_eq(browser_take_request(screen_browser(screen)), REQUEST_QUIT);
}

Test(navigation, a_time_far_outside_is_refused)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "1798187725536644360" });
	screen_keys(screen, "t.5<enter>t25.536<enter>");
	screen_expect(screen, "before the trace; give a whole time");
	cr_assert_eq(event_time(screen), FUTEX);
}
