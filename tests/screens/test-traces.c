/* The traces view, and telling hosts apart. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/hosts.h"
#include "tests/support/files.h"
#include "tests/support/run.h"
#include "ui/driver.h"

static Screen *open_wide(const char *path)
{
	return screen_open((ScreenOptions){ .path = path, .width = 160, .height = 45 });
}

static void expect_line(Screen *screen, const char *text, const char *pattern)
{
	cr_expect(g_regex_match_simple(pattern, screen_line_with(screen, text), 0, 0), "%s",
	          screen_line_with(screen, text));
}

static void add(Screen *screen, const char *path)
{
	g_autofree char *keys = g_strdup_printf(":add-trace %s<enter>", path);
	screen_run(screen, keys);
}

static size_t trace_count(Screen *screen)
{
	return tw_traceset_trace_count(browser_traceset(screen_browser(screen)));
}

Test(traces, each_is_listed_under_its_traceset)
{
	g_autoptr(Screen) screen = open_wide(write_two_hosts());
	screen_run(screen, ":offset b 10ms<enter>I");
	expect_line(screen, ">  both", "─{40} +00:00:01.000000000 +19.7 ms$");
	expect_line(screen, "■   a", "web +ctf-1.8 +━+·{15,} +00:00:01.000000000 +9.5 ms +±1 µs");
	expect_line(screen, "■   b", "db +ctf-1.8 +·{15,}━+ +00:00:01.010200000 +9.5 ms +\\+10 ms +±1 µs");
	const Rect swatch = screen_find(screen, "■   b");
	cr_expect_eq(screen_cell(screen, swatch.x, swatch.y).role, ROLE_SERIES_2);
	screen_keys(screen, "G");
	screen_expect(screen, "aligned by hand: 10ms");
	screen_resize(screen, 80, 24);
	expect_line(screen, "■   b", "db +ctf-1.8 .*\\+10 ms +±1 µs");
	for (int size = 1; size < 30; size += 4) {
		screen_resize(screen, size * 2, size);
		screen_text(screen);
	}
	screen_keys(screen, "<enter>");
	cr_expect_eq(browser_time(screen_browser(screen)), 1010200000);
}

Test(traces, a_click_on_the_headings_chooses_no_row)
{
	g_autoptr(Screen) screen = open_wide(write_two_hosts());
	screen_run(screen, "IG");
	const Rect first = screen_find(screen, "  both  ");
	screen_mouse(screen, MOUSE_PRESS, first.x, first.y - 1);
	screen_mouse(screen, MOUSE_RELEASE, first.x, first.y - 1);
	screen_expect(screen, ">■   b");
}

Test(traces, a_hidden_one_leaves_the_list_and_the_timeline_and_stays_hidden)
{
	const char *path = write_two_hosts();
	Screen *first = open_wide(path);
	screen_expect(first, "postgres");
	screen_run(first, "IGx");
	screen_expect(first, "b (hidden)");
	screen_run(first, "I");
	screen_expect_no(first, "postgres");
	screen_expect(first, "nginx");
	screen_free(first);

	g_autoptr(Screen) screen = open_wide(path);
	screen_expect(screen, "1 trace hidden");
	screen_expect_no(screen, "postgres");
	cr_expect_str_eq(browser_narrowing(screen_browser(screen)), "not trace in (\"both/b\")");
	screen_run(screen, ":hide-trace b<enter>");
	expect_line(screen, " postgres  ", "postgres +7 ");
}

Test(traces, a_hidden_one_leaves_the_overview)
{
	g_autoptr(Screen) screen = open_wide(write_two_hosts());
	screen_run(screen, ":offset b 1s<enter>");
	cr_expect_str_neq(screen_cell(screen, 159, 1).text, " ");
	screen_run(screen, ":hide-trace b<enter>");
	cr_expect_str_eq(screen_cell(screen, 159, 1).text, " ");
}

Test(traces, adding_one_keeps_the_place_and_all_that_was_set)
{
	const char *folder = write_two_hosts();
	g_autoptr(Screen) screen = open_wide(test_path(folder, "b"));
	Browser *browser = screen_browser(screen);
	screen_run(screen, ":offset b 1ms<enter>:filter next_tid == 7<enter>:column prev_tid<enter>");
	screen_run(screen, "t50%<enter>mhere<enter>t+2ms<enter>");
	const TwTime time = tw_event_sort_time(browser_event(browser));
	add(screen, test_path(folder, "a"));
	screen_expect(screen, "Added 1 trace from");
	screen_expect_no(screen, "restored");
	cr_expect_eq(trace_count(screen), 2);
	cr_expect_eq(tw_event_sort_time(browser_event(browser)), time);
	cr_expect_str_eq(tw_trace_name(tw_event_trace(browser_event(browser))), "b");
	cr_expect_eq(tw_traceset_offset(browser_traceset(browser), tw_event_trace(browser_event(browser))),
	             MILLISECOND);
	cr_expect_str_eq(browser_filter_text(browser), "next_tid == 7");
	expect_line(screen, "─ Events", "prev_tid");
	screen_expect(screen, "nginx");
	screen_run(screen, "[");
	cr_expect_eq(browser_time(browser), 1005950000);
	screen_run(screen, "G'here<enter>");
	cr_expect_eq(tw_event_sort_time(browser_event(browser)), time - 2 * MILLISECOND);
}

Test(traces, a_path_completes_and_a_bad_one_changes_nothing)
{
	const char *folder = write_two_hosts();
	g_autoptr(Screen) screen = open_wide(test_path(folder, "a"));
	add(screen, "/nowhere");
	screen_expect(screen, "No such file");
	screen_keys(screen, "<esc>");
	add(screen, "-");
	screen_expect(screen, "a pipe can be named only on the command line");
	screen_keys(screen, "<esc>");
	add(screen, test_path(folder, "a"));
	screen_expect(screen, "is open already");
	screen_keys(screen, "<esc>");
	const char *broken = test_path(folder, "broken");
	test_write_text(test_path(broken, "metadata"), "/* CTF 1.8 */ trace {");
	add(screen, broken);
	screen_expect(screen, "could not read");
	cr_expect_eq(trace_count(screen), 1);

	g_autofree char *keys = g_strdup_printf("<esc>Ia%.*s<tab>b/<enter>", (int)strlen(folder) - 2, folder);
	screen_run(screen, keys);
	cr_expect_eq(trace_count(screen), 2, "%s", screen_text(screen));
	screen_expect(screen, "─ Traces");
}

