/* The command line, on files that grow. */
#include <signal.h>
#include <stdio.h>

#include "tests/follow/fixture.h"

#define FOLLOW(...) START(TEST_PROGRAM, "print", "--follow", __VA_ARGS__)
#define DEMO_PACKET_SIZE 65536

static void await_lines(Running running, size_t count)
{
	AWAIT(count_in_file(running.out, "\n") >= count);
}

Test(print, every_format_comes_out_as_it_does_afterwards)
{
	const char *const formats[] = { "--format=text", "--format=json", "--format=csv" };
	const char *folder = test_folder();
	add_series(folder, "b", (Series){ "tick", "n", 1000, 900, 1 });
	Running runs[G_N_ELEMENTS(formats)];
	for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
		runs[i] = FOLLOW(formats[i], folder);
	for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
		await_lines(runs[i], 900);
	add_series(folder, "a", (Series){ "tock", "m", 5000, 900, 2 });
	for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
		await_lines(runs[i], 1700);
		const int signal = i == 0 ? SIGINT : SIGTERM;
		g_autoptr(TestRun) live = running_end(runs[i], signal);
		g_autoptr(TestRun) after = TEST_TRACEWALK("print", formats[i], folder);
		cr_assert_eq(live->status, 128 + signal);
		cr_assert_str_eq(live->err, "");
		cr_assert(g_str_equal(live->out, after->out), "%s", formats[i]);
	}
}

Test(print, a_log_is_written_as_it_grows_until_it_is_removed)
{
	const char *log = test_path(test_folder(), "app.log");
	test_write_text(log, "2026-03-01T10:00:00Z one\n2026-03-01T10:00:01Z two\n");
	const Running running = FOLLOW("--format=json", log);
	await_lines(running, 2);
	append_text(log, "2026-03-01T10:00:02Z three\n");
	await_lines(running, 3);
	test_remove(log);
	g_autoptr(TestRun) run = running_end(running, 0);
	cr_assert_eq(run->status, 0, "%s", run->err);
	cr_assert_eq(test_count_of(run->out, "\n"), 3);
	cr_assert(strstr(run->out, "three"));
}

Test(print, a_pipe_ends_it)
{
	const char *log = test_path(test_demo(), "shop.log");
	g_autoptr(TestRun) live = TEST_RUN("sh", "-c", "cat \"$1\" | \"$0\" print --follow -", TEST_PROGRAM, log);
	g_autoptr(TestRun) after = TEST_TRACEWALK("print", log);
	cr_assert_eq(live->status, 0, "%s", live->err);
	cr_assert_str_eq(live->out, after->out);
}

Test(print, the_end_and_the_limit_end_it_and_times_wait_for_an_event)
{
	const char *folder = test_folder();
	const Running ranged = FOLLOW("--begin=+10ns", "--end=+14ns", "--format=json", folder);
	const Running limited = FOLLOW("--limit=7", "--offset=shifted=1s", "--format=json", folder);
	add_series(folder, "shifted", (Series){ "tick", "n", 1000, 100, 1 });
	g_autoptr(TestRun) range = running_end(ranged, 0);
	cr_assert_eq(range->status, 0, "%s", range->err);
	cr_assert(g_str_has_prefix(range->out, "{\"time_ns\": 1010,"), "%s", range->out);
	cr_assert_eq(test_count_of(range->out, "\n"), 5);
	g_autoptr(TestRun) limit = running_end(limited, 0);
	cr_assert_eq(limit->status, 0, "%s", limit->err);
	cr_assert(g_str_has_prefix(limit->out, "{\"time_ns\": 1000001000,"), "%s", limit->out);
	cr_assert_eq(test_count_of(limit->out, "\n"), 7);
}

Test(print, a_filter_may_name_a_field_that_has_yet_to_come)
{
	const char *folder = test_folder();
	add_series(folder, "b", (Series){ "tick", "n", 1000, 100, 1 });
	const Running running = FOLLOW("--filter=m == 2005", "--limit=1", folder);
	AWAIT(count_in_file(running.err, "warning: --filter: no event type has a field 'm' yet") == 1);
	add_series(folder, "a", (Series){ "tock", "m", 2000, 100, 1 });
	g_autoptr(TestRun) run = running_end(running, 0);
	cr_assert_eq(run->status, 0);
	cr_assert(g_str_has_suffix(run->out, "{ m = 2005 }\n"), "%s", run->out);
}

