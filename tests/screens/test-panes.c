/* Focus, layout, help and messages; and that nothing a user can press breaks the screen. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

static void expect_focus(Screen *screen, const char *keys, const char *view)
{
	screen_keys(screen, keys);
	cr_assert_str_eq(browser_focused_view(screen_browser(screen))->type->name, view, "after %s", keys);
}

Test(panes, focus_moves_and_comes_back)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	expect_focus(screen, "<tab>", "timeline");
	expect_focus(screen, "?", "help");
	expect_focus(screen, "q", "timeline");
	expect_focus(screen, "b", "bookmarks");
	expect_focus(screen, "<esc>", "timeline");
	expect_focus(screen, "<tab>", "fields");
	expect_focus(screen, "<tab>", "events");
	expect_focus(screen, "|<shift-tab>", "timeline");
	expect_focus(screen, ":view fields<enter>", "fields");
	expect_focus(screen, "b:view events<enter>", "events");
	expect_focus(screen, "<esc>", "events");
}

Test(panes, maximising_and_resizing)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	const int y = screen_find(screen, "─ Events").y;
	screen_keys(screen, "z");
	screen_expect_no(screen, "Timeline");
	screen_keys(screen, "z)");
	cr_assert_eq(screen_find(screen, "─ Events").y, y + 2);
}

Test(panes, help_follows_the_keymap_and_can_be_searched)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .keymap = "emacs", .paused = true });
	screen_keys(screen, "?");
	screen_expect(screen, "Ctrl-n, j, Down   down");
	screen_keys(screen, "/ZOOM<enter>");
	screen_expect(screen, "zoom-to-state");
	screen_expect_no(screen, "page-down");
}

Test(panes, help_and_the_manual_name_every_command)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .width = 300, .height = 80, .paused = true });
	g_autofree char *general = test_read_file(TEST_SOURCE_ROOT "/man/tracewalk-browser.7.scd");
	g_autofree char *timeline = test_read_file(TEST_SOURCE_ROOT "/man/tracewalk-timeline.7.scd");
	g_autofree char *states = test_read_file(TEST_SOURCE_ROOT "/man/tracewalk-states.7.scd");
	g_autofree char *tracing = test_read_file(TEST_SOURCE_ROOT "/man/tracewalk-record.1.scd");
	g_autofree char *tables = test_read_file(TEST_SOURCE_ROOT "/man/tracewalk-tables.7.scd");
	g_autofree char *manual = g_strconcat(general, timeline, states, tracing, tables, NULL);
	const GArray *entries = browser_catalogue(screen_browser(screen))->entries;
	screen_keys(screen, "?");
	for (guint i = 0; i < entries->len; i++) {
		const char *name = g_array_index(entries, CatalogueEntry, i).command->name;
		g_autofree char *bold = g_strdup_printf("*%s*", name);
		g_autofree char *typed = g_strdup_printf("*:%s*", name);
		screen_expect(screen, name);
		cr_expect(strstr(manual, bold) || strstr(manual, typed), "the manual lacks %s", name);
	}
}

Test(panes, what_was_noticed_on_opening_is_told_and_kept)
{
	const char *folder = test_path(test_folder(), "traces");
	test_copy(test_demo(), folder);
	test_write_text(test_path(folder, "broken/metadata"), "/* CTF 1.8 */ trace {");
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = folder, .width = 300, .height = 30, .paused = true });
	screen_expect(screen, "broken/metadata");
	screen_keys(screen, "j");
	screen_expect_no(screen, "broken/metadata");
	screen_keys(screen, ":view messages<enter>");
	screen_expect(screen, "broken/metadata");
}

static void act_at_random(Screen *screen, GRand *random)
{
	static const char *const keys[] = {
		"j",      "k",       "h",         "l",           "g",
		"G",      "w",       "w",         "s",           "a",
		"d",      "v",       "V",         "x",           "X",
		"r",      "z",       "|",         "(",           ")",
		"[",      "]",       "{",         "}",           ".",
		",",      "c",       "i",         "b",           "?",
		"J",      "0",       "e",         ":",           "<tab>",
		"<tab>",  "<enter>", "<esc>",     "<esc>",       "<pgdn>",
		"<pgup>", "<up>",    "mx<enter>", "t61%<enter>", ":view messages<enter>"
	};
	const int choice = g_rand_int_range(random, 0, 20);
	const int x = g_rand_int_range(random, 0, 100);
	const int y = g_rand_int_range(random, 0, 30);
	if (choice == 0)
		screen_resize(screen, 1 + x % (g_rand_boolean(random) ? 100 : 4), 1 + y);
	else if (choice < 4)
		screen_mouse(screen, (MouseAction)g_rand_int_range(random, MOUSE_PRESS, MOUSE_WHEEL_DOWN + 1), x, y);
	else
		screen_keys(screen, keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))]);
}

Test(panes, random_keys_clicks_and_sizes_leave_it_usable)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	for (int i = 0; i < 2000; i++) {
		act_at_random(screen, random);
		cr_assert(g_utf8_validate(screen_text(screen), -1, NULL));
	}
	screen_resize(screen, 80, 24);
	screen_keys(screen, "<esc>:view events<enter>g");
	screen_expect(screen, ">08:35:23.967");
}
