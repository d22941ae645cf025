/* Keeps a test that uses LTTng apart from the system's daemon, and its processes from outliving it. */
#include <criterion/criterion.h>
#include <fcntl.h>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/locations.h"
#include "tests/support/daemons.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

#define NOBODY 65534
#define SYSTEM_SOCKET "/var/run/lttng/client-lttng-sessiond"

static const char *programs;
static GPid guardian;

static void copy_program(const char *from, const char *name)
{
	const char *to = test_path(programs, name);
	if (g_file_test(from, G_FILE_TEST_EXISTS)) {
		test_copy(from, to);
		cr_assert_eq(chmod(to, 0755), 0);
	}
}

/* Lays the programs out as if installed, where any user can run them. Returns their data's folder. */
static const char *install_programs(void)
{
	const char *prefix = test_folder();
	cr_assert_eq(chmod(prefix, 0755), 0);
	programs = test_path(prefix, "bin");
	copy_program(TEST_PROGRAM, "tracewalk");
	copy_program(TEST_BUILD_ROOT "/tests/support/ticker", "ticker");

	const char *data = test_path(programs, TW_PROGRAM_TO_DATA);
	static const char *const folders[] = { "keymaps", "themes", "data/providers", "data/logs" };
	for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
		test_copy(test_path(TEST_SOURCE_ROOT, folders[i]), test_path(data, folders[i]));
	return data;
}

static void become_nobody(void)
{
	g_autofree char *sandbox = g_path_get_dirname(g_getenv("HOME"));
	cr_assert(chown(sandbox, NOBODY, NOBODY) == 0 && chown(g_getenv("HOME"), NOBODY, NOBODY) == 0);
	cr_assert(setgroups(0, NULL) == 0 && setgid(NOBODY) == 0 && setuid(NOBODY) == 0, "cannot become nobody");
	/* Or the leak checker could not look into this process. */
	prctl(PR_SET_DUMPABLE, 1);
}

/* The guardian leads a process group, and kills it when this process's end of a pipe closes. */
static void lead_group(G_GNUC_UNUSED gpointer unused)
{
	setpgid(0, 0);
}

static void start_guardian(void)
{
	const char *const command[] = { "/bin/sh", "-c", "trap '' HUP; read -r _; kill -s KILL 0", NULL };
	int lifeline = -1;
	cr_assert(g_spawn_async_with_pipes_and_fds(
		NULL, command, NULL,
		G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, lead_group, NULL,
		-1, -1, -1, NULL, NULL, 0, &guardian, &lifeline, NULL, NULL, NULL));
	fcntl(lifeline, F_SETFD, FD_CLOEXEC);
}

void test_enter_lttng_home(void)
{
	if (programs)
		return;
	umask(022);
	const char *data = install_programs();
	if (getuid() == 0)
		become_nobody();
	cr_assert(access(SYSTEM_SOCKET, W_OK) != 0,
	          "this user would reach the system's session daemon: run the tests outside the tracing group");
	cr_assert_eq(chdir(g_getenv("HOME")), 0);
	/* A browser inside the test's own process looks in the checkout. */
	if (access(TEST_SOURCE_ROOT "/keymaps", R_OK) != 0) {
		const char *config = test_path(g_getenv("XDG_CONFIG_HOME"), "tracewalk");
		test_copy(test_path(data, "keymaps"), test_path(config, "keymaps"));
		test_copy(test_path(data, "themes"), test_path(config, "themes"));
		test_copy(test_path(data, "data/logs"), test_path(config, "logs"));
	}
	g_setenv("LTTNG_HOME", test_folder(), TRUE);
	/* On a busy machine a program would otherwise give up on the daemon, and run untraced. */
	g_setenv("LTTNG_UST_REGISTER_TIMEOUT", "60000", TRUE);
	start_guardian();
}

const char *test_tracewalk(void)
{
	test_enter_lttng_home();
	return test_path(programs, "tracewalk");
}

const char *test_ticker(void)
{
	test_enter_lttng_home();
	const char *path = test_path(programs, "ticker");
	cr_assert(g_file_test(path, G_FILE_TEST_EXISTS), "the ticker is not built: it needs liblttng-ust-dev");
	return path;
}

static void join_group(G_GNUC_UNUSED gpointer unused)
{
	setpgid(0, guardian);
}

static GPid spawn(const char *const *arguments, const char *log, int *input)
{
	const int output = open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
	cr_assert_geq(output, 0, "cannot write %s", log);
	GPid pid = 0;
	g_autoptr(GError) error = NULL;
	g_spawn_async_with_pipes_and_fds(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
	                                 join_group, NULL, -1, output, output, NULL, NULL, 0, &pid, input, NULL,
	                                 NULL, &error);
	close(output);
	cr_assert_null(error, "cannot run %s: %s", arguments[0], error ? error->message : "");
	if (input)
		fcntl(*input, F_SETFD, FD_CLOEXEC);
	return pid;
}

GPid test_spawn_guarded(const char *const *arguments, const char *log)
{
	test_enter_lttng_home();
	return spawn(arguments, log, NULL);
}

GPid test_ticker_start(const char *const *options, int *input)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_strv_builder_add(builder, test_ticker());
	for (const char *const *option = options; *option; option++)
		g_strv_builder_add(builder, *option);
	g_auto(GStrv) command = g_strv_builder_end(builder);
	return spawn((const char *const *)command, "/dev/null", input);
}
