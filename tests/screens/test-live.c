/* The browser on a log that grows, and on a real relay. */
#include <criterion/criterion.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/screens/screen.h"
#include "tests/support/daemons.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"
#include "ui/driver.h"

/* Entry N is "line N.", N seconds after 14:00. Every tenth is an error. */
static void append(const char *path, int first, int last)
{
	FILE *file = fopen(path, "a");
	cr_assert(file);
	for (int i = first; i <= last; i++)
		fprintf(file, "2026-03-01T14:%02d:%02d.000Z %s line %d.\n", i / 60, i % 60,
		        i % 10 == 0 ? "ERROR" : "INFO", i);
	fclose(file);
}

static const char *new_log(int lines)
{
	const char *path = test_path(test_folder(), "app.log");
	append(path, 1, lines);
	return path;
}

static Screen *follow(const char *path, const char *awaited)
{
	Screen *screen =
		screen_open((ScreenOptions){ .path = path, .follows = true, .width = 120, .height = 30 });
	screen_await(screen, awaited);
	return screen;
}

static void expect_current(Screen *screen, const char *text)
{
	cr_assert(strstr(screen_line_with(screen, ">14:"), text), "%s", screen_text(screen));
}

/* All between the overview and the key bar. */
static char *panes_of(Screen *screen)
{
	GString *text = g_string_new(NULL);
	for (int y = 2; y < 29; y++)
		g_string_append_printf(text, "%s\n", screen_line(screen, y));
	return g_string_free(text, FALSE);
}

static void expect_panes(Screen *screen, const char *expected)
{
	g_autofree char *panes = panes_of(screen);
	if (strcmp(panes, expected) != 0)
		fprintf(stderr, "%s\n%s", expected, panes);
	cr_assert(strcmp(panes, expected) == 0, "the panes have changed");
}

/* A log that is put in another's place can be read only by a renewal. */
static void rewrite(const char *path, int lines)
{
	g_autofree char *other = g_strconcat(path, ".new", NULL);
	append(other, 1, lines);
	cr_assert(rename(other, path) == 0);
}

Test(live, the_cursor_sticks_to_the_newest_event_until_it_is_moved)
{
	const char *log = new_log(50);
	g_autoptr(Screen) screen = follow(log, "line 50.");
	screen_expect(screen, "following");
	append(log, 51, 60);
	screen_await(screen, "line 60.");
	expect_current(screen, "line 60.");

	screen_run(screen, "kkkkk");
	g_autofree char *before = panes_of(screen);
	append(log, 61, 70);
	screen_await(screen, "paused, 15");
	screen_expect(screen, "70 events");
	expect_panes(screen, before);

	screen_run(screen, "G");
	expect_current(screen, "line 70.");
	screen_expect(screen, "following");
	screen_run(screen, "W");
	screen_expect(screen, "paused");
}

Test(live, a_zoomed_window_slides_along)
{
	const char *log = new_log(41);
	g_autoptr(Screen) screen = follow(log, "line 41.");
	screen_run(screen, "ww");
	append(log, 42, 100);
	screen_await(screen, "line 100.");
	const TwRange window = browser_window(screen_browser(screen));
	cr_expect_eq(window.end, browser_time(screen_browser(screen)));
	cr_expect_eq(window.end - window.begin, 10 * TW_SECOND);
}

Test(live, a_filtered_list_follows_its_last_match_and_counts_on)
{
	const char *log = new_log(25);
	g_autoptr(Screen) screen = follow(log, "line 25.");
	screen_run(screen, ":filter name == \"log:error\"<enter>");
	expect_current(screen, "line 20.");
	append(log, 26, 45);
	screen_await(screen, "4 matches");
	expect_current(screen, "line 40.");
	append(log, 46, 905);
	screen_await(screen, "90 matches");
	expect_current(screen, "line 900.");
	screen_run(screen, "k");
	append(log, 906, 925);
	screen_await(screen, "92 matches");
	expect_current(screen, "line 890.");
	screen_run(screen, "jjj");
	expect_current(screen, "line 920.");
}

