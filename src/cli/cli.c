#include "cli/cli.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <unistd.h>

#include "base/paths.h"
#include "cli/complete.h"
#include "cli/help.h"
#include "cli/opening.h"
#include "cli/parse.h"
#include "cli/sessions.h"
#include "cli/signals.h"
#include "tracewalk/error.h"

typedef enum {
	STATUS_DONE = 0,
	STATUS_FAILED = 1,
	STATUS_WRONG_USAGE = 2,
	STATUS_DAMAGED = 3,
} Status;

static bool run_browser(Invocation *invocation, GError **error)
{
	Options *options = &invocation->options;
	invocation->workspace = opening_workspace_with_logs(options, invocation->report, error);
	if (!invocation->workspace || !invocation_sync(invocation, error))
		return false;
	g_autoptr(TwOpenOptions) opening = opening_options(options, NULL);
	const BrowseRequest request = {
		.paths = (const char *const *)options->paths,
		.opening = opening,
		.no_logs = options->no_logs,
		.go_to = options->go_to,
		.keymap = options->keymap,
		.theme = options->theme,
		.filter = options->filter,
		.clock_warnings = invocation->sync ? tw_sync_warnings(invocation->sync) : NULL,
	};
	return invocation_check_filters(invocation, error) &&
	       invocation->browser->browse(invocation->workspace, &request, error);
}

static void report_workspace_warnings(const Invocation *invocation)
{
	while (invocation->workspace) {
		g_autofree char *warning = tw_workspace_take_warning(invocation->workspace);
		if (!warning)
			return;
		report_say(invocation->report, "warning: %s", warning);
	}
}

/* Or logs would go unrecognised and states be absent, with no word of why. */
static void warn_of_missing_data(const Invocation *invocation)
{
	g_autofree char *data = tw_shipped_path("data");
	if (!g_file_test(data, G_FILE_TEST_IS_DIR))
		report_say(
			invocation->report,
			"warning: %s is missing, and with it the providers and log formats; install tracewalk again",
			data);
}

static bool run(Invocation *invocation, const char *const *arguments, GError **error)
{
	if (g_strcmp0(arguments[0], COMPLETE_REQUEST) == 0) {
		complete_write(invocation->output, arguments + 1);
		return true;
	}
	warn_of_missing_data(invocation);
	const bool on_terminal = invocation->output->audience != TW_AUDIENCE_PROGRAM;
	const Subcommand *subcommand = NULL;
	if (!parse_arguments(arguments, !on_terminal || names_a_relay(arguments), &subcommand,
	                     &invocation->options, error))
		return false;
	if (invocation->options.help)
		help_write(invocation->output, subcommand);
	else if (invocation->options.version)
		help_write_version(invocation->output);
	else if ((!subcommand || subcommand == &info_subcommand) &&
	         names_a_relay((const char *const *)invocation->options.paths))
		return list_sessions(invocation, error);
	else if (!subcommand && on_terminal)
		return run_browser(invocation, error);
	else
		return (subcommand ? subcommand : &print_subcommand)->run(invocation, error);
	return true;
}

/* A reader that has seen enough, such as `head`, is no failure. */
static bool finish_output(TwOutput *output, GError **error)
{
	if (tw_output_flush(output) || output->failure == EPIPE)
		return true;
	const bool is_full = output->failure == ENOSPC || output->failure == EDQUOT || output->failure == EFBIG;
	g_set_error(error, TW_ERROR, TW_ERROR_IO, "cannot write to standard output: %s%s",
	            g_strerror(output->failure),
	            is_full ? "; the output is cut short, so free some space or write elsewhere" : "");
	return false;
}

static Status conclude(const Invocation *invocation, const GError *error)
{
	report_workspace_warnings(invocation);
	if (invocation->output->failure != EPIPE)
		report_summarise(invocation->report);
	if (!error)
		return invocation->found_faults || report_losses(invocation->report).damaged_places > 0
		           ? STATUS_DAMAGED
		           : STATUS_DONE;
	report_say(invocation->report, "%s", error->message);
	if (invocation->fault_pointer)
		report_lines(invocation->report, invocation->fault_pointer);
	const bool is_misuse =
		g_error_matches(error, TW_ERROR, TW_ERROR_USAGE) || g_error_matches(error, TW_ERROR, TW_ERROR_RANGE);
	return is_misuse ? STATUS_WRONG_USAGE : STATUS_FAILED;
}

int cli_run(const char *const *arguments, const BrowserEntry *browser)
{
	/* Only the character set: numbers and messages are the same everywhere. */
	setlocale(LC_CTYPE, "");
	/* A write then fails with a cause, in place of killing the process. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	signals_set_policy(SIGNALS_END_AT_ONCE);

	g_autoptr(TwOutput) output = tw_output_new(STDOUT_FILENO);
	Invocation invocation = { .browser = browser, .output = output };
	g_autoptr(Report) report = report_new(output, &invocation.options.times);
	invocation.report = report;

	g_autoptr(GError) error = NULL;
	if (run(&invocation, arguments, &error))
		finish_output(output, &error);
	const Status status = conclude(&invocation, error ? error : invocation.shortfall);
	invocation_clear(&invocation);
	signals_end_if_noted();
	return (int)status;
}
