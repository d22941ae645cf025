/* The kernel domain, as far as it goes without root: what is asked of LTTng, and what it answers. */
#include "control/lttng/ops.h"
#include "control/lttng/private.h"
#include "tests/control/real.h"

static CtlEvent *event_at(TwTracepointKind kind, const char *location)
{
	g_autoptr(TwTracingRule) rule = tw_tracing_rule_new_dynamic(kind, "mine", location);
	CtlEvent *event = NULL;
	MUST((event = ctl_event_from_rule(rule, &error)));
	g_autoptr(TwTracingRule) back = ctl_rule_from_event(event);
	cr_expect(back->kind == kind && g_str_equal(back->pattern, "mine"));
	cr_expect_eq(g_strcmp0(back->location, location), 0, "%s", back->location);
	return event;
}

Test(kernel, what_is_asked_for)
{
	g_autoptr(CtlEvent) call = event_at(TW_TRACEPOINT_SYSCALL, NULL);
	cr_expect(call->type == LTTNG_EVENT_SYSCALL && call->loglevel == -1);
	g_autoptr(CtlEvent) symbol = event_at(TW_TRACEPOINT_KPROBE, "vfs_read+0x10");
	cr_expect(symbol->type == LTTNG_EVENT_PROBE && symbol->attr.probe.offset == 16 &&
	          symbol->attr.probe.addr == 0);
	cr_expect_str_eq(symbol->attr.probe.symbol_name, "vfs_read");
	g_autoptr(CtlEvent) address = event_at(TW_TRACEPOINT_FUNCTION, "0xffffffff81000000");
	cr_expect(address->type == LTTNG_EVENT_FUNCTION && address->attr.probe.addr == 0xffffffff81000000);

	g_autoptr(CtlEvent) function = event_at(TW_TRACEPOINT_UPROBE, "/bin/sh:main");
	const struct lttng_userspace_probe_location *place = lttng_event_get_userspace_probe_location(function);
	cr_expect_eq(function->type, LTTNG_EVENT_USERSPACE_PROBE);
	cr_expect_str_eq(lttng_userspace_probe_location_function_get_function_name(place), "main");
	g_autoptr(CtlEvent) marker = event_at(TW_TRACEPOINT_SDT, "/bin/sh:provider:name");
	place = lttng_event_get_userspace_probe_location(marker);
	cr_expect_str_eq(lttng_userspace_probe_location_tracepoint_get_provider_name(place), "provider");
}

Test(kernel, an_unprivileged_daemon_refuses_and_the_caller_lives)
{
	G_GNUC_UNUSED g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autoptr(TwTracer) tracer = open_lttng();
	signal(SIGPIPE, SIG_DFL);
	cr_expect_eq(tw_tracer_check(tracer, TW_DOMAIN_USER, NULL), TW_TRACER_READY);
	cr_expect_eq(tw_tracer_check(tracer, TW_DOMAIN_KERNEL, NULL), TW_TRACER_NO_PERMISSION);
	REFUSED(tw_tracer_list_tracepoints(tracer, TW_DOMAIN_KERNEL, NULL, &error), TW_ERROR_IO,
	        "'tracing' group");
	create_session(tracer, "s", NULL);
	REFUSED(tw_tracer_attach(tracer, "s", TW_DOMAIN_KERNEL, NULL, "tid", &error), TW_ERROR_IO,
	        "root's session daemon");

	g_autoptr(TwSession) session = tw_tracer_get_session(tracer, "s", NULL);
	static const char *const locations[] = {
		NULL, NULL, "vfs_read", "vfs_read", "/bin/sh:main", "/bin/sh:a:b"
	};
	for (TwTracepointKind kind = 0; tw_tracepoint_kind_name(kind); kind++) {
		g_autoptr(TwTracingRule) rule = tw_tracing_rule_new_dynamic(kind, "mine", locations[kind]);
		REFUSED(tw_tracer_enable(tracer, "s", rule, &error), TW_ERROR_IO, "root's session daemon");
		/* That stopped at the channel. Here the daemon hangs up in the middle of the rule. */
		tw_tracing_rule_set_channel(rule, "channel0");
		for (int i = 0; i < 5; i++)
			REFUSED(tw_lttng_ops.add_rule(NULL, session, rule, &error), TW_ERROR_IO, "cannot enable 'mine'");
	}
	sigset_t blocked;
	pthread_sigmask(SIG_BLOCK, NULL, &blocked);
	cr_expect_not(sigismember(&blocked, SIGPIPE));
	cr_expect_eq(signal(SIGPIPE, SIG_DFL), SIG_DFL);

	g_autoptr(TwTracingRule) missing =
		tw_tracing_rule_new_dynamic(TW_TRACEPOINT_UPROBE, "mine", "./absent:main");
	REFUSED(tw_tracer_enable(tracer, "s", missing, &error), TW_ERROR_NOT_FOUND, "absent: No such file");
	g_autoptr(TwTracingRule) filtered = tw_tracing_rule_new_dynamic(TW_TRACEPOINT_KPROBE, "mine", "vfs_read");
	tw_tracing_rule_set_filter(filtered, "$ctx.tid == 1");
	REFUSED(tw_tracer_enable(tracer, "s", filtered, &error), TW_ERROR_UNSUPPORTED, "cannot filter a dynamic");
}

/* So the daemon lists the channel that 'lttng enable-event --kernel' makes, while it records. */
Test(kernel, a_channel_is_on_whatever_the_daemon_lists)
{
	for (TwDomain domain = 0; tw_domain_name(domain); domain++) {
		struct lttng_domain described = ctl_domain(domain, TW_BUFFERS_DEFAULT);
		struct lttng_channel *listed = lttng_channel_create(&described);
		listed->enabled = 0;
		g_autoptr(TwChannel) channel = ctl_read_channel(listed, domain, TW_BUFFERS_DEFAULT);
		lttng_channel_destroy(listed);
		cr_expect_eq(channel->is_enabled, domain == TW_DOMAIN_KERNEL);
	}
}

Test(kernel, a_daemon_without_modules_says_what_to_install)
{
	REFUSED(ctl_succeeded(-LTTNG_ERR_KERN_NA, &error, "trace"), TW_ERROR_UNSUPPORTED, "lttng-modules-dkms");
}
