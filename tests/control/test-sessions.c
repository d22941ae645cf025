/* Sessions of each kind on LTTng's own daemons, and what is said when they cannot be had. */
#include <signal.h>

#include "tests/control/real.h"

static TwSession *plan_ticks(TwSessionKind kind, const char *destination)
{
	TwSession *plan = tw_session_new("s", kind, destination);
	g_autoptr(TwTracingRule) rule = tw_tracing_rule_new(TW_DOMAIN_USER, TW_TRACEPOINT_STATIC, "ticker:tick");
	tw_session_add_rule(plan, rule);
	return plan;
}

Test(sessions, a_folder_with_buffers_and_probes)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	g_autoptr(TwSession) plan = plan_ticks(TW_SESSION_DIRECTORY, "relative");
	g_autoptr(TwChannel) wanted = tw_channel_new(TW_DOMAIN_USER, "mine");
	tw_channel_set_buffers(wanted, 65536, 8);
	tw_channel_set_scope(wanted, TW_BUFFERS_PER_PROCESS);
	tw_channel_set_when_full(wanted, TW_WHEN_FULL_OVERWRITE);
	tw_channel_set_flush_period(wanted, TW_SECOND);
	tw_channel_add_probe(wanted, "procname");
	tw_session_add_channel(plan, wanted);
	MUST(tw_tracer_create(tracer, plan, &error));
	MUST(tw_tracer_attach(tracer, "s", TW_DOMAIN_USER, NULL, "vtid", &error));
	MUST(tw_tracer_attach(tracer, "s", TW_DOMAIN_USER, "mine", "vtid", &error));
	MUST(tw_tracer_start(tracer, "s", &error));

	g_autoptr(TwSession) session = tw_tracer_get_session(tracer, "s", NULL);
	const TwChannel *channel = tw_session_channel(session, 0);
	cr_expect(tw_session_is_recording(session) && tw_session_channel_count(session) == 1);
	cr_expect(tw_channel_buffer_size(channel) == 65536 && tw_channel_buffer_count(channel) == 8);
	cr_expect(tw_channel_scope(channel) == TW_BUFFERS_PER_PROCESS &&
	          tw_channel_when_full(channel) == TW_WHEN_FULL_OVERWRITE);
	cr_expect_eq(tw_channel_flush_period(channel), TW_SECOND);

	tick("1");
	MUST(tw_tracer_pause(tracer, "s", &error));
	tick("5");
	REFUSED(tw_tracer_attach(tracer, "s", TW_DOMAIN_USER, NULL, "vpid", &error), TW_ERROR_USAGE, "too late");
	g_autoptr(TwChannel) late = tw_channel_new(TW_DOMAIN_USER, "late");
	REFUSED(tw_tracer_add_channel(tracer, "s", late, &error), TW_ERROR_USAGE, "too late");
	MUST(tw_tracer_start(tracer, "s", &error));
	tick("2");
	MUST(tw_tracer_stop(tracer, "s", 0, &error));
	MUST(tw_tracer_destroy(tracer, "s", &error));
	cr_expect_eq(count_sessions(tracer), 0);

	g_autofree char *source = tw_session_source(session, 0);
	expect_events(source, "tick0 tick0 tick1");
	g_autofree char *text = read_trace("relative");
	cr_expect(strstr(text, "{ procname = \"ticker\", vtid = "), "%s", text);
}

Test(sessions, every_user_probe_is_accepted)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	create_session(tracer, "s", NULL);
	g_autoptr(TwTracingList) probes = tw_tracer_list_probes(tracer, TW_DOMAIN_USER, NULL);
	cr_expect_gt(tw_tracing_list_count(probes), 20);
	for (size_t i = 0; i < tw_tracing_list_count(probes); i++)
		MUST(tw_tracer_attach(tracer, "s", TW_DOMAIN_USER, NULL,
		                      tw_probe_name(tw_tracing_list_probe(probes, i)), &error));
}

