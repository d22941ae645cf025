/* The command line, on a real relay. */
#include <signal.h>

#include "tests/follow/fixture.h"

static void tick(const char *count)
{
	g_autoptr(TestRun) run = TEST_RUN(test_ticker(), "--count", count, "--rate", "20000");
	cr_assert_eq(run->status, 0);
}

static void await_ticks(Running running, size_t count)
{
	AWAIT(count_in_file(running.out, "ticker:tick") >= count);
}

static bool has_viewer(const TestDaemons *daemons)
{
	g_autoptr(TestRun) run = TEST_RUN(test_tracewalk(), "--format=json", daemons->relay_url);
	return strstr(run->out, "\"viewers\": 1");
}

static void expect_no_spool(void)
{
	g_autoptr(TestRun) run = TEST_RUN("find", g_get_user_cache_dir(), "-name", "channel0*");
	cr_assert_str_eq(run->out, "");
}

Test(relay, a_url_with_no_session_lists_them)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TestRun) none = TEST_RUN(test_tracewalk(), daemons->relay_url);
	cr_assert_eq(none->status, 0);
	cr_assert(strstr(none->err, "has no sessions"), "%s", none->err);
	const char *url = test_live_session(daemons, "listed");
	tick("1");
	const char *const cases[][2] = {
		{ "--format=text", "20 ms" },
		{ "--format=json", "\"session\": \"listed\", \"live\": true, \"live_period_ns\": 20000000" },
		{ "--format=csv", "url,host,session,live,live_period_ns,streams,viewers" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(TestRun) run = TEST_RUN(test_tracewalk(), "info", cases[i][0], daemons->relay_url);
		cr_assert(strstr(run->out, url) && strstr(run->out, cases[i][1]), "%s%s", run->out, run->err);
	}
	g_autoptr(TestRun) mixed = TEST_RUN(test_tracewalk(), daemons->relay_url, url);
	cr_assert_eq(mixed->status, 2);
}

Test(relay, print_follows_unasked_and_gives_what_the_relay_kept)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = test_live_session(daemons, "whole");
	const char *saved = test_path(test_folder(), "saved");
	const Running running = START(test_tracewalk(), "print", "--save", saved, url);
	AWAIT(has_viewer(daemons));
	tick("1000");
	await_ticks(running, 1000);
	tick("500");
	TEST_LTTNG_OK("destroy", "whole");
	g_autoptr(TestRun) live = running_end(running, 0);
	cr_assert_eq(live->status, 0, "%s", live->err);
	cr_assert_eq(test_count_of(live->out, "\n"), 1500);
	g_autoptr(TestRun) kept = TEST_RUN(test_tracewalk(), "print", daemons->relay_output);
	g_autoptr(TestRun) copy = TEST_RUN(test_tracewalk(), "print", saved);
	cr_assert(g_str_equal(live->out, kept->out));
	cr_assert(g_str_equal(live->out, copy->out));
}

static bool counts(const char *url, const char *expected)
{
	g_autoptr(TestRun) run = TEST_RUN(test_tracewalk(), "count", url);
	return run->status == 0 && g_str_equal(run->out, expected) && strstr(run->err, "the session goes on");
}

Test(relay, other_commands_take_what_there_is_or_wait_for_the_end)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = test_live_session(daemons, "counted");
	tick("300");
	AWAIT(counts(url, "300\n"));
	AWAIT(!has_viewer(daemons));
	const Running running = START(test_tracewalk(), "count", "--follow", url);
	AWAIT(has_viewer(daemons));
	tick("200");
	TEST_LTTNG_OK("destroy", "counted");
	g_autoptr(TestRun) run = running_end(running, 0);
	cr_assert_eq(run->status, 0, "%s", run->err);
	cr_assert_str_eq(run->out, "500\n");
	expect_no_spool();
}

Test(relay, a_lost_relay_is_reported_and_ctrl_c_leaves_no_spool)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = test_live_session(daemons, "lost");
	const Running running = START(test_tracewalk(), "print", url);
	AWAIT(has_viewer(daemons));
	tick("100");
	await_ticks(running, 100);
	test_relay_stop(daemons, SIGKILL);
	AWAIT(count_in_file(running.err, "relay") > 0);
	g_autoptr(TestRun) run = running_end(running, SIGINT);
	cr_assert_eq(run->status, 128 + SIGINT, "%s", run->err);
	cr_assert_eq(test_count_of(run->out, "\n"), 100);
	expect_no_spool();
}

Test(relay, keeping_little_loses_nothing_of_print)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = test_live_session(daemons, "kept");
	const Running running = START(test_tracewalk(), "print", "--keep=1MB", url);
	AWAIT(has_viewer(daemons));
	tick("25000");
	TEST_LTTNG_OK("destroy", "kept");
	g_autoptr(TestRun) live = running_end(running, 0);
	g_autoptr(TestRun) kept = TEST_RUN(test_tracewalk(), "print", daemons->relay_output);
	cr_assert_eq(live->status, 0, "%s", live->err);
	cr_assert_eq(test_count_of(live->out, "\n"), test_count_of(kept->out, "\n"));
}

Test(relay, an_answer_says_what_keeping_left_it)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = test_live_session(daemons, "cut");
	const Running running = START(test_tracewalk(), "count", "--follow", "--keep=1MB", url);
	AWAIT(has_viewer(daemons));
	tick("30000");
	TEST_LTTNG_OK("destroy", "cut");
	g_autoptr(TestRun) run = running_end(running, 0);
	cr_assert(strstr(run->err, "--keep dropped older events, so this covers those since"), "%s", run->err);
	cr_assert_lt(g_ascii_strtoull(run->out, NULL, 10), 30000);
}
