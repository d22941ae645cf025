/* Turning LTTng's tracepoints on and off, judged by the trace. */
#include <fcntl.h>
#include <unistd.h>

#include "tests/control/real.h"

static const TwTracepoint *find(const TwTracingList *list, const char *name)
{
	for (size_t i = 0; i < tw_tracing_list_count(list); i++)
		if (g_str_equal(tw_tracepoint_name(tw_tracing_list_tracepoint(list, i)), name))
			return tw_tracing_list_tracepoint(list, i);
	cr_assert_fail("%s is not listed", name);
	return NULL;
}

Test(rules, one_out_of_a_pattern_and_back)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	const char *folder = create_session(tracer, "s", "ticker:*");
	int input = -1;
	const GPid idler = start_idling(tracer, &input);
	MUST(tw_tracer_start(tracer, "s", &error));
	MUST(switch_off(tracer, "s", "ticker:tock", &error));
	tick("1");
	MUST(switch_off(tracer, "s", "*:t*", &error));
	tick("1");
	MUST(switch_on(tracer, "s", "ticker:tock", NULL, NULL, &error));
	tick("1");
	MUST(switch_on(tracer, "s", "ticker:*", NULL, NULL, &error));
	tick("1");
	MUST(switch_off(tracer, "s", "*", &error));
	tick("1");
	MUST(tw_tracer_stop(tracer, "s", 0, &error));
	expect_events(folder, "begin0 tick0 end1 begin0 end1 begin0 tock0 end1 begin0 tick0 tock0 end1");
	REFUSED(switch_off(tracer, "s", "", &error), TW_ERROR_USAGE, "cannot be empty");
	stop_ticking(idler, input);
	/* Which an exclusion would crash in some releases. */
	TEST_LTTNG_OK("list", "s");
}

/* Gives how many there are, and how often their numbers skip. None may come twice. */
static unsigned count_numbers(const char *text, const char *name, unsigned *skips)
{
	unsigned count = 0;
	uint64_t last = 0;
	*skips = 0;
	g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
	for (GStrv line = lines; *line; line++) {
		if (!strstr(*line, name))
			continue;
		const uint64_t seq = g_ascii_strtoull(strstr(*line, "seq = ") + strlen("seq = "), NULL, 10);
		cr_assert(count == 0 || seq > last, "twice: %s", *line);
		*skips += count++ > 0 && seq != last + 1;
		last = seq;
	}
	return count;
}

static void toggle_while_ticking(const char *pattern, bool has_exclusion)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	const char *folder = create_session(tracer, "s", has_exclusion ? NULL : pattern);
	if (has_exclusion)
		TEST_LTTNG_OK("enable-event", "-s", "s", "-u", pattern, "--exclude", "ticker:end");
	MUST(tw_tracer_start(tracer, "s", &error));
	int input = -1;
	const GPid ticker = start_ticking(tracer, &input);
	for (int i = 0; i < 20; i++) {
		MUST(switch_off(tracer, "s", "ticker:tock", &error));
		g_usleep(3000);
		MUST(switch_on(tracer, "s", "ticker:tock", NULL, NULL, &error));
		g_usleep(3000);
	}
	stop_ticking(ticker, input);
	MUST(tw_tracer_stop(tracer, "s", 0, &error));

	g_autofree char *text = read_trace(folder);
	unsigned skips = 0;
	const unsigned tocks = count_numbers(text, "ticker:tock", &skips);
	cr_expect_gt(count_numbers(text, "ticker:tick", &skips), tocks);
	cr_expect_eq(skips, 0);
	g_autoptr(TwSession) session = tw_tracer_get_session(tracer, "s", NULL);
	cr_expect_leq(tw_session_rule_count(session), 5, "rules pile up");
}

Test(rules, the_rest_of_a_pattern_misses_nothing)
{
	toggle_while_ticking("ticker:*", false);
}

Test(rules, nor_does_one_with_exclusions)
{
	toggle_while_ticking("ticker:*", true);
}

Test(rules, nor_does_the_rest_of_everything)
{
	toggle_while_ticking("*", true);
}

