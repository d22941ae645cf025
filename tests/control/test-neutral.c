/* The whole interface, on a tracer that is not LTTng. */
#include "tests/control/expect.h"
#include "tests/control/simulated.h"

static TwTracer *with_channels(Simulated *simulated, TwDomain domain)
{
	TwTracer *tracer = simulated_open(simulated);
	g_autoptr(TwSession) plan = tw_session_new("s", TW_SESSION_SNAPSHOT, "memory");
	g_autoptr(TwChannel) first = tw_channel_new(domain, "first");
	g_autoptr(TwChannel) second = tw_channel_new(domain, "second");
	tw_session_add_channel(plan, first);
	tw_session_add_channel(plan, second);
	MUST(tw_tracer_create(tracer, plan, &error));
	return tracer;
}

Test(neutral, a_session_from_start_to_end)
{
	g_auto(Simulated) simulated = { .polls_to_flush = 3 };
	g_autoptr(TwTracer) tracer = with_channels(&simulated, TW_DOMAIN_USER);
	cr_expect_str_eq(tw_tracer_name(tracer), "simulated");
	MUST(tw_tracer_attach(tracer, "s", TW_DOMAIN_USER, NULL, "thread", &error));
	cr_expect_eq(tw_session_channel(simulated.session, 1)->probes->len, 1);
	REFUSED(tw_tracer_attach(tracer, "s", TW_DOMAIN_USER, NULL, "thraed", &error), TW_ERROR_NOT_FOUND,
	        "did you mean 'thread'");

	MUST(tw_tracer_start(tracer, "s", &error));
	bool is_flushed = true;
	REFUSED(tw_tracer_poll_flushed(tracer, "s", &is_flushed, &error), TW_ERROR_USAGE, "pause it first");
	REFUSED(tw_tracer_stop(tracer, "s", 1, &error), TW_ERROR_CANCELLED, "still on its way");
	cr_expect_not(simulated.session->is_recording);
	MUST(tw_tracer_stop(tracer, "s", 0, &error));
	cr_expect_eq(simulated.polls_to_flush, 0);
	g_autofree char *path = tw_tracer_snapshot(tracer, "s", NULL, NULL);
	cr_expect_str_eq(path, "memory");

	REFUSED(tw_tracer_destroy(tracer, NULL, &error), TW_ERROR_USAGE, "by its name");
	REFUSED(tw_tracer_destroy(tracer, "", &error), TW_ERROR_USAGE, "by its name");
	REFUSED(tw_tracer_destroy(tracer, "*", &error), TW_ERROR_NOT_FOUND, "no tracing session is named '*'");
	MUST(tw_tracer_destroy(tracer, "s", &error));
	cr_expect_null(simulated.session);
}

Test(neutral, a_kernel_pattern_is_split_to_turn_one_off)
{
	g_auto(Simulated) simulated = { 0 };
	g_autoptr(TwTracer) tracer = with_channels(&simulated, TW_DOMAIN_KERNEL);
	g_autoptr(TwTracingRule) all = tw_tracing_rule_new(TW_DOMAIN_KERNEL, TW_TRACEPOINT_STATIC, "sched_*");
	g_autoptr(TwTracingRule) one =
		tw_tracing_rule_new(TW_DOMAIN_KERNEL, TW_TRACEPOINT_STATIC, "sched_waking");
	MUST(tw_tracer_enable(tracer, "s", all, &error));
	MUST(tw_tracer_disable(tracer, "s", one, &error));
	g_autoptr(GString) rules = g_string_new(NULL);
	for (size_t i = 0; i < tw_session_rule_count(simulated.session); i++) {
		const TwTracingRule *rule = tw_session_rule(simulated.session, i);
		g_string_append_printf(rules, "%c%s ", rule->is_enabled ? '+' : '-', rule->pattern);
	}
	cr_expect_str_eq(rules->str, "-sched_* +sched_exit +sched_switch +sched_wakeup ");

	g_autoptr(TwTracingRule) slip =
		tw_tracing_rule_new(TW_DOMAIN_KERNEL, TW_TRACEPOINT_STATIC, "sched_swich");
	MUST(tw_tracer_enable(tracer, "s", all, &error));
	REFUSED(tw_tracer_disable(tracer, "s", slip, &error), TW_ERROR_NOT_FOUND, "no such tracepoint now");
	MUST(tw_tracer_disable(tracer, "s", one, &error));
	const unsigned steps = simulated.steps;
	MUST(tw_tracer_disable(tracer, "s", one, &error));
	cr_expect_eq(simulated.steps, steps);
}

