/* What the files of `tracewalk control` share. Operands arrive as the options' paths. */
#pragma once

#include "cli/subcommand.h"
#include "tracewalk/control.h"

#define CONTROL_MANUAL "tracewalk-control"

/* Options that several verbs have. */
typedef struct {
	gboolean kernel;
	char *channel;
	char *filter;
	char *output;
} ControlFlags;

extern ControlFlags control_flags;

#define KERNEL_OPTION FLAG_OPTION("kernel", &control_flags.kernel, "In the kernel, not in user space")
#define FILTER_OPTION                                                                                        \
	TEXT_OPTION("filter", &control_flags.filter, "Record only if this holds, as in 'size > 4096'", "TEST")

TwDomain control_domain(void);
/* The first operand, or NULL. */
const char *control_session(const Invocation *invocation);
/* Those after it. */
const char *const *control_rest(const Invocation *invocation);
/* Opens the tracer, if there are from `least` to `most` operands. */
TwTracer *control_open(const Invocation *invocation, const Subcommand *verb, unsigned least, unsigned most,
                       GError **error);
/* With the channel and filter of the options. */
TwTracingRule *control_rule(TwTracepointKind kind, const char *pattern);
/* Writes the row that `control list` has for it. */
bool control_show_session(Invocation *invocation, TwTracer *tracer, const char *name, GError **error);

extern const Subcommand control_list_subcommand, control_channels_subcommand, control_rules_subcommand,
	control_tracepoints_subcommand, control_probes_subcommand, control_create_subcommand,
	control_add_channel_subcommand, control_enable_subcommand, control_disable_subcommand,
	control_add_tracepoint_subcommand, control_attach_subcommand, control_start_subcommand,
	control_pause_subcommand, control_stop_subcommand, control_snapshot_subcommand,
	control_destroy_subcommand;
