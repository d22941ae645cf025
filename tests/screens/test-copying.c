/* What the browser copies, tried on the real program. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/needles.h"
#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"
#include "ui/driver.h"

static char *copy_with(Screen *screen, const char *keys)
{
	screen_run(screen, keys);
	char *copied = browser_take_copied(screen_browser(screen));
	cr_assert(copied, "%s", screen_text(screen));
	return copied;
}

/* What a shell prints for the command line. */
static char *run_line(const char *line)
{
	cr_assert(g_str_has_prefix(line, "tracewalk "));
	g_autofree char *script = g_strconcat("\"$0\"", strchr(line, ' '), NULL);
	g_autoptr(TestRun) run = TEST_RUN("bash", "-c", script, TEST_PROGRAM);
	cr_assert_eq(run->status, 0, "%s: %s", line, run->err);
	return g_strdup(run->out);
}

Test(copying, the_command_line_prints_the_selected_rows)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .offset = "ust=-1.5ms" });
	browser_hide_type(screen_browser(screen), "sched_switch", true);
	screen_run(screen, "ftid == 203 || cpu == 3<enter>t08:35:25.5279<enter>jv");
	g_autoptr(GString) rows = g_string_new(NULL);
	for (int i = 0; i < 60; i++) {
		g_autofree char *row = copy_with(screen, i == 0 ? "Y" : "jY");
		g_string_append_printf(rows, "%s\n", row);
	}
	g_autofree char *line = copy_with(screen, "vp");
	screen_expect(screen, "tracewalk print ");
	g_autofree char *printed = run_line(line);
	/* The first line has no event before it to give its delta. */
	cr_expect_eq(strncmp(printed, rows->str, strlen("[08:35:25.527900000]")), 0);
	cr_expect_str_eq(strchr(printed, ')'), strchr(rows->str, ')'), "%s", line);
}

Test(copying, trace_text_and_paths_stay_text)
{
	const char *path = test_path(test_folder(), "it's $HOME; a \"trace\"");
	test_copy(write_needles("$(echo no) `id` \" \033[2J !*"), path);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = path });
	g_autofree char *line = copy_with(screen, "<enter>jj=<esc>vjjvp");
	g_autofree char *event = copy_with(screen, "Y");
	cr_expect_null(strchr(line, '\033'));
	cr_expect_null(strchr(event, '\033'));
	g_autofree char *printed = run_line(line);
	g_auto(GStrv) lines = g_strsplit(g_strchomp(printed), "\n", -1);
	cr_expect_eq(g_strv_length(lines), 3, "%s", line);
}

Test(copying, without_a_selection_it_opens_the_browser_here)
{
	const char *path = write_needles("sharp");
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = path, .filter = "n > 5" });
	browser_hide_type(screen_browser(screen), "hay", true);
	g_autofree char *line = copy_with(screen, "<esc>jp");
	g_auto(GStrv) words = NULL;
	cr_assert(g_shell_parse_argv(line, NULL, &words, NULL));
	cr_assert_eq(g_strv_length(words), 7, "%s", line);
	cr_expect_str_eq(words[1], path);
	cr_expect_str_eq(words[2], "--clock-gmt");
	cr_expect_str_eq(words[3], "--goto");
	cr_expect_str_eq(words[5], "--filter");
	g_autoptr(Screen) again =
		screen_open((ScreenOptions){ .path = path, .go_to = words[4], .filter = words[6] });
	cr_expect_eq(screen_needle_number(again), 200);
	screen_expect(again, "399 matches");
}

Test(copying, a_table_gives_its_subcommand)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .filter = "name == \"shop:request_begin\"" });
	g_autofree char *line = copy_with(screen, ":stats method<enter>p");
	g_autofree char *printed = run_line(line);
	cr_expect(g_regex_match_simple("GET.* 213", printed, 0, 0), "%s", printed);
}

Test(copying, the_time_can_be_pasted_back)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "37%" });
	const TwTime time = browser_time(screen_browser(screen));
	g_autofree char *text = copy_with(screen, "@g");
	screen_paste(screen, text);
	screen_keys(screen, "<enter>");
	cr_expect_eq(browser_time(screen_browser(screen)), time);
}