Test(live, matches_that_share_the_last_time_are_not_missed)
{
	const char *log = new_log(10);
	g_autoptr(Screen) screen = follow(log, "line 10.");
	screen_run(screen, ":filter name == \"log:error\"<enter>");
	append(log, 10, 10);
	screen_await(screen, "2 matches");
	const int y = screen_find(screen, ">14:").y;
	cr_expect(strstr(screen_line(screen, y - 1), "line 10."), "%s", screen_text(screen));
	cr_expect_not(strstr(screen_line(screen, y - 2), "line 10."));
}

Test(live, a_field_that_no_type_has_is_only_a_warning)
{
	g_autoptr(Screen) screen = follow(new_log(5), "line 5.");
	screen_run(screen, ":filter latency > 3<enter>");
	screen_expect(screen, "no event type has a field 'latency' yet");
	screen_expect(screen, "No event matches yet.");
}

Test(live, a_renewal_goes_unnoticed)
{
	const char *log = new_log(400);
	g_autoptr(Screen) screen = follow(log, "line 400.");
	screen_run(screen,
	           ":filter name == \"log:error\"<enter>:goto 14:02:00<enter>/line 1<enter>wwvjj<enter>j:sta");
	g_autofree char *before = panes_of(screen);
	rewrite(log, 410);
	screen_await(screen, "41 matches");
	expect_panes(screen, before);
	screen_expect(screen, "selecting 20");
	cr_expect_str_eq(screen_line(screen, -1), ":sta");
	screen_run(screen, "<esc>[");
	expect_current(screen, "line 120.");
}

Test(live, a_table_is_refreshed_with_its_sort_and_current_row)
{
	const char *log = new_log(25);
	g_autoptr(Screen) screen = follow(log, "line 25.");
	screen_run(screen, "Srj");
	screen_expect(screen, ">log:info");
	append(log, 26, 47);
	screen_await(screen, "47 events in the whole traceset");
	rewrite(log, 58);
	screen_await(screen, "58 events in the whole traceset");
	screen_expect(screen, "events▴");
	screen_expect(screen, ">log:info");
}

Test(live, an_empty_traceset_says_what_it_waits_for_whatever_is_asked)
{
	const char *folder = test_folder();
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = folder, .follows = true });
	screen_expect(screen, "waiting for events");
	screen_expect(screen, "Waiting for the first trace");
	const GArray *entries = browser_catalogue(screen_browser(screen))->entries;
	static const char *const endings[] = { "quit", "leave", "suspend", "detach", NULL };
	for (guint i = 0; i < entries->len; i++) {
		const CatalogueEntry *entry = &g_array_index(entries, CatalogueEntry, i);
		if (g_strv_contains(endings, entry->command->name) ||
		    (entry->owner && strcmp(entry->owner->name, "tracing") == 0))
			continue;
		browser_run_command(screen_browser(screen), entry->command->name,
		                    entry->command->argument ? "1" : "");
		screen_finish_work(screen);
		screen_text(screen);
		screen_run(screen, "<esc>");
	}
	for (const char *key = "BTSLIb"; *key; key++) {
		g_autofree char *keys = g_strdup_printf("%cjGl<enter><esc>", *key);
		screen_run(screen, keys);
		screen_text(screen);
	}
	screen_run(screen, ":filter<enter>:view events<enter>G");
	test_copy(test_demo(), test_path(folder, "demo"));
	screen_await(screen, "following");
	screen_run(screen, "T");
	screen_await(screen, "sched_switch");
}

Test(live, goto_wins_over_following)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){
		.path = new_log(50), .follows = true, .go_to = "14:00:20", .width = 120, .height = 30 });
	screen_await(screen, "paused, 30");
	expect_current(screen, "line 20.");
}