Test(print, a_filter_may_compare_two_fields)
{
	const char *folder = test_folder();
	add_series(folder, "b", (Series){ "tick", "n", 1000, 100, 1 });
	g_autoptr(TestRun) run = running_end(FOLLOW("--filter=n == n", "--limit=3", folder), 0);
	cr_assert_eq(test_count_of(run->out, "\n"), 3, "%s", run->err);
}

Test(print, a_filter_on_states_lasts_through_a_renewal)
{
	const char *filter = "--filter=name == \"tick\" || state(\"threads/203/status\") == \"blocked\"";
	const char *folder = test_folder();
	add_series(folder, "early", (Series){ "tick", "n", 1000, 10, 1 });
	const Running running = FOLLOW(filter, folder);
	await_lines(running, 10);
	const char *staged = test_path(test_folder(), "kernel");
	test_copy(test_path(test_demo(), "kernel"), staged);
	cr_assert_eq(rename(staged, test_path(folder, "kernel")), 0);
	await_lines(running, 11);
	g_autoptr(TestRun) live = running_end(running, SIGINT);
	g_autoptr(TestRun) after = TEST_TRACEWALK("print", filter, folder);
	cr_assert(g_str_equal(live->out, after->out), "%s", live->err);
}

#define STATE_FILTER "--filter=cpu == 0 || cpu == 3 && state(\"cpus/3/thread\") != 0"

/* Follows a copy of the demo's kernel trace, in which most of one stream comes after all the others. */
static TestRun *follow_tardy_kernel(const char *option)
{
	const char *kernel = test_path(test_folder(), "kernel");
	test_copy(test_path(test_demo(), "kernel"), kernel);
	test_remove(test_path(kernel, "index"));
	const char *tardy = test_path(kernel, "kchan_3");
	const uint64_t size = test_file_size(tardy);
	g_autofree uint8_t *bytes = (uint8_t *)test_read_file(tardy);
	test_truncate(tardy, DEMO_PACKET_SIZE);
	g_autoptr(TestRun) part = TEST_TRACEWALK("print", STATE_FILTER, kernel);
	const Running running = FOLLOW(STATE_FILTER, option, kernel);
	await_lines(running, test_count_of(part->out, "\n"));
	test_patch(tardy, DEMO_PACKET_SIZE, bytes + DEMO_PACKET_SIZE, size - DEMO_PACKET_SIZE);
	return running_end(running, SIGINT);
}

Test(print, late_events_are_judged_by_states_that_know_of_them)
{
	g_autoptr(TestRun) live = follow_tardy_kernel("--no-delta");
	g_autoptr(TestRun) whole = TEST_TRACEWALK("print", STATE_FILTER, test_path(test_demo(), "kernel"));
	cr_assert(strstr(live->err, "came late") && !strstr(live->err, "--keep"), "%s", live->err);
	cr_assert_eq(test_count_of(live->out, "\n"), test_count_of(whole->out, "\n"));
}

Test(print, late_events_whose_states_may_be_gone_are_warned_of)
{
	g_autoptr(TestRun) live = follow_tardy_kernel("--keep=10s");
	cr_assert_eq(test_count_of(live->err, "whose states --keep has dropped"), 1, "%s", live->err);
}

Test(print, late_events_are_written_with_one_warning_for_their_stream)
{
	const char *folder = test_folder();
	add_series(folder, "prompt", (Series){ "tick", "n", 5000, 100, 1 });
	const Running running = FOLLOW(folder);
	await_lines(running, 100);
	add_series(folder, "tardy", (Series){ "tock", "m", 1000, 300, 1 });
	await_lines(running, 400);
	g_autoptr(TestRun) run = running_end(running, SIGINT);
	cr_assert_eq(test_count_of(run->out, "\n"), 400);
	cr_assert_eq(test_count_of(run->out, "(-0.000004099)"), 1);
	cr_assert_eq(test_count_of(run->err, "tardy came 4.099"), 1, "%s", run->err);
	cr_assert_eq(test_count_of(run->err, "\n"), 2, "%s", run->err);
	cr_assert(strstr(run->err, "300 events came late"));
}