Test(neutral, a_dynamic_tracepoint_goes_by_its_name)
{
	g_auto(Simulated) simulated = { 0 };
	g_autoptr(TwTracer) tracer = with_channels(&simulated, TW_DOMAIN_KERNEL);
	g_autoptr(TwTracingRule) placed =
		tw_tracing_rule_new_dynamic(TW_TRACEPOINT_KPROBE, "mine", "vfs_read+16");
	g_autoptr(TwTracingRule) named = tw_tracing_rule_new(TW_DOMAIN_KERNEL, TW_TRACEPOINT_STATIC, "mine");
	g_autoptr(TwTracingRule) moved = tw_tracing_rule_new_dynamic(TW_TRACEPOINT_KPROBE, "mine", "vfs_write");
	MUST(tw_tracer_enable(tracer, "s", placed, &error));
	MUST(tw_tracer_enable(tracer, "s", placed, &error));
	REFUSED(tw_tracer_enable(tracer, "s", moved, &error), TW_ERROR_USAGE, "(kprobe at vfs_read+0x10)");
	MUST(tw_tracer_disable(tracer, "s", named, &error));

	g_autoptr(TwTracingList) list = tw_tracer_list_tracepoints(tracer, TW_DOMAIN_KERNEL, "s", NULL);
	const TwTracepoint *last = tw_tracing_list_tracepoint(list, tw_tracing_list_count(list) - 1);
	cr_expect_str_eq(tw_tracepoint_name(last), "mine");
	cr_expect(tw_tracepoint_kind(last) == TW_TRACEPOINT_KPROBE && !tw_tracepoint_is_enabled(last));
	cr_expect_null(tw_tracing_list_session(list, 0));
	MUST(tw_tracer_enable(tracer, "s", named, &error));
	cr_expect_str_eq(simulated_recorder(&simulated, TW_DOMAIN_KERNEL, "mine")->location, "vfs_read+0x10");
}

typedef struct {
	bool is_on;
	const char *filter;
	const char *channel;
} Wish;

/* Makes a random request, and has `wishes` follow. Gives a bit for each name that must not miss an event. */
static unsigned request_at_random(TwTracer *tracer, TwDomain domain, GRand *random, Wish *wishes)
{
	static const char *const patterns[] = { "*",   "sched_*",  "sched_wak*", "*_exit",       "irq_*",
		                                    "*i*", "irq_exit", "sched_exit", "sched_switch", "sched_waking" };
	static const char *const filters[] = { NULL, NULL, "a", "b" };
	static const char *const channels[] = { NULL, NULL, "first", "second" };
	const char *pattern = patterns[g_rand_int_range(random, 0, G_N_ELEMENTS(patterns))];
	const Wish wish = { g_rand_int_range(random, 0, 5) < 3, filters[g_rand_int_range(random, 0, 4)],
		                channels[g_rand_int_range(random, 0, 4)] };
	g_autoptr(TwTracingRule) rule = tw_tracing_rule_new(domain, TW_TRACEPOINT_STATIC, pattern);
	tw_tracing_rule_set_filter(rule, wish.filter);
	tw_tracing_rule_set_channel(rule, wish.channel);
	MUST((wish.is_on ? tw_tracer_enable : tw_tracer_disable)(tracer, "s", rule, &error));

	unsigned steady = 0;
	for (unsigned i = 0; simulated_names[i]; i++) {
		const bool matches = g_pattern_match_simple(pattern, simulated_names[i]);
		if (matches && (wish.is_on || !wish.channel || g_strcmp0(wish.channel, wishes[i].channel) == 0))
			wishes[i] = wish;
		else if (wishes[i].is_on)
			steady |= 1U << i;
	}
	return steady;
}

