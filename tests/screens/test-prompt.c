/* The prompt, and keys of several strokes. */
#include <criterion/criterion.h>

#include "tests/screens/screen.h"
#include "ui/driver.h"

static void expect_prompt(Screen *screen, const char *keys, const char *line)
{
	screen_keys(screen, keys);
	cr_assert_str_eq(screen_line(screen, -1), line, "got %s, not %s", screen_line(screen, -1), line);
}

Test(prompt, editing)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	expect_prompt(screen, ":mark one twµ<backspace>o", ":mark one two");
	expect_prompt(screen, "<ctrl-w>three<alt-b><left>!<home><delete>M", ":Mark one! three");
	expect_prompt(screen, "<ctrl-k>", ":M");
	screen_keys(screen, "<backspace><backspace>");
	screen_expect(screen, "t goto");
}

Test(prompt, completion_extends_and_then_cycles)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	expect_prompt(screen, ":vi<tab>bo<tab>", ":view bookmarks");
	expect_prompt(screen, "<esc>:zo<tab>", ":zoom-");
	screen_expect(screen, "zoom-in  zoom-out");
	expect_prompt(screen, "<tab><tab>", ":zoom-out");
	expect_prompt(screen, "<shift-tab>", ":zoom-in");
	expect_prompt(screen, "<esc>:offset u<tab>1ms", ":offset ust 1ms");
}

Test(prompt, history_outlives_the_run_and_follows_what_is_typed)
{
	Screen *first = screen_open((ScreenOptions){ .paused = true });
	screen_keys(first, "t10%<enter>:zoom-in<enter>t20%<enter>");
	screen_free(first);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	expect_prompt(screen, ":<up><up>", ":zoom-in");
	expect_prompt(screen, "<esc>t<up><up><up>", ":goto 10%");
	expect_prompt(screen, "<down><down>", ":goto");
}

Test(prompt, a_paste_runs_nothing_by_itself)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	screen_paste(screen, "[08:35:25.536644360]\nq\n");
	expect_prompt(screen, "", ":goto [08:35:25.536644360] q");
	screen_keys(screen, "<enter>");
	screen_expect(screen, ">08:35:25.536644360");
}

Test(prompt, wrong_and_shortened_names)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	screen_keys(screen, ":gotto 5%<enter>");
	screen_expect(screen, "unknown command 'gotto'; did you mean 'goto'?");
	screen_keys(screen, ":view timelin<enter>");
	screen_expect(screen, "did you mean 'timeline'?");
	screen_keys(screen, ":pan<enter>");
	screen_expect(screen, "pan-left, pan-right");
	screen_keys(screen, ":q<enter>");
	cr_assert_eq(browser_take_request(screen_browser(screen)), REQUEST_QUIT);
}

Test(prompt, escape_and_a_key_sent_together_are_both_heard)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true });
	screen_keys(screen, ":abc<alt-G>");
	screen_expect(screen, ">08:35:26.416522319");
}

Test(prompt, keys_of_several_strokes)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .paused = true, .keymap = "vim" });
	expect_prompt(screen, "Gg", " g ...");
	screen_keys(screen, "g");
	screen_expect(screen, ">08:35:23.967613479");
	screen_keys(screen, "gy");
	screen_expect(screen, "g y does nothing here");
}