Test(live, a_plain_log_can_be_followed_and_left_again)
{
	const char *log = new_log(5);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = log, .width = 120, .height = 30 });
	cr_expect_not(browser_wants_polls(screen_browser(screen)));
	screen_run(screen, "W");
	append(log, 6, 9);
	screen_await(screen, "line 9.");
	screen_expect(screen, "following");
	screen_run(screen, ":detach<enter>");
	screen_await(screen, "ended");
	cr_expect_not(browser_wants_polls(screen_browser(screen)));
	expect_current(screen, "line 9.");
}

Test(live, old_states_are_dropped_unless_they_are_held)
{
	const char *log = new_log(20);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){
		.path = log, .follows = true, .kept_span = 30 * TW_SECOND, .width = 120, .height = 30 });
	screen_await(screen, "line 20.");
	screen_run(screen, ":hold<enter>");
	append(log, 21, 600);
	screen_await(screen, "600 events");
	screen_expect(screen, "holding all");
	screen_run(screen, ":release<enter>");
	append(log, 601, 700);
	screen_await(screen, "states kept since 14:11:");
}

Test(live, late_events_take_their_place)
{
	const char *folder = test_folder();
	const char *slow = test_path(folder, "slow.log");
	append(slow, 1, 2);
	append(test_path(folder, "quick.log"), 11, 15);
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = slow, .follows = true, .width = 120, .height = 30 });
	g_autofree char *keys = g_strdup_printf(":add-trace %s/quick.log<enter>:filter line<enter>", folder);
	screen_run(screen, keys);
	screen_await(screen, "line 15.");
	screen_run(screen, "k");
	append(slow, 3, 3);
	screen_await(screen, "8 matches");
	expect_current(screen, "line 14.");
	cr_expect_eq(screen_find(screen, "line 3.").y + 1, screen_find(screen, "line 11.").y);
}

Test(live, a_graph_takes_in_late_events)
{
	const char *folder = test_folder();
	const char *slow = test_path(folder, "slow.log");
	append(slow, 1, 2);
	append(test_path(folder, "quick.log"), 11, 15);
	g_autoptr(Screen) screen = follow(slow, "line 2.");
	g_autofree char *keys = g_strdup_printf(":add-trace %s/quick.log<enter>", folder);
	screen_run(screen, keys);
	screen_await(screen, "line 15.");
	screen_run(screen, ":graph time<enter>:goto 14:00:08<enter>");
	screen_await(screen, "for 9 s");
	append(slow, 7, 7);
	screen_await(screen, "for 4 s");
}

static Role colour_of(Screen *screen, const char *name)
{
	const Rect swatch = screen_find(screen, name);
	return screen_cell(screen, swatch.x, swatch.y).role;
}

static void write_trace(const char *folder)
{
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "");
	test_stream_event(test_trace_add_stream(trace, 0), 1000, "tick", "");
	test_trace_finish(trace);
}

static void add_trace(const char *folder, const char *name)
{
	const char *hidden = test_path(test_folder(), "trace");
	write_trace(hidden);
	cr_assert(rename(hidden, test_path(folder, name)) == 0);
}

Test(live, a_trace_keeps_its_colour_while_others_come_and_go)
{
	const char *folder = test_folder();
	add_trace(folder, "middle");
	g_autoptr(Screen) screen = follow(folder, "1 event");
	screen_run(screen, "Iz");
	add_trace(folder, "early");
	screen_await(screen, "2 events");
	cr_expect_eq(colour_of(screen, "■   middle"), ROLE_SERIES_1);
	cr_expect_eq(colour_of(screen, "■   early"), ROLE_SERIES_2);
	cr_assert(rename(test_path(folder, "middle"), test_path(test_folder(), "gone")) == 0);
	screen_await(screen, "1 event ");
	cr_expect_eq(colour_of(screen, "■ "), ROLE_SERIES_2);
}

