/* A relay that stalls, is cut off or starts again, and a disk that fills. */
#include <signal.h>
#include <sys/resource.h>

#include "tests/relay/proxy.h"
#include "tests/relay/viewer.h"
#include "tests/support/daemons.h"
#include "tests/support/files.h"

static void assert_ends_with_all(Viewer *viewer, const TestDaemons *daemons, unsigned count)
{
	TEST_LTTNG_OK("destroy", "demo");
	AWAIT(viewer_look(viewer)->has_ended);
	cr_assert_null(viewer->report.trouble);
	g_autoptr(GPtrArray) events = read_events(viewer->folder);
	cr_assert_eq(events->len, count, "%u events", events->len);
	assert_babeltrace_reads(daemons->relay_output, events);
	assert_babeltrace_reads(viewer->folder, events);
}

Test(troubles, a_stopped_relay_is_waited_for)
{
	test_require_program("babeltrace2");
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(Viewer) viewer = viewer_new(test_live_session(daemons, "demo"), NULL);
	tick(100);
	AWAIT(count_events(viewer->folder) == 100);
	test_relay_signal(daemons, SIGSTOP);
	AWAIT(viewer_is_troubled_by(viewer, "the relay is not answering"));
	test_relay_signal(daemons, SIGCONT);
	AWAIT(!viewer_look(viewer)->trouble);
	tick(100);
	assert_ends_with_all(viewer, daemons, 200);
	cr_assert_eq(viewer_count_told(viewer, "not answering"), 1);
	cr_assert_eq(viewer_count_told(viewer, "the relay is back"), 1);
}

Test(troubles, stopping_does_not_wait_for_a_stopped_relay)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(Viewer) viewer = viewer_new(test_live_session(daemons, "demo"), NULL);
	test_relay_signal(daemons, SIGSTOP);
	g_usleep(30 * G_TIME_SPAN_MILLISECOND);
	viewer->feed->ops->stop(viewer->feed);
	AWAIT(viewer_look(viewer)->has_ended);
	test_relay_signal(daemons, SIGCONT);
	cr_assert_eq(viewer->messages->len, 0, "it waited long enough to complain");
}

Test(troubles, attaching_again_brings_nothing_twice)
{
	test_require_program("babeltrace2");
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	test_live_session(daemons, "demo");
	Proxy proxy = { daemons->live_port, INT64_MAX };
	g_autoptr(Server) server = server_new(G_SOCKET_FAMILY_IPV4, forward, &proxy);
	g_autofree char *url =
		g_strdup_printf("net://127.0.0.1:%d/host/%s/demo", server_port(server), g_get_host_name());
	g_autoptr(Viewer) viewer = viewer_new(url, NULL);
	tick(1000);
	AWAIT(count_events(viewer->folder) == 1000);

	proxy.allowed = 0;
	AWAIT(viewer_look(viewer)->trouble);
	test_run_free(TEST_RUN(test_ticker(), "--all", "--count", "2000"));
	/* This time it breaks off among the new packets. */
	proxy.allowed = 100000;
	AWAIT(proxy.allowed <= 0 && viewer_look(viewer)->trouble);
	proxy.allowed = INT64_MAX;
	AWAIT(count_events(viewer->folder) >= 5002 && !viewer_look(viewer)->trouble);
	assert_ends_with_all(viewer, daemons, 5002);
	cr_assert_geq(viewer_count_told(viewer, "the relay is back; receiving again"), 1);

	g_autoptr(GPtrArray) ours = list_files(viewer->folder);
	g_autoptr(GPtrArray) theirs = list_files(daemons->relay_output);
	cr_assert_eq(test_file_size(ours->pdata[ours->len - 1]), test_file_size(theirs->pdata[theirs->len - 1]),
	             "%s differs", (char *)ours->pdata[ours->len - 1]);
}

Test(troubles, a_session_made_anew_after_a_restart_is_taken_up)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(Viewer) viewer = viewer_new(test_live_session(daemons, "demo"), NULL);
	tick(100);
	AWAIT(count_events(viewer->folder) == 100);
	test_relay_stop(daemons, SIGKILL);
	AWAIT(viewer_is_troubled_by(viewer, "nothing is listening"));
	cr_assert_eq(viewer->messages->len, 1);
	test_relay_restart(daemons);
	AWAIT(viewer_is_troubled_by(viewer, "the relay is back, but the session is not"));
	/* It may complain of the relay that it lost. */
	test_run_free(TEST_LTTNG("destroy", "--no-wait", "demo"));
	test_live_session(daemons, "demo");
	tick(50);
	AWAIT(count_events(viewer->folder) == 150 && !viewer_look(viewer)->trouble);
	cr_assert_eq(viewer_count_told(viewer, "the session is not"), 1);
	cr_assert_eq(viewer_count_told(viewer, "receiving again"), 1);
}

Test(troubles, a_full_disk_loses_nothing)
{
	test_require_program("babeltrace2");
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = test_live_session(daemons, "demo");
	tick(5000);
	struct rlimit former;
	cr_assert_eq(getrlimit(RLIMIT_FSIZE, &former), 0);
	/* The first stops the metadata, and the second a packet, part of the way. */
	cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 1000, former.rlim_max }), 0);
	g_autoptr(Viewer) viewer = viewer_new(url, NULL);
	AWAIT(viewer_is_troubled_by(viewer, "metadata: File too large"));
	cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 50001, former.rlim_max }), 0);
	AWAIT(viewer_is_troubled_by(viewer, "channel0_"));
	cr_assert_lt(count_events(viewer->folder), 5000);
	cr_assert_not(viewer->report.is_caught_up);
	cr_assert_eq(setrlimit(RLIMIT_FSIZE, &former), 0);
	assert_ends_with_all(viewer, daemons, 5000);
	cr_assert_geq(viewer_count_told(viewer, "writing works again"), 1);
}