Test(sessions, through_a_relay)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	for (TwSessionKind kind = TW_SESSION_NETWORK; kind <= TW_SESSION_SNAPSHOT; kind++) {
		g_autoptr(TwSession) plan = plan_ticks(kind, daemons->output_url);
		tw_session_set_live_period(plan, TW_SECOND / 50);
		MUST(tw_tracer_create(tracer, plan, &error));
		MUST(tw_tracer_start(tracer, "s", &error));
		tick("2");
		g_autoptr(TwSession) session = tw_tracer_get_session(tracer, "s", NULL);
		cr_expect_eq(tw_session_kind(session), kind);
		cr_expect_str_eq(tw_session_destination(session), daemons->output_url);
		g_autofree char *source = tw_session_source(session, (uint16_t)daemons->live_port);
		cr_expect_eq(g_strcmp0(source, kind == TW_SESSION_LIVE ? test_live_url(daemons, "s") : NULL), 0);
		cr_expect_eq(tw_session_live_period(session), kind == TW_SESSION_LIVE ? TW_SECOND / 50 : 0);
		g_autofree char *taken = tw_tracer_snapshot(tracer, "s", NULL, NULL);
		cr_expect_eq(taken != NULL, kind == TW_SESSION_SNAPSHOT);
		MUST(tw_tracer_stop(tracer, "s", 0, &error));
		MUST(tw_tracer_destroy(tracer, "s", &error));
		if (kind == TW_SESSION_NETWORK)
			expect_events(daemons->relay_output, "tick0 tick1");
	}
}

Test(sessions, snapshots)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	g_autoptr(TwSession) plan = plan_ticks(TW_SESSION_SNAPSHOT, NULL);
	MUST(tw_tracer_create(tracer, plan, &error));
	REFUSED(tw_tracer_snapshot(tracer, "s", NULL, &error), TW_ERROR_USAGE, "start it first");
	MUST(tw_tracer_start(tracer, "s", &error));
	tick("1");
	g_autofree char *first = NULL;
	MUST((first = tw_tracer_snapshot(tracer, "s", NULL, &error)));
	tick("2");
	g_autofree char *second = tw_tracer_snapshot(tracer, "s", NULL, NULL);
	const char *elsewhere = test_folder();
	g_autofree char *third = tw_tracer_snapshot(tracer, "s", elsewhere, NULL);
	expect_events(first, "tick0");
	expect_events(second, "tick0 tick0 tick1");
	expect_events(third, "tick0 tick0 tick1");
	cr_expect(g_str_has_prefix(third, elsewhere));
}

Test(sessions, losses_are_counted)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	g_autoptr(TwChannel) small = tw_channel_new(TW_DOMAIN_USER, NULL);
	tw_channel_set_buffers(small, 65536, 2);
	tw_channel_set_when_full(small, TW_WHEN_FULL_DISCARD);
	g_autoptr(TwSession) streamed = plan_ticks(TW_SESSION_NETWORK, daemons->output_url);
	tw_session_add_channel(streamed, small);
	MUST(tw_tracer_create(tracer, streamed, &error));
	MUST(tw_tracer_start(tracer, "s", &error));
	tick("1");
	test_relay_signal(daemons, SIGSTOP);
	tick("1000000");
	test_relay_signal(daemons, SIGCONT);
	MUST(tw_tracer_stop(tracer, "s", 0, &error));
	g_autoptr(TwSession) session = tw_tracer_get_session(tracer, "s", NULL);
	cr_expect_gt(tw_channel_lost_events(tw_session_channel(session, 0)), 0);
}

