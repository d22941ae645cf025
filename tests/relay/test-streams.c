/* Live runs, as a user of the library sees them. */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/relay/viewer.h"
#include "tests/support/daemons.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "traceset/successor.h"
#include "tracewalk/cursor.h"

typedef struct {
	TwTraceset *traceset;
	TwCursor *cursor;
	GPtrArray *events;
	bool has_late_events;
	bool has_ended;
} Reader;

static Reader *reader_new(const char *url, const TwOpenOptions *options)
{
	g_autoptr(GError) error = NULL;
	Reader *reader = g_new0(Reader, 1);
	reader->traceset = tw_traceset_open_with((const char *const[]){ url, NULL }, options, &error);
	cr_assert_not_null(reader->traceset, "%s", error ? error->message : "");
	reader->cursor = tw_cursor_new(reader->traceset);
	reader->events = g_ptr_array_new_with_free_func(g_free);
	return reader;
}

static void reader_free(Reader *reader)
{
	tw_cursor_free(reader->cursor);
	tw_traceset_free(reader->traceset);
	g_ptr_array_unref(reader->events);
	g_free(reader);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_free)

static const Reader *read_on(Reader *reader)
{
	const TwNews news = tw_traceset_poll(reader->traceset);
	reader->has_late_events |= (news & TW_NEWS_LATE_EVENTS) != 0;
	if (news & TW_NEWS_OUTGROWN) {
		g_autoptr(GError) error = NULL;
		TwTraceset *successor = tw_traceset_open_successor(reader->traceset, &error);
		cr_assert_not_null(successor, "%s", error ? error->message : "");
		tw_traceset_become(reader->traceset, successor);
	}
	TwStep step = TW_STEP_OK;
	while ((step = tw_cursor_next(reader->cursor)) == TW_STEP_OK)
		describe_event(tw_cursor_event(reader->cursor), reader->events);
	reader->has_ended = step == TW_STEP_END;
	return reader;
}

static void end_ticker(GPid ticker, int input)
{
	close(input);
	cr_assert_eq(waitpid(ticker, NULL, 0), ticker);
}

static void follow_programs(const char *buffers)
{
	test_require_program("babeltrace2");
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = test_live_session_create(daemons, "demo", TEST_LIVE_TIMER_US);
	TEST_LTTNG_OK("enable-channel", "-u", buffers, "--subbuf-size", "64k", "--num-subbuf", "8", "chan");
	TEST_LTTNG_OK("enable-event", "-u", "-c", "chan", "ticker:tick");
	g_autoptr(Reader) reader = reader_new(url, NULL);
	TEST_LTTNG_OK("start");

	int inputs[3];
	const GPid first = TEST_TICKER_START(&inputs[0], "--until-eof", "--rate", "2000", "--count", "300");
	AWAIT(read_on(reader)->events->len > 0);
	const GPid second = TEST_TICKER_START(&inputs[1], "--until-eof", "--rate", "9000", "--count", "2000");
	AWAIT(read_on(reader)->events->len == 2300);
	end_ticker(first, inputs[0]);

	TEST_LTTNG_OK("enable-event", "-u", "-c", "chan", "ticker:tock");
	const GPid third = TEST_TICKER_START(&inputs[2], "--until-eof", "--all", "--rate", "5000");
	AWAIT(read_on(reader)->events->len > 3000);
	end_ticker(second, inputs[1]);
	cr_assert(tw_traceset_is_live(reader->traceset));
	TEST_LTTNG_OK("destroy");
	end_ticker(third, inputs[2]);
	AWAIT(read_on(reader)->has_ended);

	cr_assert_null(tw_traceset_trouble(reader->traceset));
	assert_babeltrace_reads(daemons->relay_output, reader->events);
	for (guint i = 1; !reader->has_late_events && i < reader->events->len; i++)
		if (strncmp(reader->events->pdata[i - 1], reader->events->pdata[i], sizeof "1234567890.123456789") >
		    0)
			cr_assert_fail("%s is out of order", (char *)reader->events->pdata[i]);
}

Test(streams, programs_that_share_buffers_give_what_the_relay_stores)
{
	follow_programs("--buffers-uid");
}

Test(streams, programs_with_their_own_buffers_give_what_the_relay_stores)
{
	follow_programs("--buffers-pid");
}

