/* The keeper goes through its phases in order, whatever ends them, so there is one way of tidying up. */
#include "control/recording_keeper.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/text.h"

#define FLUSH_LIMIT (30 * TW_SECOND)
#define WATCH_INTERVAL_MS 1000

typedef struct {
	const TwRecordingPlan *plan;
	int channel;
	int signals;
	GPid job;
	TwKeeperOrder order; /* The furthest so far. */
	TwKeeperReport report;

	GStrv made_folders;
	char *relay_folder;
	TwTracer *tracer;
	GPid session_daemon;
	TwRelayDaemon relay;
	bool has_session;
	TwRecordedCommand command;
} Keeper;

static void reach(Keeper *keeper, TwKeeperPhase phase)
{
	keeper->report.phase = phase;
	send(keeper->channel, &keeper->report, sizeof keeper->report, MSG_NOSIGNAL);
}

G_GNUC_PRINTF(2, 3) static void warn(Keeper *keeper, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	g_autofree char *text = g_strdup_vprintf(format, values);
	va_end(values);
	g_strlcat(keeper->report.warnings, text, sizeof keeper->report.warnings);
	g_strlcat(keeper->report.warnings, "\n", sizeof keeper->report.warnings);
}

/* Waits for an order, a signal or the next time to look around. */
static void listen_once(Keeper *keeper)
{
	struct pollfd sources[] = { { .fd = keeper->channel, .events = POLLIN },
		                        { .fd = keeper->signals, .events = POLLIN } };
	TwKeeperOrder order = keeper->order;
	struct signalfd_siginfo signal;
	poll(sources, G_N_ELEMENTS(sources), WATCH_INTERVAL_MS);
	if ((sources[0].revents && recv(keeper->channel, &order, sizeof order, 0) != sizeof order) ||
	    (sources[1].revents && read(keeper->signals, &signal, sizeof signal) > 0 &&
	     signal.ssi_signo != SIGCHLD))
		order = (TwKeeperOrder){ TW_KEEPER_GONE, SIGTERM };
	if (order.phase > keeper->order.phase)
		keeper->order = order;
}

static void await_order(Keeper *keeper, TwKeeperPhase phase)
{
	while (keeper->order.phase < phase)
		listen_once(keeper);
}

static bool start_tracer(Keeper *keeper, GError **error)
{
	const bool traces_kernel = keeper->plan->traces_kernel;
	keeper->tracer = tw_tracer_open(NULL, error);
	if (!keeper->tracer)
		return false;
	if (traces_kernel && getuid() != 0 &&
	    tw_tracer_check(keeper->tracer, TW_DOMAIN_USER, NULL) == TW_TRACER_NO_DAEMON)
		return tw_fail(
			error, TW_ERROR_IO,
			"tracing the kernel needs root's session daemon; run this with sudo, or join the tracing "
			"group and run 'sudo lttng-sessiond --daemonize'");
	return tw_session_daemon_ensure(keeper->tracer, &keeper->session_daemon, error) &&
	       tw_tracer_check(keeper->tracer, traces_kernel ? TW_DOMAIN_KERNEL : TW_DOMAIN_USER, error) ==
	           TW_TRACER_READY;
}

static bool start_session(Keeper *keeper, GError **error)
{
	TwKeeperReport *report = &keeper->report;
	g_snprintf(report->session, sizeof report->session, "tracewalk-%d-%04x", getppid(),
	           g_random_int() & 0xffff);
	g_autoptr(TwSession) session = tw_recording_plan_session(keeper->plan, report->session, &keeper->relay);
	g_snprintf(report->url, sizeof report->url, "net://127.0.0.1:%u/host/%s/%s", keeper->relay.viewer_port,
	           g_get_host_name(), report->session);
	keeper->has_session = tw_tracer_create(keeper->tracer, session, error);
	return keeper->has_session && tw_tracer_start(keeper->tracer, report->session, error);
}

static bool prepare(Keeper *keeper, GError **error)
{
	const TwRecordingPlan *plan = keeper->plan;
	if ((plan->command && !tw_recorded_command_check(plan->command[0], error)) ||
	    !tw_recording_output_claim(plan->output, &keeper->made_folders, error) ||
	    !start_tracer(keeper, error))
		return false;
	keeper->relay_folder = plan->is_monitor ? g_dir_make_tmp("tracewalk-relay-XXXXXX", error)
	                                        : g_canonicalize_filename(plan->output, NULL);
	return keeper->relay_folder && tw_relay_daemon_start(&keeper->relay, keeper->relay_folder, error) &&
	       start_session(keeper, error);
}

/* Notes, once, what others have done to the relay or the session. */
static bool is_still_recording(Keeper *keeper)
{
	if (keeper->relay.pid != 0 && tw_child_await(keeper->relay.pid, 0, NULL)) {
		keeper->relay.pid = 0;
		warn(keeper, "lttng-relayd ended early, and the trace ends there");
	}
	g_autoptr(GError) error = NULL;
	G_GNUC_UNUSED g_autoptr(TwSession) session =
		keeper->has_session ? tw_tracer_get_session(keeper->tracer, keeper->report.session, &error) : NULL;
	if (g_error_matches(error, TW_ERROR, TW_ERROR_NOT_FOUND) ||
	    (error && tw_tracer_check(keeper->tracer, TW_DOMAIN_USER, NULL) == TW_TRACER_NO_DAEMON)) {
		keeper->has_session = false;
		warn(keeper, "the tracing session was ended early, and the trace ends there");
	}
	return keeper->has_session && keeper->relay.pid != 0;
}

