/* tracewalk control, as a user runs it. */
#include "tests/control/real.h"

static TestRun *control(const char *words)
{
	g_autofree char *line = g_strdup_printf("'%s' control %s", test_tracewalk(), words);
	g_auto(GStrv) arguments = NULL;
	cr_assert(g_shell_parse_argv(line, NULL, &arguments, NULL));
	return test_run((const char *const *)arguments);
}

static void expect_output(const char *words, const char *pattern)
{
	g_autoptr(TestRun) run = control(words);
	cr_expect(run->status == 0 && !*run->err, "%s: %s", words, run->err);
	cr_expect(g_pattern_match_simple(pattern, run->out), "%s: %s", words, run->out);
}

static void expect_refusal(const char *words, int status, const char *message)
{
	g_autoptr(TestRun) run = control(words);
	cr_expect(run->status == status && !*run->out, "%s: %d", words, run->status);
	cr_expect(strstr(run->err, message) && strchr(run->err, '\n')[1] == '\0', "%s: %s", words, run->err);
}

Test(command, from_create_to_destroy)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	TEST_LTTNG_OK("create", "bystander", "--no-output");
	g_autoptr(TwTracer) tracer = open_lttng();
	int input = -1;
	const GPid idler = start_idling(tracer, &input);
	expect_output("create demo 'ticker:*' --output trace --buffer-size 64K --buffers 8 --probe vpid,procname",
	              "Session *\ndemo *stopped *directory */trace\n");
	expect_output("add-channel demo rare --overwrite", "");
	expect_output("attach demo vtid --channel rare", "");
	expect_output("enable demo ticker:end --channel rare", "");
	expect_output("start demo", "");
	expect_output("disable demo ticker:begin", "");
	expect_output("enable demo ticker:tock --filter 'seq > 0'", "");
	tick("2");
	expect_output("--format json",
	              "*bystander*}\n{\"session\": \"demo\", \"state\": \"recording\", */trace\"}\n");
	expect_output("channels demo --format csv",
	              "session,domain,channel,*demo,user,channel0,true,8,65536,per-user,discard,,0,0*");
	expect_output("rules demo --format csv", "*demo,user,channel0,static,ticker:tock,true,,seq > 0,*");
	expect_output("tracepoints demo --format json",
	              "*{\"name\": \"ticker:begin\", \"kind\": \"static\", \"enabled\": false,*");
	stop_ticking(idler, input);
	expect_output("pause demo", "");
	tick("1");
	expect_output("stop demo", "");
	expect_refusal("attach demo ip", 2, "too late");
	expect_refusal("snapshot demo", 2, "create a snapshot session");
	expect_refusal("destroy dmeo", 1, "did you mean 'demo'?");
	expect_output("destroy demo", "");
	expect_events("trace", "tick0 tick1 tock1 end2");
	expect_output("list --format csv", "session,*\nbystander,stopped,directory,0,,,*");
}

Test(command, snapshots_and_live_sessions_say_where_to_look)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	expect_output("create box ticker:tick --snapshot --output shots --start",
	              "*recording *snapshot */shots\n");
	tick("1");
	g_autoptr(TestRun) run = control("snapshot box");
	expect_events(g_strchomp(run->out), "tick0");
	g_autofree char *live =
		g_strdup_printf("create now --live-period 50ms --relay 127.0.0.1:%d:%d --format json",
	                    daemons->control_port, daemons->data_port);
	expect_output(
		live,
		"*\"kind\": \"live\",*\"live_period_ns\": 50000000,*\"source\": \"net://127.0.0.1:*/host/*/now\"}\n");
}

Test(command, mistakes)
{
	expect_refusal("list", 1, "lttng-sessiond --daemonize");
	expect_output("probes --kernel", "Probe *\ncallstack-user *");
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	static const struct {
		const char *words;
		int status;
		const char *message;
	} cases[] = {
		{ "destroy", 2, "needs SESSION" },
		{ "destroy a b", 2, "leave out 'b'" },
		{ "destroy --all", 2, "--all" },
		{ "enable s", 2, "needs SESSION PATTERN" },
		{ "stop s --wait soon", 2, "not a duration" },
		{ "create s --live --snapshot", 2, "not both" },
		{ "create s --start", 2, "needs tracepoints" },
		{ "create a/b", 2, "no slash" },
		{ "create s --relay 127.0.0.1:port", 2, "not a relay's address" },
		{ "create s --buffer-size 100K", 2, "power of two, such as 65536" },
		{ "create s --buffer-size big", 2, "not a size" },
		{ "create s --buffer-size 1024G", 2, "more memory" },
		{ "create s --buffers 1", 2, "at least 2" },
		{ "create s --channel .x", 2, "begin with a dot" },
		{ "create s --probe tid", 1, "did you mean 'vtid'?" },
		{ "create s 'a:*' --filter 'x =='", 2, "refuses the filter" },
		{ "create s --kernel 'sched_*'", 1, "root's session daemon" },
		{ "add-tracepoint s mine", 2, "one of --kprobe" },
		{ "start '\033[2J'", 1, "named '\\x1b[2J'" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		expect_refusal(cases[i].words, cases[i].status, cases[i].message);
	expect_output("list --format json", "");
}
