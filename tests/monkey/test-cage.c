/* The cage is tried on what the test itself has made. */
#include <criterion/criterion.h>
#include <sys/socket.h>

#include "tests/monkey/cage.h"
#include "tests/screens/hosts.h"
#include "tests/support/files.h"
#include "tracewalk/control.h"

Test(cage, no_socket_can_be_made)
{
	cage_enter();
	cr_expect_lt(socket(AF_INET, SOCK_STREAM, 0), 0);
	cr_expect_lt(socket(AF_UNIX, SOCK_STREAM, 0), 0);
	g_autoptr(TwTracer) tracer = tw_tracer_open(NULL, NULL);
	cr_expect_str_eq(tw_tracer_name(tracer), "simulated");
}

Test(cage, only_its_own_traces_can_be_added)
{
	const char *own = cage_enter();
	const char *elsewhere = write_two_hosts();
	test_copy(test_path(elsewhere, "b"), test_path(own, "b"));
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = test_path(elsewhere, "a"), .width = 200, .height = 30 });
	screen_run(screen, ":add-trace ");
	screen_paste(screen, test_path(elsewhere, "b"));
	screen_run(screen, "<enter>");
	screen_expect(screen, "is outside the cage");
	screen_run(screen, "<esc>:add-trace b<enter>");
	cr_expect_eq(tw_traceset_trace_count(browser_traceset(screen_browser(screen))), 2);
}
