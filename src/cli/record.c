/* tracewalk record: from nothing to a trace, and to browsing it while it is made. */
#include <signal.h>

#include "base/quantity.h"
#include "base/text.h"
#include "cli/opening.h"
#include "cli/signals.h"
#include "cli/subcommand.h"
#include "control/recording.h"

/* How long a monitor goes on fetching after its session has ended. */
#define DRAIN_LIMIT_US (30 * G_TIME_SPAN_SECOND)

static struct {
	gboolean kernel;
	GStrv events;
	GStrv kernel_events;
	char *output;
	GStrv keeps;
	char *keymap;
	char *theme;
	gboolean no_browser;
} own;

static const GOptionEntry own_options[] = {
	{ "events", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &own.events,
	  "Only these user-space events, as in 'shop:*'", "GLOB" },
	FLAG_OPTION("kernel", &own.kernel, "Add the kernel events that the timeline and why need"),
	{ "kernel-events", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &own.kernel_events, "The same, and these too",
	  "GLOB" },
	TEXT_OPTION("output", &own.output, "A new folder for the trace (default: NAME-DATE-TIME)", "DIR"),
	{ "keep", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &own.keeps,
	  "Drop older events, as in 10min, 2GB or 10min,2GB", "LIMIT" },
	FLAG_OPTION("no-browser", &own.no_browser, "Leave the terminal to the command"),
	TEXT_OPTION("keymap", &own.keymap, "Use this keymap, or YAML file", "NAME"),
	TEXT_OPTION("theme", &own.theme, "Use this theme, or YAML file", "NAME"),
	G_OPTION_ENTRY_NULL,
};

static char *default_output(const char *const *command)
{
	g_autofree char *name = g_path_get_basename(command ? command[0] : "trace");
	g_autoptr(GDateTime) now = g_date_time_new_now_local();
	g_autofree char *stamp = g_date_time_format(now, "%Y%m%d-%H%M%S");
	const char *stem = name + strspn(name, "-");
	char *path = g_strdup_printf("%s-%s", stem, stamp);
	for (int n = 2; g_file_test(path, G_FILE_TEST_EXISTS); n++) {
		g_free(path);
		path = g_strdup_printf("%s-%s-%d", stem, stamp, n);
	}
	return path;
}

static bool open_path(Invocation *invocation, const char *path, GError **error)
{
	g_strfreev(invocation->options.paths);
	invocation->options.paths = g_strdupv((GStrv)(const char *[]){ path, NULL });
	invocation->workspace = opening_workspace(&invocation->options, invocation->report, error);
	invocation->traceset = invocation->workspace ? tw_workspace_traceset(invocation->workspace) : NULL;
	return invocation->workspace != NULL;
}

/* Polling is what drops a monitor's old events. */
static void follow(Invocation *invocation)
{
	g_autoptr(GError) error = NULL;
	if (tw_workspace_poll(invocation->workspace) & TW_NEWS_OUTGROWN &&
	    !tw_workspace_renew(invocation->workspace, &error)) {
		report_say(invocation->report, "warning: %s", error->message);
		g_usleep(G_USEC_PER_SEC);
	}
	invocation->traceset = tw_workspace_traceset(invocation->workspace);
}

static void await_end(Invocation *invocation, TwRecording *recording)
{
	while (!tw_recording_poll(recording, invocation->traceset)) {
		if (signals_noted())
			tw_recording_interrupt(recording, signals_noted());
		if (invocation->workspace)
			follow(invocation);
		g_usleep(TW_POLL_INTERVAL_MS * G_TIME_SPAN_MILLISECOND);
	}
	const int64_t deadline = g_get_monotonic_time() + DRAIN_LIMIT_US;
	while (invocation->workspace && tw_traceset_is_live(invocation->traceset) &&
	       g_get_monotonic_time() < deadline && !tw_traceset_trouble(invocation->traceset)) {
		follow(invocation);
		g_usleep(TW_POLL_INTERVAL_MS * G_TIME_SPAN_MILLISECOND);
	}
}

static void close_workspace(Invocation *invocation)
{
	g_clear_pointer(&invocation->workspace, tw_workspace_free);
	invocation->traceset = NULL;
}

static bool browse(Invocation *invocation, TwRecording *recording, GError **error)
{
	const Options *options = &invocation->options;
	g_autoptr(TwOpenOptions) opening = opening_options(options, NULL);
	const BrowseRequest request = {
		.paths = (const char *const *)options->paths,
		.opening = opening,
		.keymap = options->keymap,
		.theme = options->theme,
		.recording = recording,
		.no_logs = true,
	};
	const bool has_run = invocation->browser->browse(invocation->workspace, &request, error);
	invocation->traceset = tw_workspace_traceset(invocation->workspace);
	return has_run;
}

static bool attend(Invocation *invocation, TwRecording *recording, const TwRecordingPlan *plan,
                   GError **error)
{
	const bool browses = plan->hides_command;
	const char *url = tw_recording_url(recording);
	invocation->options.save = plan->is_monitor ? g_strdup(plan->output) : NULL;
	if ((browses || plan->is_monitor) && !open_path(invocation, url, error))
		return false;
	if (!browses && !plan->command)
		report_say(invocation->report, "recording until Ctrl-C%s%s",
		           plan->is_monitor ? "" : "; to watch: tracewalk ", plan->is_monitor ? "" : url);
	if (!signals_noted() && !tw_recording_launch(recording, error))
		return false;
	if (browses && !signals_noted()) {
		if (!browse(invocation, recording, error))
			return false;
		tw_recording_interrupt(recording, signals_noted() ? signals_noted() : SIGTERM);
		if (!plan->is_monitor)
			close_workspace(invocation);
	}
	await_end(invocation, recording);
	return true;
}

