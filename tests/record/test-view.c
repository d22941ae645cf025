/* The tracing view, with the real daemons. */
#include <criterion/criterion.h>
#include <signal.h>

#include "tests/record/leftovers.h"
#include "tests/screens/screen.h"
#include "tests/support/daemons.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

/* The demo may be out of reach of the unprivileged user. */
static Screen *open_on_a_log(void)
{
	test_enter_lttng_home();
	test_write_text("app.log", "2026-03-01T14:02:07.151Z started\n2026-03-01T14:02:08.151Z stopped\n");
	return screen_open((ScreenOptions){ .path = "app.log", .width = 140, .height = 40 });
}

static bool comes_to_show(Screen *screen, const char *text)
{
	g_main_context_iteration(NULL, FALSE);
	return strstr(screen_text(screen), text) != NULL;
}

static void wait_for(Screen *screen, const char *text)
{
	AWAIT(comes_to_show(screen, text), "\"%s\" never appeared:\n%s", text, screen_text(screen));
}

static bool lttng_lists(const char *session, const char *text)
{
	g_autoptr(TestRun) run = session ? TEST_LTTNG("list", session) : TEST_LTTNG("list");
	return strstr(run->out, text) != NULL;
}

Test(view, says_what_to_do_without_a_daemon_and_notices_one_come)
{
	g_autoptr(Screen) screen = open_on_a_log();
	screen_run(screen, "<ctrl-t>");
	screen_expect(screen, "lttng-sessiond");
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	wait_for(screen, "There are no tracing sessions");
	TEST_LTTNG_OK("create", "fresh", "--no-output");
	wait_for(screen, "▾ fresh");
}

Test(view, changing_a_session_of_others_needs_a_confirmation)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	test_live_session(daemons, "theirs");
	int input = -1;
	TEST_TICKER_START(&input, "--count", "0", "--until-eof");
	g_autoptr(Screen) screen = open_on_a_log();
	screen_run(screen, "<ctrl-t>");
	wait_for(screen, "[x] tock");

	/* The program's own come first, after the channel. */
	screen_run(screen, "jjjjjj<space>");
	screen_expect(screen, "Enter to turn off ticker:tock");
	screen_run(screen, "<esc>");
	screen_expect(screen, "[x] tock");
	screen_run(screen, "<space><enter>");
	screen_expect(screen, "[ ] tock");
	screen_expect(screen, "[-] ticker:*");
	/* Keys typed ahead of the answers take effect in order. */
	screen_run(screen, "<space><space><space>");
	screen_expect(screen, "[x] tock");
	screen_run(screen, "fseq > 5<enter>");
	screen_expect(screen, "Turned on ticker:tock if seq > 5");
	cr_assert(lttng_lists("theirs", "seq > 5"));
	screen_run(screen, "p");
	cr_assert(lttng_lists(NULL, "[inactive]"));

	screen_run(screen, "D<esc>");
	cr_assert(lttng_lists(NULL, "theirs"));
	screen_run(screen, "D<enter>");
	cr_assert_not(lttng_lists(NULL, "theirs"));
	screen_expect(screen, "There are no tracing sessions");
}

Test(view, creates_a_session_and_watches_it)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	TEST_LTTNG_OK("create", "another", "--no-output");
	g_autoptr(Screen) screen = open_on_a_log();
	g_autofree char *create = g_strdup_printf("nmine %s<enter>", daemons->output_url);
	g_autofree char *watch = g_strdup_printf(":watch-session %d<enter>", daemons->live_port);
	screen_run(screen, "<ctrl-t>");
	screen_run(screen, create);
	screen_expect(screen, ">▾ mine");
	screen_run(screen, "cnonsense<enter>");
	screen_expect(screen, "nonsense");
	screen_run(screen, "akprobe opens do_sys_open<enter>");
	screen_expect(screen, "root");
	screen_run(screen, "cpthread_id<enter>eticker:tick<enter>s");
	screen_expect(screen, "recording");
	screen_run(screen, watch);
	screen_expect(screen, "live, open here");
	test_run_free(TEST_RUN(test_ticker(), "--count", "2"));
	screen_await(screen, "ticker:tick  ");
	screen_expect(screen, ">▾ mine");
}

Test(view, opens_on_the_session_that_is_viewed)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	test_live_session(daemons, "first");
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = test_live_session(daemons, "second") });
	screen_run(screen, "<ctrl-t>");
	screen_expect(screen, " ▸ first");
	screen_expect(screen, ">▾ second");
}

Test(view, takes_a_snapshot)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *folder = test_folder();
	TEST_LTTNG_OK("create", "ring", "--snapshot", "--output", folder);
	TEST_LTTNG_OK("enable-event", "-u", "ticker:tick");
	TEST_LTTNG_OK("start");
	test_run_free(TEST_RUN(test_ticker(), "--count", "7"));
	g_autoptr(Screen) screen = open_on_a_log();
	screen_run(screen, "<ctrl-t>");
	screen_run(screen, "o<enter>");
	screen_expect(screen, "Wrote /");
	cr_assert_eq(count_events(folder, "seq >= 0"), 7);
}

Test(view, keys_do_not_wait_for_a_daemon_that_hangs)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	TEST_LTTNG_OK("create", "slow", "--no-output");
	g_autoptr(Screen) screen = open_on_a_log();
	kill(daemons->session_daemon, SIGSTOP);
	screen_keys(screen, "<ctrl-t>");
	screen_expect(screen, "Asking the tracer");
	screen_keys(screen, ":goto");
	screen_expect(screen, ":goto");
	kill(daemons->session_daemon, SIGCONT);
	wait_for(screen, "▾ slow");
}