static void try_requests(TwDomain domain, guint32 seed)
{
	g_auto(Simulated) simulated = { 0 };
	g_autoptr(TwTracer) tracer = with_channels(&simulated, domain);
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);
	Wish wishes[8] = { 0 };
	for (int turn = 0; turn < 12; turn++) {
		simulated.silent = 0;
		const unsigned steady = request_at_random(tracer, domain, random, wishes);
		cr_assert_eq(simulated.silent & steady, 0, "a gap: seed %u, turn %d", seed, turn);
		g_autoptr(TwTracingList) list = tw_tracer_list_tracepoints(tracer, domain, "s", NULL);
		for (unsigned i = 0; simulated_names[i]; i++) {
			const TwTracingRule *rule = simulated_recorder(&simulated, domain, simulated_names[i]);
			const bool is_right =
				rule ? wishes[i].is_on && g_strcmp0(rule->filter, wishes[i].filter) == 0 &&
						   (!wishes[i].channel || g_str_equal(rule->channel, wishes[i].channel))
					 : !wishes[i].is_on;
			cr_assert(is_right, "%s: seed %u, turn %d", simulated_names[i], seed, turn);
			cr_assert_eq(tw_tracepoint_is_enabled(tw_tracing_list_tracepoint(list, i)), wishes[i].is_on);
			wishes[i].channel = rule ? g_intern_string(rule->channel) : NULL;
		}
	}
}

Test(neutral, any_requests_leave_just_what_was_asked_once_and_the_rest_unbroken)
{
	for (guint32 seed = 0; seed < 300; seed++) {
		try_requests(TW_DOMAIN_USER, seed);
		try_requests(TW_DOMAIN_KERNEL, seed);
	}
}

Test(neutral, a_wide_pattern_leaves_other_channels_theirs)
{
	for (TwDomain domain = TW_DOMAIN_USER; domain <= TW_DOMAIN_KERNEL; domain++) {
		g_auto(Simulated) simulated = { 0 };
		g_autoptr(TwTracer) tracer = with_channels(&simulated, domain);
		g_autoptr(TwTracingRule) some = tw_tracing_rule_new(domain, TW_TRACEPOINT_STATIC, "irq_*");
		g_autoptr(TwTracingRule) all = tw_tracing_rule_new(domain, TW_TRACEPOINT_STATIC, "*");
		tw_tracing_rule_set_channel(some, "second");
		MUST(tw_tracer_enable(tracer, "s", some, &error));
		MUST(tw_tracer_enable(tracer, "s", all, &error));
		cr_expect_str_eq(simulated_recorder(&simulated, domain, "irq_exit")->channel, "second");
		cr_expect_str_eq(simulated_recorder(&simulated, domain, "sched_exit")->channel, "first");
	}
}

Test(neutral, system_calls_are_split_into_few_rules)
{
	g_auto(Simulated) simulated = { .kind = TW_TRACEPOINT_SYSCALL };
	g_autoptr(TwTracer) tracer = with_channels(&simulated, TW_DOMAIN_KERNEL);
	g_autoptr(TwTracingRule) all = tw_tracing_rule_new(TW_DOMAIN_KERNEL, TW_TRACEPOINT_SYSCALL, "*");
	g_autoptr(TwTracingRule) one =
		tw_tracing_rule_new(TW_DOMAIN_KERNEL, TW_TRACEPOINT_SYSCALL, "sched_switch");
	MUST(tw_tracer_enable(tracer, "s", all, &error) && tw_tracer_disable(tracer, "s", one, &error));
	g_autoptr(GString) patterns = g_string_new(NULL);
	for (size_t i = 0; i < tw_session_rule_count(simulated.session); i++)
		if (tw_session_rule(simulated.session, i)->is_enabled)
			g_string_append_printf(patterns, "%s ", tw_session_rule(simulated.session, i)->pattern);
	cr_expect_str_eq(patterns->str, "i* sched_e* sched_w* ");
}

Test(neutral, only_known_tracers_open)
{
	REFUSED(tw_tracer_open("dtrace", &error), TW_ERROR_NOT_FOUND, "only 'lttng'");
#if !TW_HAVE_LIBLTTNG_CTL
	REFUSED(tw_tracer_open(NULL, &error), TW_ERROR_UNSUPPORTED, "liblttng-ctl-dev");
#endif
}
