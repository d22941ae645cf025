/* The fixture records real events, and nothing that it starts outlives it. */
#include <criterion/criterion.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/daemons.h"

Test(daemons, the_relay_keeps_what_the_ticker_emits)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	cr_assert_neq(getuid(), 0);
	test_relay_restart(daemons);
	test_live_session(daemons, "demo");
	int input = -1;
	const GPid ticker = TEST_TICKER_START(&input, "--count", "0", "--until-eof");
	g_autoptr(TestRun) ticks = TEST_RUN(test_ticker(), "--count", "5", "--rate", "1000", "--all");
	cr_assert_str_eq(ticks->out, "5 ticks\n");
	close(input);
	cr_assert_eq(waitpid(ticker, NULL, 0), ticker);
	TEST_LTTNG_OK("destroy", "demo");

	g_autoptr(TestRun) print = TEST_RUN(test_tracewalk(), "print", daemons->relay_output);
	g_auto(GStrv) lines = g_strsplit(g_strchomp(print->out), "\n", -1);
	cr_assert_eq(g_strv_length(lines), 12, "%s%s", print->out, print->err);
	cr_assert(strstr(lines[9], "ticker:tick") && strstr(lines[9], "seq = 4"), "%s", lines[9]);
}