Test(live, a_silent_stream_is_named)
{
	const char *quiet = test_path(test_folder(), "quiet");
	write_trace(quiet);
	const char *log = new_log(1);
	g_autoptr(Screen) screen = follow(log, "line 1.");
	g_autofree char *keys = g_strdup_printf(":add-trace %s<enter>", quiet);
	screen_run(screen, keys);
	for (int line = 2; !strstr(screen_line(screen, 0), "held back by quiet"); line++) {
		cr_assert_lt(line, 3000, "%s", screen_text(screen));
		append(log, line, line);
		g_usleep(20000);
		screen_poll(screen);
	}
}

Test(live, a_change_of_offsets_does_not_stop_following)
{
	const char *log = new_log(5);
	g_autoptr(Screen) screen = follow(log, "line 5.");
	screen_run(screen, ":offset app.log 2s<enter>");
	append(log, 6, 7);
	screen_await(screen, ">14:00:09");
}

Test(live, the_types_and_states_keep_their_rows)
{
	const char *log = new_log(25);
	g_autoptr(Screen) screen = follow(log, "line 25.");
	screen_run(screen, "Bljj");
	g_autofree char *row = g_strdup(screen_line(screen, screen_find(screen, "States").y + 3));
	screen_run(screen, "Tjx");
	rewrite(log, 33);
	screen_await(screen, "33 events");
	screen_expect(screen, ">[ ]  log:error");
	screen_run(screen, "T");
	cr_expect(g_str_has_prefix(row, ">"));
	cr_expect(strncmp(screen_line(screen, screen_find(screen, "States").y + 3), row, 20) == 0, "%s",
	          screen_text(screen));
}

static void tick(const char *count)
{
	g_autoptr(TestRun) run = TEST_RUN(test_ticker(), "--count", count, "--all");
	cr_assert_eq(run->status, 0);
}

Test(live, a_relay_brings_traces_and_trouble)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = test_live_session(daemons, "demo") });
	screen_expect(screen, "waiting for events");
	screen_run(screen, ":filter seq >= 2 && name == \"ticker:tick\"<enter>");
	tick("5");
	screen_await(screen, "3 matches");
	screen_expect(screen, "following");
	test_relay_stop(daemons, SIGKILL);
	screen_await(screen, "retrying: ");
	cr_expect(strstr(screen_line(screen, 0), "filter seq"), "%s", screen_line(screen, 0));
	cr_expect_not(strstr(screen_line(screen, 0), "net://"));
	screen_expect(screen, "ticker:tick");
	cr_expect_gt(browser_log(screen_browser(screen))->len, 1);
}

Test(live, dropped_events_are_told_of)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(Screen) screen = screen_open(
		(ScreenOptions){ .path = test_live_session(daemons, "demo"), .kept_span = TW_SECOND / 5 });
	tick("5");
	screen_await(screen, "ticker:end");
	screen_run(screen, "g");
	int input = -1;
	const GPid ticker = TEST_TICKER_START(&input, "--until-eof", "--rate", "2000");
	screen_await(screen, "The event under the cursor was dropped");
	close(input);
	waitpid(ticker, NULL, 0);
	screen_expect(screen, "kept since");
	screen_run(screen, "S");
	screen_expect(screen, "(only since");
	screen_expect(screen, "in what is kept");
}

Test(live, the_gap_after_a_bookmark_is_not_blamed_on_the_tracer)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(Screen) screen = screen_open((ScreenOptions){
		.path = test_live_session(daemons, "demo"), .kept_span = TW_SECOND / 5, .width = 120, .height = 30 });
	tick("5");
	screen_await(screen, "ticker:end");
	screen_run(screen, "gmfirst<enter>:filter name == \"ticker:begin\"<enter>");
	int input = -1;
	const GPid ticker = TEST_TICKER_START(&input, "--until-eof", "--rate", "200");
	screen_await(screen, "--keep dropped events");
	close(input);
	waitpid(ticker, NULL, 0);
	screen_expect(screen, "1 match");
	screen_expect_no(screen, "lost");
}
