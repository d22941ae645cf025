#include "control/daemon.h"

#include <arpa/inet.h>
#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"

#define START_LIMIT (60 * TW_SECOND)
#define STOP_LIMIT (10 * TW_SECOND)
#define RIVAL_LIMIT (3 * TW_SECOND)
#define PAUSE (TW_SECOND / 200)
/* A port that was free may be taken by the time that the relay binds it. */
#define RELAY_TRIES 3

static int64_t time_after(TwDuration duration)
{
	return g_get_monotonic_time() + duration / 1000;
}

bool tw_child_await(GPid pid, TwDuration limit, int *status)
{
	const int64_t deadline = time_after(limit);
	while (waitpid(pid, status, WNOHANG) == 0) {
		if (g_get_monotonic_time() >= deadline)
			return false;
		g_usleep(PAUSE / 1000);
	}
	return true;
}

void tw_daemon_stop(GPid *pid)
{
	if (*pid == 0)
		return;
	kill(*pid, SIGTERM);
	if (!tw_child_await(*pid, STOP_LIMIT, NULL)) {
		kill(-*pid, SIGKILL);
		waitpid(*pid, NULL, 0);
	}
	*pid = 0;
}

static struct sockaddr_in loopback(uint16_t port)
{
	return (struct sockaddr_in){ .sin_family = AF_INET,
		                         .sin_port = htons(port),
		                         .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
}

/* Each is held while the next is chosen, so that they differ. */
static bool choose_ports(uint16_t *const *ports, GError **error)
{
	if (!*ports)
		return true;
	struct sockaddr_in address = loopback(0);
	socklen_t size = sizeof address;
	const int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
	if (holder < 0)
		return tw_fail(error, TW_ERROR_IO, "cannot make a socket: %s", g_strerror(errno));
	const bool is_bound =
		(bind(holder, (struct sockaddr *)&address, size) == 0 &&
	     getsockname(holder, (struct sockaddr *)&address, &size) == 0) ||
		tw_fail(error, TW_ERROR_IO, "cannot find a free port on 127.0.0.1: %s", g_strerror(errno));
	**ports = ntohs(address.sin_port);
	const bool are_chosen = is_bound && choose_ports(ports + 1, error);
	close(holder);
	return are_chosen;
}

static bool is_listening(uint16_t port)
{
	const struct sockaddr_in address = loopback(port);
	const int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
	if (probe < 0)
		return false;
	const bool is_connected = connect(probe, (const struct sockaddr *)&address, sizeof address) == 0;
	close(probe);
	return is_connected;
}

/* Away from the terminal, whose Ctrl-C would end it before the trace is complete. */
static void detach(G_GNUC_UNUSED gpointer unused)
{
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	setsid();
}

static void detach_until_parent_ends(gpointer unused)
{
	detach(unused);
	prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* The first line that a daemon wrote names the cause; the rest are its consequences. */
static bool fail_with_log(const char *name, int log, GError **error)
{
	char text[300] = "";
	const char *cause = pread(log, text, sizeof text - 1, 0) > 0 ? text : "it gave no reason";
	return tw_fail(error, TW_ERROR_IO, "%s did not start: %.*s", name, (int)strcspn(cause, "\n"), cause);
}

static GPid start(const char *const *command, GSpawnChildSetupFunc setup, bool (*is_ready)(void *),
                  void *subject, GError **error)
{
	g_autofree char *program = g_find_program_in_path(command[0]);
	if (!program) {
		tw_fail(error, TW_ERROR_UNSUPPORTED, "%s is not installed, or not in PATH; install lttng-tools",
		        command[0]);
		return 0;
	}
	const int log = memfd_create("log", MFD_CLOEXEC);
	GPid pid = 0;
	g_spawn_async_with_pipes_and_fds(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
	                                 setup, NULL, -1, log, log, NULL, NULL, 0, &pid, NULL, NULL, NULL, error);
	for (const int64_t deadline = time_after(START_LIMIT); pid != 0 && !is_ready(subject);) {
		if (tw_child_await(pid, PAUSE, NULL))
			pid = 0;
		else if (g_get_monotonic_time() > deadline)
			tw_daemon_stop(&pid);
		if (pid == 0)
			fail_with_log(command[0], log, error);
	}
	close(log);
	return pid;
}

static bool is_relay_ready(void *subject)
{
	const TwRelayDaemon *relay = subject;
	return is_listening(relay->viewer_port) && is_listening(relay->control_port) &&
	       is_listening(relay->data_port);
}

bool tw_relay_daemon_start(TwRelayDaemon *relay, const char *folder, GError **error)
{
	for (int attempt = 1; attempt <= RELAY_TRIES && relay->pid == 0; attempt++) {
		if (!choose_ports(
				(uint16_t *[]){ &relay->control_port, &relay->data_port, &relay->viewer_port, NULL }, error))
			return false;
		g_autofree char *control = g_strdup_printf("--control-port=tcp://127.0.0.1:%u", relay->control_port);
		g_autofree char *data = g_strdup_printf("--data-port=tcp://127.0.0.1:%u", relay->data_port);
		g_autofree char *viewer = g_strdup_printf("--live-port=tcp://127.0.0.1:%u", relay->viewer_port);
		const char *const command[] = { "lttng-relayd", control, data, viewer, "--output", folder, NULL };
		relay->pid = start(command, detach_until_parent_ends, is_relay_ready, relay,
		                   attempt == RELAY_TRIES ? error : NULL);
	}
	return relay->pid != 0;
}

static bool has_daemon(void *tracer)
{
	return tw_tracer_check(tracer, TW_DOMAIN_USER, NULL) != TW_TRACER_NO_DAEMON;
}

/* Of two daemons that start at once, one gives way. */
static bool rival_appears(TwTracer *tracer)
{
	for (const int64_t deadline = time_after(RIVAL_LIMIT); g_get_monotonic_time() < deadline;
	     g_usleep(PAUSE / 1000))
		if (has_daemon(tracer))
			return true;
	return false;
}

bool tw_session_daemon_ensure(TwTracer *tracer, GPid *pid, GError **error)
{
	*pid = 0;
	uint16_t agent_port = 0;
	if (has_daemon(tracer))
		return true;
	if (!choose_ports((uint16_t *[]){ &agent_port, NULL }, error))
		return false;
	g_autofree char *agents = g_strdup_printf("--agent-tcp-port=%u", agent_port);
	const char *const command[] = { "lttng-sessiond", agents, NULL };
	g_autoptr(GError) cause = NULL;
	*pid = start(command, detach, has_daemon, tracer, &cause);
	if (*pid != 0 || (g_error_matches(cause, TW_ERROR, TW_ERROR_IO) && rival_appears(tracer)))
		return true;
	g_propagate_error(error, g_steal_pointer(&cause));
	return false;
}