Test(rules, filters_replace_each_other_and_channels_share_nothing)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	const char *folder = create_session(tracer, "s", "ticker:t*");
	int input = -1;
	const GPid idler = start_idling(tracer, &input);
	g_autoptr(TwChannel) other = tw_channel_new(TW_DOMAIN_USER, "other");
	MUST(tw_tracer_add_channel(tracer, "s", other, &error));
	MUST(tw_tracer_start(tracer, "s", &error));
	MUST(switch_on(tracer, "s", "ticker:tock", NULL, "seq == 1", &error));
	tick("3");
	MUST(switch_on(tracer, "s", "ticker:tock", NULL, "seq == 2", &error));
	MUST(switch_on(tracer, "s", "ticker:tick", "other", NULL, &error));
	tick("3");
	MUST(switch_on(tracer, "s", "ticker:*", NULL, "seq == 0", &error));
	tick("3");
	MUST(tw_tracer_stop(tracer, "s", 0, &error));
	expect_events(folder, "tick0 tick1 tock1 tick2 tick0 tick1 tick2 tock2 begin0 tick0 tock0");
	REFUSED(switch_on(tracer, "s", "a:b", "nowhere", NULL, &error), TW_ERROR_NOT_FOUND,
	        "no user channel 'nowhere'");
	stop_ticking(idler, input);
}

Test(rules, tracepoints_are_listed_once_and_keep_their_filter_when_toggled)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	int inputs[2];
	const GPid tickers[] = { start_ticking(tracer, &inputs[0]), start_ticking(tracer, &inputs[1]) };
	create_session(tracer, "s", "absent:one");
	REFUSED(switch_off(tracer, "s", "tikcer:tock", &error), TW_ERROR_NOT_FOUND, "matches 'tikcer:tock'");
	MUST(switch_on(tracer, "s", "ticker:t*", NULL, "seq > 5", &error));
	MUST(switch_off(tracer, "s", "ticker:tock", &error));

	g_autoptr(TwTracingList) list = tw_tracer_list_tracepoints(tracer, TW_DOMAIN_USER, "s", NULL);
	const TwTracepoint *tock = find(list, "ticker:tock");
	cr_expect(tw_tracepoint_is_enabled(find(list, "ticker:tick")) &&
	          tw_tracepoint_is_enabled(find(list, "absent:one")));
	cr_expect_not(tw_tracepoint_is_enabled(tock) || tw_tracepoint_is_enabled(find(list, "ticker:end")));
	cr_expect_eq(tw_tracepoint_process_count(tock), 2);
	cr_expect_str_eq(tw_tracepoint_level(tock), "debug_line");
	cr_expect_str_eq(tw_tracepoint_field_name(tock, 0), "seq");
	cr_expect_str_eq(tw_tracepoint_field_name(tock, 1), "wall_ns");
	cr_expect_str_eq(tw_tracepoint_field_type(tock, 1), "integer");
	cr_expect_null(tw_tracepoint_field_name(tock, 2));

	g_autoptr(TwTracingRule) rule = tw_tracepoint_rule(tock);
	MUST(tw_tracer_enable(tracer, "s", rule, &error));
	g_autoptr(TwSession) session = tw_tracer_get_session(tracer, "s", NULL);
	for (size_t i = 0; i < tw_session_rule_count(session); i++) {
		const TwTracingRule *each = tw_session_rule(session, i);
		if (g_str_has_prefix(tw_tracing_rule_pattern(each), "ticker:"))
			cr_expect_eq(g_strcmp0(tw_tracing_rule_filter(each), "seq > 5"), 0);
	}
	stop_ticking(tickers[0], inputs[0]);
	stop_ticking(tickers[1], inputs[1]);
}

Test(rules, those_made_by_lttng_keep_their_levels_and_exclusions)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	const char *folder = create_session(tracer, "s", NULL);
	TEST_LTTNG_OK("enable-event", "-s", "s", "-u", "ticker:*", "--loglevel", "WARNING");
	TEST_LTTNG_OK("enable-event", "-s", "s", "-u", "ticker:*", "--exclude", "ticker:begin");
	MUST(switch_off(tracer, "s", "ticker:tock", &error));
	MUST(tw_tracer_start(tracer, "s", &error));
	tick("1");
	MUST(tw_tracer_stop(tracer, "s", 0, &error));
	expect_events(folder, "tick0 end1");
}

Test(rules, a_bad_filter_changes_nothing_and_prints_nothing)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	const char *folder = create_session(tracer, "s", "ticker:tick");
	const char *log = test_path(test_folder(), "stderr");
	const int former = dup(STDERR_FILENO);
	dup2(creat(log, 0600), STDERR_FILENO);
	REFUSED(switch_on(tracer, "s", "ticker:*", NULL, "seq >", &error), TW_ERROR_USAGE, "syntax error");
	REFUSED(switch_on(tracer, "s", "ticker:*", NULL, "seq + 1 > 2", &error), TW_ERROR_USAGE,
	        "refuses the filter");
	dup2(former, STDERR_FILENO);
	cr_expect_eq(test_file_size(log), 0);
	MUST(tw_tracer_start(tracer, "s", &error));
	tick("1");
	MUST(tw_tracer_stop(tracer, "s", 0, &error));
	expect_events(folder, "tick0");
}