Test(traces, one_of_a_folder_is_removed_and_comes_back)
{
	const char *folder = write_two_hosts();
	g_autoptr(Screen) screen = open_wide(folder);
	Browser *browser = screen_browser(screen);
	screen_run(screen, "mfirst<enter>jjjIjD");
	screen_expect(screen, "Removed both/a");
	screen_expect_no(screen, "nginx");
	cr_expect_eq(browser_time(browser), 1000700000);
	screen_run(screen, "D");
	screen_expect(screen, "that would leave nothing open");
	screen_keys(screen, "p");
	g_autofree char *line = browser_take_copied(browser);
	g_autofree char *flag = g_strconcat(" --without ", test_path(folder, "a"), NULL);
	cr_expect(strstr(line, flag), "%s", line);
	add(screen, test_path(folder, "a"));
	cr_expect_eq(browser_time(browser), 1000700000);
	screen_run(screen, "'first<enter>");
	cr_expect_str_eq(tw_trace_name(tw_event_trace(browser_event(browser))), "both/a");
}

Test(traces, a_command_leaves_one_out_as_the_browser_does)
{
	const char *folder = write_two_hosts();
	g_autoptr(TestRun) half = TEST_TRACEWALK("count", folder, "--without", test_path(folder, "a"));
	g_autoptr(TestRun) none = TEST_TRACEWALK("count", folder, "--without", folder);
	g_autoptr(TestRun) typo = TEST_TRACEWALK("count", folder, "--without", test_path(folder, "c"));
	cr_expect_str_eq(half->out, "20\n");
	cr_expect(none->status == 2 && strstr(none->err, "leaves no trace"), "%s", none->err);
	cr_expect(typo->status == 2 && strstr(typo->err, "no such path"), "%s", typo->err);
}

Test(hosts, the_timeline_has_a_heading_for_each_that_folds)
{
	g_autoptr(Screen) screen = open_wide(write_two_hosts());
	screen_run(screen, "<tab>z");
	cr_expect_lt(screen_find(screen, "▾db").y, screen_find(screen, "postgres  ").y);
	cr_expect_lt(screen_find(screen, "postgres  ").y, screen_find(screen, "▾web").y);
	cr_expect_lt(screen_find(screen, "▾web").y, screen_find(screen, "nginx  ").y);
	screen_expect(screen, "threads on db");
	screen_run(screen, "ge");
	screen_expect(screen, ">▸db");
	screen_expect_no(screen, "postgres");
	screen_run(screen, "c");
	screen_expect(screen, "threads on web");
	screen_run(screen, "opostgres<enter>");
	screen_expect(screen, "▾db");
	screen_expect(screen, "threads on db");
}

Test(hosts, threads_with_one_id_are_not_mixed)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_two_hosts() });
	expect_line(screen, "00:00:01.000500000", " web +0 ");
	expect_line(screen, "00:00:01.000700000", " db +0 ");
	screen_run(screen, "jjjF");
	cr_expect_str_eq(browser_filter_text(screen_browser(screen)), "tid == 7 && trace in (\"both/b\")");
	screen_expect_no(screen, "00:00:01.001500000");
	screen_resize(screen, 200, 45);
	screen_run(screen, "y");
	expect_line(screen, "─ Why", "postgres");
}