Test(print, a_stream_that_holds_the_others_back_is_named_once)
{
	const char *folder = test_folder();
	add_series(folder, "quiet", (Series){ "tick", "n", 1000, 1, 1 });
	const char *log = test_path(test_folder(), "app.log");
	append_text(log, "2026-03-01T14:00:00.000Z INFO first\n");
	const Running running = FOLLOW(folder, log);
	for (int i = 1; count_in_file(running.err, "holds the other streams back") == 0; i++) {
		cr_assert_lt(i, 3000);
		g_autofree char *line = g_strdup_printf("2026-03-01T14:%02d:%02d.000Z INFO more\n", i / 60, i % 60);
		append_text(log, line);
		g_usleep(20000);
	}
	g_autoptr(TestRun) run = running_end(running, SIGINT);
	cr_assert_eq(test_count_of(run->err, "quiet, which holds the other streams back"), 1, "%s", run->err);
}

Test(print, a_reader_that_goes_away_ends_it_while_nothing_comes)
{
	const char *folder = write_series((Series){ "tick", "n", 1000, 3, 1 });
	g_autoptr(TestRun) run =
		TEST_RUN("sh", "-c", "{ \"$0\" print --follow \"$1\"; echo status $? >&2; } | head -n 3",
	             TEST_PROGRAM, folder);
	cr_assert_eq(test_count_of(run->out, "\n"), 3);
	cr_assert_str_eq(run->err, "status 0\n");
}

Test(print, another_command_answers_when_the_source_ends)
{
	const char *log = test_path(test_demo(), "shop.log");
	g_autoptr(TestRun) live = TEST_RUN("sh", "-c", "cat \"$1\" | \"$0\" count --follow -", TEST_PROGRAM, log);
	g_autoptr(TestRun) after = TEST_TRACEWALK("count", log);
	cr_assert_eq(live->status, 0, "%s", live->err);
	cr_assert_str_eq(live->out, after->out);
}

Test(print, export_answers_for_a_source_that_gave_no_trace)
{
	const char *cut = test_path(test_folder(), "cut");
	g_autoptr(TestRun) run =
		TEST_RUN("sh", "-c", ": | \"$0\" export --follow --format ctf --output \"$1\" -", TEST_PROGRAM, cut);
	cr_assert_eq(run->status, 3, "%s", run->err);
	cr_assert(strstr(run->err, "the export has none"), "%s", run->err);
	cr_assert(g_file_test(cut, G_FILE_TEST_IS_DIR));
}

Test(print, mistakes_are_refused_before_following_begins)
{
	const char *folder = test_folder();
	const char *taken = test_folder();
	append_text(test_path(taken, "file"), "text");
	const char *const mistakes[][3] = {
		{ "--begin=garbage", test_path(taken, "new"), "--begin: " },
		{ "--filter=n >", test_path(taken, "new"), "--filter: " },
		{ "--filter=time > +1ms && n ==", test_path(taken, "new"), "--filter: " },
		{ "--end=+1s", taken, "give a path that is new" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
		g_autoptr(TestRun) run = running_end(START(TEST_PROGRAM, "export", "--follow", "--format=ctf",
		                                           mistakes[i][0], "--output", mistakes[i][1], folder),
		                                     0);
		cr_expect(run->status > 0 && run->status < 3 && strstr(run->err, mistakes[i][2]), "%s", run->err);
	}
	cr_expect_not(g_file_test(test_path(taken, "new"), G_FILE_TEST_EXISTS));
}

Test(print, a_commands_own_mistakes_are_refused_before_anything_is_saved)
{
	const char *saved = test_path(test_folder(), "saved");
	const char *const mistakes[][4] = {
		{ "stats", "--by=((", "--limit=1", "--by: " },
		{ "slowest", "--from=a ==", "--to=b", "--from: " },
		{ "why", "--thread=1", "--at=junk", "--at: " },
		{ "state", "--key=a", "--at=junk", "--at: " },
		{ "count", "--begin=2026-03-02 10:00", "--end=2026-03-01 10:00", "is after --end" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
		const char *const *words = mistakes[i];
		g_autoptr(TestRun) run =
			TEST_TRACEWALK(words[0], words[1], words[2], "--follow", "--save", saved, "-");
		cr_expect(run->status == 2 && strstr(run->err, words[3]), "%s", run->err);
		cr_expect_not(g_file_test(saved, G_FILE_TEST_EXISTS));
	}
}