Test(sessions, a_failed_create_leaves_nothing_and_spares_a_namesake)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	g_autoptr(TwSession) plan = plan_ticks(TW_SESSION_DIRECTORY, "trace");
	g_autoptr(TwTracingRule) bad = tw_tracing_rule_new(TW_DOMAIN_USER, TW_TRACEPOINT_STATIC, "a:b");
	tw_tracing_rule_set_filter(bad, "(");
	tw_session_add_rule(plan, bad);
	REFUSED(tw_tracer_create(tracer, plan, &error), TW_ERROR_USAGE, "filter");
	cr_expect_not(g_file_test("trace", G_FILE_TEST_EXISTS));

	test_write_text("./file", "");
	g_autoptr(TwSession) blocked = plan_ticks(TW_SESSION_DIRECTORY, "file/trace");
	REFUSED(tw_tracer_create(tracer, blocked, &error), TW_ERROR_IO, "Not a directory");
	test_relay_stop(daemons, SIGKILL);
	g_autoptr(TwSession) live = plan_ticks(TW_SESSION_LIVE, daemons->output_url);
	REFUSED(tw_tracer_create(tracer, live, &error), TW_ERROR_IO, "start lttng-relayd");
	cr_expect_eq(count_sessions(tracer), 0);

	create_session(tracer, "s", NULL);
	REFUSED(tw_tracer_create(tracer, plan, &error), TW_ERROR_USAGE, "the name is taken");
	REFUSED(tw_tracer_start(tracer, "s", &error), TW_ERROR_USAGE, "enable a tracepoint first");
	cr_expect_eq(count_sessions(tracer), 1);
}

Test(sessions, one_that_has_lost_its_relay_is_listed_and_can_be_ended)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	test_live_session(daemons, "running");
	test_live_session_create(daemons, "empty", TEST_LIVE_TIMER_US);
	tick("1");
	test_relay_stop(daemons, SIGKILL);
	REFUSED(switch_on(tracer, "empty", "a:b", NULL, NULL, &error), TW_ERROR_IO, "start lttng-relayd");
	cr_expect_eq(count_sessions(tracer), 2);
	MUST(tw_tracer_destroy(tracer, "empty", &error));
	MUST(tw_tracer_destroy(tracer, "running", &error));
	cr_expect_eq(count_sessions(tracer), 0);
}

Test(sessions, one_whose_rules_cannot_be_read_can_be_ended)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	create_session(tracer, "s", "a:b");
	g_setenv("TMPDIR", test_path(test_folder(), "absent"), true);
	g_autoptr(TestRun) rules = TEST_RUN(test_tracewalk(), "control", "rules");
	cr_expect(rules->status == 1 && strstr(rules->err, "set TMPDIR"), "%s", rules->err);
	g_autoptr(TestRun) destroy = TEST_RUN(test_tracewalk(), "control", "destroy", "s");
	cr_expect_eq(destroy->status, 0, "%s", destroy->err);
	cr_expect_eq(count_sessions(tracer), 0);
}

Test(sessions, no_daemon_and_no_lttng)
{
	g_autoptr(TwTracer) tracer = open_lttng();
	cr_expect_eq(tw_tracer_check(tracer, TW_DOMAIN_USER, NULL), TW_TRACER_NO_DAEMON);
	REFUSED(tw_tracer_list_sessions(tracer, &error), TW_ERROR_IO,
	        "start one with 'lttng-sessiond --daemonize'");
	g_setenv("PATH", test_folder(), true);
	REFUSED(tw_tracer_start(tracer, "s", &error), TW_ERROR_IO, "install lttng-tools");
}

static void *churn(void *name)
{
	g_autoptr(TwTracer) tracer = tw_tracer_open(NULL, NULL);
	g_autoptr(TwSession) plan = tw_session_new(name, TW_SESSION_SNAPSHOT, NULL);
	bool is_well = true;
	for (int i = 0; i < 10 && is_well; i++) {
		g_autoptr(TwTracingList) all = tw_tracer_list_sessions(tracer, NULL);
		is_well = all && tw_tracer_create(tracer, plan, NULL) &&
		          switch_on(tracer, name, "a:*", NULL, "x > 1", NULL) &&
		          tw_tracer_destroy(tracer, name, NULL);
	}
	return is_well ? name : NULL;
}

Test(sessions, threads_share_the_library)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	GThread *other = g_thread_new("other", churn, (void *)"one");
	cr_expect_not_null(churn((void *)"two"));
	cr_expect_not_null(g_thread_join(other));
}
