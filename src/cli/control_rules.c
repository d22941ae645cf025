/* tracewalk control: enable, disable, add-tracepoint and attach. */
#include "cli/control.h"

static gboolean means_syscalls;
static char *locations[TW_TRACEPOINT_SDT + 1];

TwTracingRule *control_rule(TwTracepointKind kind, const char *pattern)
{
	TwTracingRule *rule = tw_tracing_rule_new(
		kind == TW_TRACEPOINT_SYSCALL ? TW_DOMAIN_KERNEL : control_domain(), kind, pattern);
	tw_tracing_rule_set_channel(rule, control_flags.channel);
	tw_tracing_rule_set_filter(rule, control_flags.filter);
	return rule;
}

static bool switch_each(Invocation *invocation, const Subcommand *verb,
                        bool (*change)(TwTracer *, const char *, const TwTracingRule *, GError **),
                        GError **error)
{
	g_autoptr(TwTracer) tracer = control_open(invocation, verb, 2, UINT_MAX, error);
	if (!tracer)
		return false;
	for (const char *const *pattern = control_rest(invocation); *pattern; pattern++) {
		g_autoptr(TwTracingRule) rule =
			control_rule(means_syscalls ? TW_TRACEPOINT_SYSCALL : TW_TRACEPOINT_STATIC, *pattern);
		if (!change(tracer, control_session(invocation), rule, error))
			return false;
	}
	return true;
}

static bool run_enable(Invocation *invocation, GError **error)
{
	return switch_each(invocation, &control_enable_subcommand, tw_tracer_enable, error);
}

static bool run_disable(Invocation *invocation, GError **error)
{
	return switch_each(invocation, &control_disable_subcommand, tw_tracer_disable, error);
}

static bool run_add_tracepoint(Invocation *invocation, GError **error)
{
	TwTracepointKind kind = TW_TRACEPOINT_KPROBE;
	unsigned given = 0;
	for (size_t i = 0; i < G_N_ELEMENTS(locations); i++) {
		if (locations[i]) {
			kind = (TwTracepointKind)i;
			given++;
		}
	}
	if (given != 1)
		return fail_usage(
			error, "control add-tracepoint needs just one of --kprobe, --function, --uprobe and --sdt");
	g_autoptr(TwTracer) tracer = control_open(invocation, &control_add_tracepoint_subcommand, 2, 2, error);
	if (!tracer)
		return false;
	g_autoptr(TwTracingRule) rule =
		tw_tracing_rule_new_dynamic(kind, control_rest(invocation)[0], locations[kind]);
	tw_tracing_rule_set_channel(rule, control_flags.channel);
	return tw_tracer_enable(tracer, control_session(invocation), rule, error);
}

static bool run_attach(Invocation *invocation, GError **error)
{
	g_autoptr(TwTracer) tracer = control_open(invocation, &control_attach_subcommand, 2, UINT_MAX, error);
	if (!tracer)
		return false;
	for (const char *const *probe = control_rest(invocation); *probe; probe++)
		if (!tw_tracer_attach(tracer, control_session(invocation), control_domain(), control_flags.channel,
		                      *probe, error))
			return false;
	return true;
}

#define SYSCALL_OPTION                                                                                       \
	FLAG_OPTION("syscall", &means_syscalls, "The patterns name system calls, such as openat")
#define INTO_CHANNEL_OPTION TEXT_OPTION("channel", &control_flags.channel, "Record in this channel", "NAME")
#define ONLY_CHANNEL_OPTION TEXT_OPTION("channel", &control_flags.channel, "Only in this channel", "NAME")

static const GOptionEntry enable_options[] = {
	KERNEL_OPTION, SYSCALL_OPTION, INTO_CHANNEL_OPTION, FILTER_OPTION, G_OPTION_ENTRY_NULL,
};

static const GOptionEntry disable_options[] = { KERNEL_OPTION, SYSCALL_OPTION, ONLY_CHANNEL_OPTION,
	                                            G_OPTION_ENTRY_NULL };

static const GOptionEntry add_options[] = {
	TEXT_OPTION("kprobe", &locations[TW_TRACEPOINT_KPROBE], "In the kernel, at SYMBOL[+OFFSET] or 0xADDRESS",
	            "PLACE"),
	TEXT_OPTION("function", &locations[TW_TRACEPOINT_FUNCTION], "Likewise, on entry and on return", "PLACE"),
	TEXT_OPTION("uprobe", &locations[TW_TRACEPOINT_UPROBE], "In a program or library, at PATH:FUNCTION",
	            "PLACE"),
	TEXT_OPTION("sdt", &locations[TW_TRACEPOINT_SDT], "At the SDT marker PATH:PROVIDER:NAME", "PLACE"),
	INTO_CHANNEL_OPTION,
	G_OPTION_ENTRY_NULL,
};

static const GOptionEntry attach_options[] = { KERNEL_OPTION, ONLY_CHANNEL_OPTION, G_OPTION_ENTRY_NULL };

const Subcommand control_enable_subcommand = {
	.name = "control enable",
	.operands = "SESSION PATTERN...",
	.summary = "Turn on tracepoints, such as app:request or 'app:*'",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_NO_TRACE,
	.own_options = enable_options,
	.run = run_enable,
};

const Subcommand control_disable_subcommand = {
	.name = "control disable",
	.operands = "SESSION PATTERN...",
	.summary = "Turn off tracepoints, even some of a wider pattern",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_NO_TRACE,
	.own_options = disable_options,
	.run = run_disable,
};

const Subcommand control_add_tracepoint_subcommand = {
	.name = "control add-tracepoint",
	.operands = "SESSION NAME",
	.required = "--kprobe|--function|--uprobe|--sdt PLACE",
	.summary = "Add a dynamic tracepoint to the kernel or a program",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_NO_TRACE,
	.own_options = add_options,
	.run = run_add_tracepoint,
};

const Subcommand control_attach_subcommand = {
	.name = "control attach",
	.operands = "SESSION PROBE...",
	.summary = "Record more with each event, such as vtid or procname",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_NO_TRACE,
	.own_options = attach_options,
	.run = run_attach,
};
