#include "tests/control/real.h"

#include <sys/wait.h>
#include <unistd.h>

TwTracer *open_lttng(void)
{
	test_enter_lttng_home();
	TwTracer *tracer = NULL;
	MUST((tracer = tw_tracer_open(NULL, &error)));
	return tracer;
}

const char *create_session(TwTracer *tracer, const char *name, const char *pattern)
{
	const char *folder = test_path(test_folder(), "trace");
	g_autoptr(TwSession) plan = tw_session_new(name, TW_SESSION_DIRECTORY, folder);
	g_autoptr(TwTracingRule) rule = tw_tracing_rule_new(TW_DOMAIN_USER, TW_TRACEPOINT_STATIC, pattern);
	if (pattern)
		tw_session_add_rule(plan, rule);
	MUST(tw_tracer_create(tracer, plan, &error));
	return folder;
}

bool switch_on(TwTracer *tracer, const char *session, const char *pattern, const char *channel,
               const char *filter, GError **error)
{
	g_autoptr(TwTracingRule) rule = tw_tracing_rule_new(TW_DOMAIN_USER, TW_TRACEPOINT_STATIC, pattern);
	tw_tracing_rule_set_channel(rule, channel);
	tw_tracing_rule_set_filter(rule, filter);
	return tw_tracer_enable(tracer, session, rule, error);
}

bool switch_off(TwTracer *tracer, const char *session, const char *pattern, GError **error)
{
	g_autoptr(TwTracingRule) rule = tw_tracing_rule_new(TW_DOMAIN_USER, TW_TRACEPOINT_STATIC, pattern);
	return tw_tracer_disable(tracer, session, rule, error);
}

size_t count_sessions(TwTracer *tracer)
{
	g_autoptr(TwTracingList) sessions = NULL;
	MUST((sessions = tw_tracer_list_sessions(tracer, &error)));
	return tw_tracing_list_count(sessions);
}

void tick(const char *count)
{
	g_autoptr(TestRun) run = TEST_RUN(test_ticker(), "--all", "--count", count);
	cr_assert_eq(run->status, 0, "%s", run->err);
}

static size_t count_tickers(TwTracer *tracer)
{
	g_autoptr(TwTracingList) list = tw_tracer_list_tracepoints(tracer, TW_DOMAIN_USER, NULL, NULL);
	for (size_t i = 0; list && i < tw_tracing_list_count(list); i++)
		if (g_str_equal(tw_tracepoint_name(tw_tracing_list_tracepoint(list, i)), "ticker:tick"))
			return tw_tracepoint_process_count(tw_tracing_list_tracepoint(list, i));
	return 0;
}

static GPid start(TwTracer *tracer, int *input, const char *const *options)
{
	const size_t before = count_tickers(tracer);
	const GPid ticker = test_ticker_start(options, input);
	for (int tries = 0; count_tickers(tracer) == before; tries++) {
		cr_assert_lt(tries, 6000, "the ticker never registered");
		g_usleep(10000);
	}
	return ticker;
}

GPid start_ticking(TwTracer *tracer, int *input)
{
	return start(tracer, input, (const char *const[]){ "--all", "--until-eof", "--rate", "5000", NULL });
}

GPid start_idling(TwTracer *tracer, int *input)
{
	return start(tracer, input, (const char *const[]){ "--until-eof", "--count", "0", NULL });
}

void stop_ticking(GPid ticker, int input)
{
	close(input);
	cr_assert_eq(waitpid(ticker, NULL, 0), ticker);
}

char *read_trace(const char *folder)
{
	g_autoptr(TestRun) run = TEST_RUN("babeltrace2", folder);
	cr_assert_eq(run->status, 0, "%s", run->err);
	return g_strdup(run->out);
}

void expect_events(const char *folder, const char *expected)
{
	g_autofree char *text = read_trace(folder);
	g_autoptr(GRegex) line =
		g_regex_new("^.* ticker:(\\w+): .* seq = (\\d+).*\n", G_REGEX_MULTILINE, 0, NULL);
	g_autofree char *events = g_regex_replace(line, text, -1, 0, "\\1\\2 ", 0, NULL);
	cr_expect_str_eq(g_strchomp(events), expected, "got '%s'", events);
}
