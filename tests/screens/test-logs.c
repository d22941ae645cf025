/* How the entries of a text log read. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

static const char *write_log(void)
{
	const char *path = test_path(test_folder(), "app.log");
	test_write_text(path, "2026-03-01T14:02:07.100Z INFO all is \"well\"\n"
	                      "2026-03-01T14:02:07.200Z ERROR it broke\r\n"
	                      "Error: bell \a\r\n"
	                      "\tat main(a.c:1)\r\n"
	                      "2026-03-01T14:02:07.300Z WARN slow\n");
	return path;
}

static Role role_of(Screen *screen, const char *text)
{
	const Rect found = screen_find(screen, text);
	return screen_cell(screen, found.x, found.y).role;
}

Test(logs, the_list_has_the_first_line_and_the_fields_have_them_all)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_log(), .width = 120, .height = 30 });
	screen_expect(screen, "log:info    all is \"well\"   ");
	screen_expect(screen, "log:error   ↵2 it broke   ");
	cr_expect_eq(role_of(screen, "log:error   ↵"), ROLE_ERROR);
	cr_expect_eq(role_of(screen, "log:warning slow"), ROLE_WARNING);
	screen_keys(screen, "j");
	const int top = screen_find(screen, "▾ payload").y;
	cr_expect(g_str_has_suffix(screen_line(screen, top + 1), "▾ message"));
	cr_expect(g_str_has_suffix(screen_line(screen, top + 2), "│     it broke"));
	cr_expect(g_str_has_suffix(screen_line(screen, top + 3), "│     Error: bell \\x07"), "%s",
	          screen_text(screen));
	cr_expect(g_str_has_suffix(screen_line(screen, top + 4), "│         at main(a.c:1)"));
	screen_expect_no(screen, "{}");
	screen_expect_no(screen, "activity");
}

Test(logs, one_is_added_beside_a_trace_and_hidden_and_removed)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .width = 160, .height = 45 });
	g_autofree char *keys =
		g_strdup_printf(":add-trace %s<enter>:search log:warning<enter>", test_path(test_demo(), "shop.log"));
	screen_run(screen, keys);
	cr_expect(strstr(screen_line_with(screen, ">08:35"), "log:warning "), "%s", screen_text(screen));
	screen_run(screen, ":hide-trace<enter>");
	screen_expect(screen, "Hid shop.log");
	screen_expect_no(screen, "log:warning");
	screen_expect(screen, "worker-2");
	screen_run(screen, ":remove-trace shop.log<enter>");
	screen_expect(screen, "Removed shop.log");
	screen_expect_no(screen, "hidden");
}
