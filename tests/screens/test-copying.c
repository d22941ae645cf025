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

Test(copying, a_table_that_is_out_of_date_gives_its_own_command)
{
	const char *const tables[] = { "S", "L" };
	for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
		g_autoptr(Screen) screen = screen_open((ScreenOptions){ .filter = "tid == 203" });
		screen_run(screen, tables[i]);
		g_autofree char *before = copy_with(screen, "p");
		cr_expect(strstr(before, "--filter 'tid == 203'"), "%s", before);
		screen_run(screen, ":filter cpu == 0<enter>");
		browser_select(screen_browser(screen), 1798187725000000000, 1798187726000000000);
		g_autofree char *after = copy_with(screen, "p");
		cr_expect_str_eq(after, before);
	}
}

Test(copying, a_pair_s_command_reads_times_as_the_browser_does)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, ":pair time > 08:35:25 && name == \"shop:request_begin\" && comm == \"worker-*\" ; "
	                   "name == \"shop:request_end\" ; id<enter>");
	g_autofree char *line = copy_with(screen, "p");
	g_autofree char *counting = g_strconcat(line, " --format csv | wc -l", NULL);
	g_autofree char *printed = run_line(counting);
	cr_expect_str_eq(g_strstrip(printed), "197", "%s: %s", line, printed);
}

Test(copying, why_with_no_answer_gives_the_list_s_command)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	g_autofree char *unasked = copy_with(screen, ":view why<enter>p");
	cr_expect(strstr(unasked, "--goto"), "%s", unasked);
	screen_run(screen, ":goto 08:35:25.7<enter>");
	screen_run(screen, ":why 203<enter>");
	g_autofree char *answered = copy_with(screen, "p");
	cr_expect(strstr(answered, "--thread 203 --at 1798187725.7"), "%s", answered);
	screen_run(screen, ":offset ust 1ms<enter>");
	g_autofree char *dropped = copy_with(screen, "p");
	cr_expect(strstr(dropped, "--goto"), "%s", dropped);
}

Test(copying, the_command_line_keeps_drift_and_nested_offsets)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "50%", .offset = "demo=1s" });
	Browser *browser = screen_browser(screen);
	const TwPlace before = tw_event_place(browser_event(browser));
	g_autofree TwAlignment *by_trace = tw_traceset_list_alignments(browser_traceset(browser));
	by_trace[0] = (TwAlignment){ 77, before.time - 100 * TW_SECOND, -12345678, 9, TW_ALIGNED_BY_TRAFFIC };
	by_trace[1].drift = 3;
	cr_assert(browser_align(browser, by_trace, NULL));
	screen_finish_work(screen);
	const TwPlace after = tw_event_place(browser_event(browser));
	cr_assert(after.stream == before.stream && after.position == before.position &&
	          after.time != before.time);

	g_autofree char *first = copy_with(screen, "vY");
	g_autofree char *line = copy_with(screen, "jjjvp");
	cr_expect(strstr(line, "demo/kernel=-12.345678@"), "%s", line);
	g_autofree char *printed = run_line(line);
	cr_expect_eq(strncmp(printed, first, strlen("[08:35:25.527900000]")), 0, "%s%s", printed, first);
}
