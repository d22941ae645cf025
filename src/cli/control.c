/* tracewalk control: what its verbs share, and start, pause, stop, snapshot and destroy. */
#include "cli/control.h"

#include "base/quantity.h"
#include "base/time_parse.h"
#include "export/escape.h"

#define USUAL_WAIT (60 * TW_SECOND)

ControlFlags control_flags;
static char *wait_text;

TwDomain control_domain(void)
{
	return control_flags.kernel ? TW_DOMAIN_KERNEL : TW_DOMAIN_USER;
}

const char *control_session(const Invocation *invocation)
{
	return invocation->options.paths ? invocation->options.paths[0] : NULL;
}

const char *const *control_rest(const Invocation *invocation)
{
	return (const char *const *)invocation->options.paths + 1;
}

TwTracer *control_open(const Invocation *invocation, const Subcommand *verb, unsigned least, unsigned most,
                       GError **error)
{
	char *const *operands = invocation->options.paths;
	const unsigned count = operands ? g_strv_length(invocation->options.paths) : 0;
	if (count < least)
		fail_usage(error, "%s needs %s; see 'tracewalk %s --help'", verb->name, verb->operands, verb->name);
	else if (operands && count > most)
		fail_usage(error, "%s takes only %s; leave out '%s'", verb->name, verb->operands, operands[most]);
	else
		return tw_tracer_open(NULL, error);
	return NULL;
}

static bool run_start(Invocation *invocation, GError **error)
{
	g_autoptr(TwTracer) tracer = control_open(invocation, &control_start_subcommand, 1, 1, error);
	return tracer && tw_tracer_start(tracer, control_session(invocation), error);
}

static bool run_pause(Invocation *invocation, GError **error)
{
	g_autoptr(TwTracer) tracer = control_open(invocation, &control_pause_subcommand, 1, 1, error);
	return tracer && tw_tracer_pause(tracer, control_session(invocation), error);
}

static bool read_wait(TwDuration *wait, GError **error)
{
	*wait = USUAL_WAIT;
	return !wait_text || (tw_duration_from_string(wait_text, wait, NULL) && *wait > 0) ||
	       fail_usage(error, "--wait: '%s' is not a duration, such as 10s", wait_text);
}

static void warn_of_losses(Invocation *invocation, TwTracer *tracer)
{
	g_autoptr(TwSession) session = tw_tracer_get_session(tracer, control_session(invocation), NULL);
	/* A snapshot session is meant to overwrite. */
	if (!session || tw_session_kind(session) == TW_SESSION_SNAPSHOT)
		return;
	for (size_t i = 0; i < tw_session_channel_count(session); i++) {
		const TwChannel *channel = tw_session_channel(session, i);
		const uint64_t events = tw_channel_lost_events(channel);
		const uint64_t lost = events ? events : tw_channel_lost_packets(channel);
		if (lost > 0)
			report_say(invocation->report,
			           "warning: channel '%s' lost %s %s%s; a larger --buffer-size would lose fewer",
			           tw_channel_name(channel), tw_format_count(lost).text, events ? "event" : "packet",
			           lost == 1 ? "" : "s");
	}
}

static bool run_stop(Invocation *invocation, GError **error)
{
	TwDuration wait = 0;
	g_autoptr(TwTracer) tracer =
		read_wait(&wait, error) ? control_open(invocation, &control_stop_subcommand, 1, 1, error) : NULL;
	if (!tracer || !tw_tracer_stop(tracer, control_session(invocation), wait, error))
		return false;
	warn_of_losses(invocation, tracer);
	return true;
}

static bool run_snapshot(Invocation *invocation, GError **error)
{
	g_autoptr(TwTracer) tracer = control_open(invocation, &control_snapshot_subcommand, 1, 1, error);
	g_autofree char *path =
		tracer ? tw_tracer_snapshot(tracer, control_session(invocation), control_flags.output, error) : NULL;
	if (!path)
		return false;
	tw_output_bare(invocation->output, tw_bytes_of(path));
	tw_output_string(invocation->output, "\n");
	return true;
}

/* A session whose data is stuck must still be possible to end. */
static bool run_destroy(Invocation *invocation, GError **error)
{
	TwDuration wait = 0;
	g_autoptr(TwTracer) tracer =
		read_wait(&wait, error) ? control_open(invocation, &control_destroy_subcommand, 1, 1, error) : NULL;
	if (!tracer)
		return false;
	const bool is_complete = tw_tracer_stop(tracer, control_session(invocation), wait, NULL);
	warn_of_losses(invocation, tracer);
	if (!tw_tracer_destroy(tracer, control_session(invocation), error))
		return false;
	if (!is_complete)
		report_say(invocation->report,
		           "warning: not all of the session's data is known to have been written");
	return true;
}

static const GOptionEntry wait_options[] = {
	TEXT_OPTION("wait", &wait_text, "Wait this long for the data (default: 1min)", "DURATION"),
	G_OPTION_ENTRY_NULL,
};

static const GOptionEntry snapshot_options[] = {
	TEXT_OPTION("output", &control_flags.output, "Write under DIR, not the session's destination", "DIR"),
	G_OPTION_ENTRY_NULL,
};

const Subcommand control_start_subcommand = {
	.name = "control start",
	.operands = "SESSION",
	.summary = "Start recording, or go on after a pause",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_NO_TRACE,
	.run = run_start,
};

const Subcommand control_pause_subcommand = {
	.name = "control pause",
	.operands = "SESSION",
	.summary = "Stop recording, without waiting for the data",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_NO_TRACE,
	.run = run_pause,
};

const Subcommand control_stop_subcommand = {
	.name = "control stop",
	.operands = "SESSION",
	.summary = "Stop recording, and wait until the trace is complete",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_NO_TRACE,
	.own_options = wait_options,
	.run = run_stop,
};

const Subcommand control_snapshot_subcommand = {
	.name = "control snapshot",
	.operands = "SESSION",
	.summary = "Write a snapshot session's buffers; print the path",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_NO_TRACE,
	.own_options = snapshot_options,
	.run = run_snapshot,
};

const Subcommand control_destroy_subcommand = {
	.name = "control destroy",
	.operands = "SESSION",
	.summary = "Stop a session and remove it; its trace stays",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_NO_TRACE,
	.own_options = wait_options,
	.run = run_destroy,
};