static void report_run(Report *report, const TwRecording *recording)
{
	g_auto(GStrv) warnings = g_strsplit(tw_recording_warnings(recording), "\n", -1);
	for (GStrv warning = warnings; *warning && **warning; warning++)
		report_say(report, "warning: %s", *warning);
	bool has_failed = false;
	g_autofree char *outcome = tw_recording_describe_command(recording, &has_failed);
	if (outcome)
		report_say(report, "%s%s", has_failed ? "warning: " : "", outcome);
	if (tw_recording_command_output(recording))
		report_say(report, "its output is in %s", tw_recording_command_output(recording));
}

static void explain_no_events(Report *report, const TwRecording *recording, const TwRecordingPlan *plan)
{
	bool has_failed = false;
	g_autofree char *outcome = tw_recording_describe_command(recording, &has_failed);
	if (plan->command && !outcome && signals_noted())
		report_say(report, "interrupted before %s ran", plan->command[0]);
	else if (tw_recording_trace_count(recording) > 0)
		report_say(report, "warning: no events: a program used lttng-ust, but emitted none%s",
		           plan->events ? " that --events matches" : "");
	else if (plan->command)
		report_say(report, "warning: no events: is %s linked with lttng-ust? --kernel traces any program",
		           plan->command[0]);
	else
		report_say(report,
		           "warning: no events: did a program that is linked with lttng-ust run, as this user?");
}

static bool report_trace(Invocation *invocation, const TwRecording *recording, const TwRecordingPlan *plan,
                         GError **error)
{
	const bool has_traces = tw_recording_trace_count(recording) > 0;
	g_clear_pointer(&invocation->options.save, g_free);
	invocation->options.kept = (KeepLimits){ 0 };
	if (has_traces && !open_path(invocation, plan->output, error))
		return false;
	const TwTotals totals = has_traces ? invocation_totals(invocation) : (TwTotals){ 0 };
	if (totals.events == 0)
		explain_no_events(invocation->report, recording, plan);
	if (totals.lost_events > 0)
		report_say(invocation->report,
		           "events came faster than they could be stored; choose fewer with --events");
	if (!has_traces)
		return true;
	g_autofree char *path = g_strconcat(plan->output[0] == '-' ? "./" : "", plan->output, NULL);
	g_autofree char *quoted = tw_shell_quote(path);
	g_autofree char *line = g_strdup_printf(
		"%s %s event%s. To open the trace: tracewalk %s\n", plan->is_monitor ? "Kept" : "Recorded",
		tw_format_count(totals.events).text, totals.events == 1 ? "" : "s", quoted);
	tw_output_string(invocation->output, line);
	return true;
}

static bool record(Invocation *invocation, const TwRecordingPlan *plan, GError **error)
{
	signals_set_policy(SIGNALS_DEFER_ALL);
	g_autoptr(TwRecording) recording = tw_recording_start(plan, error);
	const bool has_run = recording && attend(invocation, recording, plan, error);
	close_workspace(invocation);
	if (recording) {
		tw_recording_finish(recording);
		report_run(invocation->report, recording);
	}
	signals_set_policy(SIGNALS_END_AT_ONCE);
	const bool is_done = has_run && report_trace(invocation, recording, plan, error);
	/* Ctrl-C is the usual way to end. Whoever sent another signal is to see it take effect. */
	if (signals_noted() == SIGINT)
		signals_forget();
	return is_done;
}

static bool check_patterns(const char *flag, GStrv patterns, GError **error)
{
	return !patterns || !g_strv_contains((const char *const *)patterns, "") ||
	       fail_usage(error, "%s is empty; give a pattern such as 'shop:*'", flag);
}

static bool run(Invocation *invocation, GError **error)
{
	Options *options = &invocation->options;
	g_auto(GStrv) command = g_steal_pointer(&options->paths);
	g_auto(GStrv) events = g_steal_pointer(&own.events);
	g_auto(GStrv) kernel_events = g_steal_pointer(&own.kernel_events);
	g_auto(GStrv) keeps = g_steal_pointer(&own.keeps);
	g_autofree char *output =
		own.output ? g_steal_pointer(&own.output) : default_output((const char *const *)command);
	const TwRecordingPlan plan = {
		.output = output,
		.command = (const char *const *)command,
		.events = (const char *const *)events,
		.kernel_events = (const char *const *)kernel_events,
		.traces_kernel = own.kernel || kernel_events,
		.hides_command = !own.no_browser && invocation->output->audience != TW_AUDIENCE_PROGRAM,
		.is_monitor = keeps != NULL,
	};
	invocation->changes_files = true;
	options->keymap = g_steal_pointer(&own.keymap);
	options->theme = g_steal_pointer(&own.theme);
	if (!*output)
		return fail_usage(error, "--output is empty; if it is a shell variable, check that it is set");
	return check_patterns("--events", events, error) &&
	       check_patterns("--kernel-events", kernel_events, error) &&
	       keep_parse((const char *const *)keeps, &options->kept, error) &&
	       (!plan.hides_command ||
	        invocation->browser->check_settings(options->keymap, options->theme, error)) &&
	       record(invocation, &plan, error);
}

const Subcommand record_subcommand = {
	.name = "record",
	.operands = "[-- COMMAND...]",
	.runs_command = true,
	.summary = "Record with LTTng, and browse the events as they come",
	.shared_options = OPTIONS_NO_TRACE,
	.manual = "tracewalk-record",
	.own_options = own_options,
	.run = run,
};