Test(streams, killing_the_relay_loses_nothing_that_was_received)
{
	test_require_program("babeltrace2");
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = test_live_session(daemons, "demo");
	const char *saved = test_folder();
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_save(options, saved);
	g_autoptr(Reader) reader = reader_new(url, options);
	int input = 0;
	const GPid ticker = TEST_TICKER_START(&input, "--until-eof", "--rate", "5000");
	AWAIT(read_on(reader)->events->len > 500);
	test_relay_stop(daemons, SIGKILL);
	AWAIT(tw_traceset_trouble(read_on(reader)->traceset));
	end_ticker(ticker, input);
	g_autofree char *message = tw_traceset_take_message(reader->traceset);
	ASSERT_HAS(message, "keeping what was received, and trying again");

	const unsigned received = count_events(saved);
	AWAIT(read_on(reader)->events->len == received);
	cr_assert(tw_traceset_is_live(reader->traceset));
	assert_babeltrace_reads(saved, reader->events);
	for (guint i = 0; i < received; i++)
		if (g_ascii_strtoull(strrchr(reader->events->pdata[i], ' '), NULL, 10) < i)
			cr_assert_fail("%s is there twice", (char *)reader->events->pdata[i]);
	tw_traceset_stop(reader->traceset);
	AWAIT(read_on(reader)->has_ended);
	cr_assert_eq(reader->events->len, received);
}

static bool all_promise(Viewer *viewer, TwTime time)
{
	const GArray *promises = viewer_look(viewer)->promises;
	for (guint i = 0; i < promises->len; i++) {
		const TwPromise *promise = &g_array_index(promises, TwPromise, i);
		if (promise->until < time || promise->patience != TW_SECOND + INT64_C(2000) * TEST_LIVE_TIMER_US)
			return false;
	}
	return promises->len > 0;
}

Test(streams, many_idle_streams_all_keep_promising)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = test_live_session_create(daemons, "demo", TEST_LIVE_TIMER_US);
	const unsigned channels = MAX(40 / (unsigned)sysconf(_SC_NPROCESSORS_CONF), 1);
	for (unsigned i = 0; i < channels; i++) {
		g_autofree char *name = g_strdup_printf("chan%u", i);
		TEST_LTTNG_OK("enable-channel", "-u", "--subbuf-size", "4k", name);
	}
	TEST_LTTNG_OK("enable-event", "-u", "-c", "chan0", "ticker:tick");
	TEST_LTTNG_OK("start");
	tick(10);
	g_autoptr(Viewer) viewer = viewer_new(url, NULL);
	for (int round = 0; round < 2; round++) {
		const TwTime soon = g_get_real_time() * 1000 + TW_SECOND / 20;
		AWAIT(all_promise(viewer, soon));
	}
	cr_assert_geq(viewer->report.promises->len, channels);
	cr_assert_lt(g_array_index(viewer->report.promises, TwPromise, 0).until,
	             g_get_real_time() * 1000 + TW_SECOND);
	cr_assert_eq(count_events(viewer->folder), 10);
}

static bool session_daemon_answers(void)
{
	g_autoptr(TestRun) run = TEST_LTTNG("list");
	return run->status == 0;
}

Test(streams, sessions_of_one_host_and_name_are_read_together)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = test_live_session(daemons, "demo");
	const gint64 created = g_get_real_time() / G_USEC_PER_SEC;
	tick(10);
	const char *first_home = test_intern(g_getenv("LTTNG_HOME"));
	g_setenv("LTTNG_HOME", test_folder(), TRUE);
	g_autofree char *port = g_strdup_printf("--agent-tcp-port=%d", test_free_port());
	const GPid second =
		test_spawn_guarded((const char *const[]){ "lttng-sessiond", "--no-kernel", port, NULL },
	                       test_path(test_folder(), "log"));
	AWAIT(session_daemon_answers());
	/* The relay would write two that were created in the same second to the same files. */
	AWAIT(g_get_real_time() / G_USEC_PER_SEC > created);
	test_live_session(daemons, "demo");
	tick(5);
	g_setenv("LTTNG_HOME", first_home, TRUE);

	g_autoptr(Viewer) viewer = viewer_new(url, NULL);
	AWAIT(count_events(viewer->folder) == 15);
	kill(second, SIGTERM);
	cr_assert_eq(waitpid(second, NULL, 0), second);
	tick(1);
	AWAIT(count_events(viewer->folder) == 16);
	cr_assert_not(viewer_look(viewer)->has_ended);
	TEST_LTTNG_OK("destroy", "demo");
	AWAIT(viewer_look(viewer)->has_ended);
}
