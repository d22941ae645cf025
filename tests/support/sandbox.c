/* Criterion starts the suite's program once as the runner and again for each test; this runs in both. */
#include "tests/support/sandbox.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "tests/support/files.h"
#include "tests/support/run.h"

/* How the runner tells its tests where the folder that it will remove is. */
#define ROOT_VARIABLE "TRACEWALK_TEST_ROOT"

static const char *root;
static pid_t runner;

static const char *new_folder_in(const char *parent, const char *pattern)
{
	g_autofree char *path = g_build_filename(parent, pattern, NULL);
	if (!g_mkdtemp(path))
		g_error("cannot create %s: %s", path, g_strerror(errno));
	return g_intern_string(path);
}

__attribute__((constructor)) static void enter_sandbox(void)
{
	root = g_intern_string(g_getenv(ROOT_VARIABLE));
	if (!root) {
		runner = getpid();
		/* LTTng's sockets go inside, and a socket's path has 108 bytes at most. */
		root =
			new_folder_in(strlen(g_get_tmp_dir()) > 16 ? "/tmp" : g_get_tmp_dir(), "tracewalk-test-XXXXXX");
		g_setenv(ROOT_VARIABLE, root, TRUE);
	}
	const char *home = test_folder();
	g_setenv("HOME", home, TRUE);
	g_setenv("XDG_CONFIG_HOME", test_path(home, ".config"), TRUE);
	g_setenv("XDG_DATA_HOME", test_path(home, ".local/share"), TRUE);
	g_setenv("XDG_STATE_HOME", test_path(home, ".local/state"), TRUE);
	g_setenv("XDG_CACHE_HOME", test_path(home, ".cache"), TRUE);
	g_unsetenv("NO_COLOR");
	test_set_timezone("UTC");
}

__attribute__((destructor)) static void leave_sandbox(void)
{
	if (getpid() == runner)
		test_remove(root);
}

const char *test_folder(void)
{
	return new_folder_in(root, "XXXXXX");
}

void test_set_timezone(const char *zone)
{
	g_setenv("TZ", zone, TRUE);
	tzset();
}

const char *test_demo(void)
{
	return TEST_SOURCE_ROOT "/data/demo";
}

const char *test_shared(const char *name)
{
	const char *path = test_path(TEST_SOURCE_ROOT "/../shared", name);
	if (!g_file_test(path, G_FILE_TEST_EXISTS))
		cr_skip_test("%s is absent", path);
	return path;
}

const char *test_recorded(const char *name)
{
	char archive[256];
	g_snprintf(archive, sizeof archive, "traces/recorded/%s.tar.xz", name);
	const char *path = test_shared(archive);
	const char *folder = test_folder();
	g_autoptr(TestRun) tar = TEST_RUN("tar", "-xf", path, "-C", folder);
	cr_assert_eq(tar->status, 0, "%s", tar->err);
	return test_path(folder, name);
}