/* A command goes on even if its recording cannot. */
static void supervise(Keeper *keeper)
{
	TwKeeperReport *report = &keeper->report;
	while (keeper->order.phase < TW_KEEPER_STOPPED && (keeper->plan->command || is_still_recording(keeper))) {
		report->command_has_ended =
			keeper->plan->command && tw_child_await(keeper->command.pid, 0, &report->command_status);
		if (report->command_has_ended)
			return;
		listen_once(keeper);
	}
	if (keeper->plan->command) {
		report->command_status = tw_recorded_command_stop(&keeper->command, keeper->order.signal);
		report->command_has_ended = report->command_was_stopped = true;
	}
}

/* Whoever reads the command's output through a pipe is not to wait for the keeper too. */
static void let_go_of_streams(void)
{
	const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
	for (int stream = STDIN_FILENO; nothing >= 0 && stream <= STDERR_FILENO; stream++)
		dup2(nothing, stream);
}

static bool record(Keeper *keeper, GError **error)
{
	reach(keeper, TW_KEEPER_READY);
	await_order(keeper, TW_KEEPER_LAUNCHED);
	if (keeper->order.phase == TW_KEEPER_LAUNCHED) {
		if (keeper->plan->command &&
		    !tw_recorded_command_start(&keeper->command, keeper->plan, keeper->job, error))
			return false;
		let_go_of_streams();
		reach(keeper, TW_KEEPER_LAUNCHED);
		supervise(keeper);
	}
	g_autoptr(GError) cause = NULL;
	if (is_still_recording(keeper) &&
	    !tw_tracer_stop(keeper->tracer, keeper->report.session, FLUSH_LIMIT, &cause))
		warn(keeper, "the last events may be missing: %s", cause->message);
	keeper->report.trace_count = tw_recording_output_count_traces(keeper->relay_folder);
	reach(keeper, TW_KEEPER_STOPPED);
	await_order(keeper, TW_KEEPER_CLOSED);
	return true;
}

static void destroy_session(Keeper *keeper)
{
	const char *name = keeper->report.session;
	g_autoptr(GError) error = NULL;
	if (keeper->has_session && !tw_tracer_destroy(keeper->tracer, name, &error) &&
	    !g_error_matches(error, TW_ERROR, TW_ERROR_NOT_FOUND))
		warn(keeper, "%s; run 'lttng destroy %s'", error->message, name);
}

static void release_session_daemon(Keeper *keeper)
{
	if (keeper->session_daemon == 0 || tw_child_await(keeper->session_daemon, 0, NULL))
		return;
	g_autoptr(TwTracingList) sessions = tw_tracer_list_sessions(keeper->tracer, NULL);
	for (size_t i = 0; sessions && i < tw_tracing_list_count(sessions); i++) {
		const char *name = tw_session_name(tw_tracing_list_session(sessions, i));
		if (!g_str_equal(name, keeper->report.session)) {
			warn(keeper, "lttng-sessiond (process %d) is left running for the session '%s'",
			     keeper->session_daemon, name);
			return;
		}
	}
	tw_daemon_stop(&keeper->session_daemon);
}

static void tidy_output(const Keeper *keeper)
{
	const TwRecordingPlan *plan = keeper->plan;
	if (keeper->relay_folder && plan->is_monitor)
		tw_remove_tree(keeper->relay_folder);
	else if (keeper->relay_folder)
		tw_recording_output_flatten(keeper->relay_folder, keeper->report.session);
	g_autofree char *path = g_build_filename(plan->output, TW_COMMAND_OUTPUT, NULL);
	struct stat status;
	if (keeper->relay_folder && stat(path, &status) == 0 && status.st_size == 0)
		unlink(path);
	/* This fails unless it is empty. */
	for (GStrv folder = keeper->made_folders; folder && *folder; folder++)
		rmdir(*folder);
}

/* Out of the user's job, and under another name, so that what kills the program spares the keeper. */
static int stand_apart(void)
{
	setpgid(0, 0);
	prctl(PR_SET_NAME, "record-keeper");
	signal(SIGCHLD, SIG_DFL);
	static const int numbers[] = { SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT };
	sigset_t set;
	sigemptyset(&set);
	for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
		sigaddset(&set, numbers[i]);
	sigprocmask(SIG_BLOCK, &set, NULL);
	return signalfd(-1, &set, SFD_CLOEXEC);
}

void tw_keeper_run(const TwRecordingPlan *plan, int channel)
{
	Keeper keeper = { .plan = plan, .channel = channel, .job = getpgrp() };
	keeper.signals = stand_apart();
	g_autoptr(GError) error = NULL;
	if (!prepare(&keeper, &error) || !record(&keeper, &error)) {
		keeper.report.error_code = error->domain == TW_ERROR ? (TwErrorCode)error->code : TW_ERROR_IO;
		g_strlcpy(keeper.report.error, error->message, sizeof keeper.report.error);
	}
	destroy_session(&keeper);
	if (!error) {
		reach(&keeper, TW_KEEPER_CLOSED);
		await_order(&keeper, TW_KEEPER_GONE);
	}
	release_session_daemon(&keeper);
	tw_daemon_stop(&keeper.relay.pid);
	tidy_output(&keeper);
	reach(&keeper, TW_KEEPER_GONE);
	g_clear_pointer(&keeper.tracer, tw_tracer_free);
	g_free(keeper.relay_folder);
	g_strfreev(keeper.made_folders);
}
