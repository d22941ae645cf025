/* The near end of the keeper's channel. */
#include "control/recording.h"

#include <errno.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "control/recording_keeper.h"
#include "tracewalk/live.h"

/* How long a stopped session is kept for a viewer that has not heard of all its traces. */
#define VIEWER_PATIENCE_US (5 * G_TIME_SPAN_SECOND)

struct TwRecording {
	GPid keeper; /* 0 once it has been reaped. */
	int channel;
	TwKeeperPhase asked;
	TwKeeperReport report;
	int64_t stopped_at;
	char *program;
	char *command_output;
};

static void ask(TwRecording *recording, TwKeeperPhase phase, int signal)
{
	const TwKeeperOrder order = { phase, signal };
	if (phase > recording->asked)
		send(recording->channel, &order, sizeof order, MSG_NOSIGNAL);
	recording->asked = MAX(recording->asked, phase);
}

static void note_lost_keeper(TwKeeperReport *report)
{
	const size_t used = strlen(report->warnings);
	g_snprintf(report->warnings + used, sizeof report->warnings - used,
	           "the process that kept the recording was killed; run 'lttng destroy %s'\n", report->session);
	if (report->phase < TW_KEEPER_LAUNCHED) {
		report->error_code = TW_ERROR_IO;
		g_strlcpy(report->error, "the process that was setting the recording up was killed",
		          sizeof report->error);
	}
	report->phase = TW_KEEPER_GONE;
}

/* Takes in the keeper's reports, waiting for them until it has reached `phase`. */
static void hear(TwRecording *recording, TwKeeperPhase phase)
{
	TwKeeperReport *report = &recording->report;
	while (report->phase < TW_KEEPER_GONE) {
		const ssize_t size =
			recv(recording->channel, report, sizeof *report, report->phase < phase ? 0 : MSG_DONTWAIT);
		if (size < 0 && errno == EAGAIN)
			return;
		/* A reset only says that it left an order unread; its last report follows. */
		if (size == 0 || (size < 0 && errno != EINTR && errno != ECONNRESET))
			note_lost_keeper(report);
	}
}

static bool await(TwRecording *recording, TwKeeperPhase phase, GError **error)
{
	hear(recording, phase);
	return !*recording->report.error ||
	       tw_fail(error, recording->report.error_code, "%s", recording->report.error);
}

TwRecording *tw_recording_start(const TwRecordingPlan *plan, GError **error)
{
	int ends[2] = { -1, -1 };
	const GPid keeper = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
	if (keeper == 0) {
		close(ends[0]);
		tw_keeper_run(plan, ends[1]);
		_exit(0);
	}
	if (keeper < 0) {
		tw_fail(error, TW_ERROR_IO, "cannot start a process: %s", g_strerror(errno));
		for (size_t i = 0; i < G_N_ELEMENTS(ends) && ends[i] >= 0; i++)
			close(ends[i]);
		return NULL;
	}
	close(ends[1]);
	g_autoptr(TwRecording) recording = g_new0(TwRecording, 1);
	recording->keeper = keeper;
	recording->channel = ends[0];
	recording->program = plan->command ? g_path_get_basename(plan->command[0]) : NULL;
	if (plan->command && plan->hides_command)
		recording->command_output = g_build_filename(plan->output, TW_COMMAND_OUTPUT, NULL);
	return await(recording, TW_KEEPER_READY, error) ? g_steal_pointer(&recording) : NULL;
}

bool tw_recording_launch(TwRecording *recording, GError **error)
{
	ask(recording, TW_KEEPER_LAUNCHED, 0);
	return await(recording, TW_KEEPER_LAUNCHED, error);
}

void tw_recording_interrupt(TwRecording *recording, int signal)
{
	ask(recording, TW_KEEPER_STOPPED, signal);
}

bool tw_recording_poll(TwRecording *recording, const TwTraceset *viewer)
{
	hear(recording, TW_KEEPER_STARTING);
	if (recording->report.phase == TW_KEEPER_STOPPED) {
		if (recording->stopped_at == 0)
			recording->stopped_at = g_get_monotonic_time();
		/* A relay never tells a viewer of streams whose session has gone. */
		if (!viewer || tw_traceset_trace_count(viewer) >= recording->report.trace_count ||
		    g_get_monotonic_time() - recording->stopped_at > VIEWER_PATIENCE_US)
			ask(recording, TW_KEEPER_CLOSED, 0);
	}
	return recording->report.phase >= TW_KEEPER_CLOSED;
}

void tw_recording_finish(TwRecording *recording)
{
	if (recording->keeper == 0)
		return;
	ask(recording, TW_KEEPER_GONE, SIGTERM);
	hear(recording, TW_KEEPER_GONE);
	while (waitpid(recording->keeper, NULL, 0) < 0 && errno == EINTR)
		continue;
	recording->keeper = 0;
	if (recording->command_output && !g_file_test(recording->command_output, G_FILE_TEST_EXISTS))
		g_clear_pointer(&recording->command_output, g_free);
}

void tw_recording_free(TwRecording *recording)
{
	tw_recording_finish(recording);
	close(recording->channel);
	g_free(recording->program);
	g_free(recording->command_output);
	g_free(recording);
}

const char *tw_recording_session(const TwRecording *recording)
{
	return recording->report.session;
}

const char *tw_recording_url(const TwRecording *recording)
{
	return recording->report.url;
}

const char *tw_recording_command_output(const TwRecording *recording)
{
	return recording->command_output;
}

const char *tw_recording_warnings(const TwRecording *recording)
{
	return recording->report.warnings;
}

size_t tw_recording_trace_count(const TwRecording *recording)
{
	return recording->report.trace_count;
}

char *tw_recording_describe_command(const TwRecording *recording, bool *has_failed)
{
	const TwKeeperReport *report = &recording->report;
	const int status = report->command_status;
	*has_failed = status != 0 && !report->command_was_stopped;
	if (!report->command_has_ended)
		return NULL;
	if (WIFSIGNALED(status))
		return g_strdup_printf("%s was %s by signal %d (%s)", recording->program,
		                       report->command_was_stopped ? "stopped" : "killed", WTERMSIG(status),
		                       strsignal(WTERMSIG(status)));
	return g_strdup_printf("%s exited with status %d", recording->program, WEXITSTATUS(status));
}
