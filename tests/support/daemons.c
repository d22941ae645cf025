/* Starts and stops the daemons. Other tests choose ports at the same time, so a start may take a second try.
 */
#include "tests/support/daemons.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/files.h"
#include "tests/support/sandbox.h"

#define TRIES 5
#define PATIENCE_US (60 * G_TIME_SPAN_SECOND)
#define PAUSE_US 10000

G_GNUC_PRINTF(1, 2) static const char *spell(const char *format, ...)
{
	va_list values;
	va_start(values, format);
	g_autofree char *text = g_strdup_vprintf(format, values);
	va_end(values);
	return test_intern(text);
}

static struct sockaddr_in loopback(int port)
{
	return (struct sockaddr_in){ .sin_family = AF_INET,
		                         .sin_port = htons((uint16_t)port),
		                         .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
}

int test_free_port(void)
{
	struct sockaddr_in address = loopback(0);
	socklen_t size = sizeof address;
	const int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
	cr_assert(bind(probe, (struct sockaddr *)&address, size) == 0 &&
	          getsockname(probe, (struct sockaddr *)&address, &size) == 0);
	close(probe);
	return ntohs(address.sin_port);
}

static bool relay_answers(const TestDaemons *daemons)
{
	/* Asks the kernel rather than connecting, in case the port has gone to someone else. */
	g_autofree char *sockets = test_read_file("/proc/net/tcp");
	const int ports[] = { daemons->control_port, daemons->data_port, daemons->live_port };
	for (size_t i = 0; i < G_N_ELEMENTS(ports); i++)
		if (!strstr(sockets, spell("%08X:%04X 00000000:0000 0A", htonl(INADDR_LOOPBACK), ports[i])))
			return false;
	return true;
}

static bool session_daemon_answers(G_GNUC_UNUSED const TestDaemons *daemons)
{
	g_autoptr(TestRun) list = TEST_LTTNG("list");
	return list->status == 0;
}

/* False if the daemon ended instead. */
static bool await(const TestDaemons *daemons, GPid pid, bool (*answers)(const TestDaemons *))
{
	const gint64 deadline = g_get_monotonic_time() + PATIENCE_US;
	while (waitpid(pid, NULL, WNOHANG) == 0) {
		if (answers(daemons))
			return true;
		cr_assert_lt(g_get_monotonic_time(), deadline, "an LTTng daemon does not answer");
		g_usleep(PAUSE_US);
	}
	return false;
}

static const char *log_of(const char *daemon)
{
	return test_path(g_getenv("LTTNG_HOME"), spell("%s.log", daemon));
}

static bool start_relay(TestDaemons *daemons)
{
	const char *const command[] = { "lttng-relayd",
		                            spell("--control-port=tcp://127.0.0.1:%d", daemons->control_port),
		                            spell("--data-port=tcp://127.0.0.1:%d", daemons->data_port),
		                            spell("--live-port=tcp://127.0.0.1:%d", daemons->live_port),
		                            spell("--output=%s", daemons->relay_output),
		                            NULL };
	daemons->relay = test_spawn_guarded(command, log_of("relay"));
	return await(daemons, daemons->relay, relay_answers);
}

static bool start_session_daemon(TestDaemons *daemons)
{
	const char *const command[] = { "lttng-sessiond", "--no-kernel",
		                            spell("--agent-tcp-port=%d", test_free_port()), NULL };
	daemons->session_daemon = test_spawn_guarded(command, log_of("session"));
	return await(daemons, daemons->session_daemon, session_daemon_answers);
}

static bool start_relay_anywhere(TestDaemons *daemons)
{
	daemons->control_port = test_free_port();
	daemons->data_port = test_free_port();
	daemons->live_port = test_free_port();
	return start_relay(daemons);
}

static void insist(TestDaemons *daemons, bool (*start)(TestDaemons *), const char *daemon)
{
	for (int i = 0; i < TRIES; i++)
		if (start(daemons))
			return;
	cr_assert_fail("the %s daemon does not start: %s", daemon, test_read_file(log_of(daemon)));
}

TestDaemons *test_daemons_start(void)
{
	test_enter_lttng_home();
	TestDaemons *daemons = g_new0(TestDaemons, 1);
	daemons->relay_output = test_folder();
	insist(daemons, start_relay_anywhere, "relay");
	insist(daemons, start_session_daemon, "session");
	daemons->relay_url = spell("net://127.0.0.1:%d", daemons->live_port);
	daemons->output_url = spell("net://127.0.0.1:%d:%d", daemons->control_port, daemons->data_port);
	return daemons;
}

static void stop(GPid *pid, int signal)
{
	if (*pid == 0)
		return;
	kill(*pid, signal);
	kill(*pid, SIGCONT);
	waitpid(*pid, NULL, 0);
	*pid = 0;
}

void test_daemons_free(TestDaemons *daemons)
{
	stop(&daemons->session_daemon, SIGKILL);
	stop(&daemons->relay, SIGKILL);
	g_free(daemons);
}

void test_relay_signal(const TestDaemons *daemons, int signal)
{
	cr_assert(daemons->relay != 0 && kill(daemons->relay, signal) == 0);
}

void test_relay_stop(TestDaemons *daemons, int signal)
{
	stop(&daemons->relay, signal);
}

void test_session_daemon_stop(TestDaemons *daemons, int signal)
{
	stop(&daemons->session_daemon, signal);
}

void test_relay_restart(TestDaemons *daemons)
{
	stop(&daemons->relay, SIGKILL);
	insist(daemons, start_relay, "relay");
}

void test_lttng_ok(const char *const *arguments)
{
	g_autoptr(TestRun) run = test_run(arguments);
	cr_assert_eq(run->status, 0, "lttng %s: %s", arguments[2], run->err);
}

const char *test_live_url(const TestDaemons *daemons, const char *name)
{
	return spell("%s/host/%s/%s", daemons->relay_url, g_get_host_name(), name);
}

const char *test_live_session_create(const TestDaemons *daemons, const char *name, unsigned timer_us)
{
	TEST_LTTNG_OK("create", name, spell("--live=%u", timer_us), "--set-url", daemons->output_url);
	return test_live_url(daemons, name);
}

const char *test_live_session(const TestDaemons *daemons, const char *name)
{
	const char *url = test_live_session_create(daemons, name, TEST_LIVE_TIMER_US);
	TEST_LTTNG_OK("enable-event", "-s", name, "-u", "ticker:*");
	TEST_LTTNG_OK("add-context", "-s", name, "-u", "-t", "vpid", "-t", "vtid", "-t", "procname");
	TEST_LTTNG_OK("start", name);
	return url;
}
