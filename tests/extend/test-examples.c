/* The examples, built against an installed copy of the library, give the command line's answers. */
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/extend/fixture.h"
#include "tests/extend/toolchain.h"
#include "tests/support/run.h"

#define EXAMPLES TEST_SOURCE_ROOT "/examples"
#define FILTER "name == \"sched_switch\" && cpu == 1"

static const char *output_of(TestRun *finished)
{
	g_autoptr(TestRun) run = finished;
	cr_assert_eq(run->status, 0, "%s%s", run->out, run->err);
	return test_intern(run->out);
}

static void install(void)
{
	const char *root = test_folder();
	output_of(
		TEST_RUN("meson", "install", "--no-rebuild", "--quiet", "-C", TEST_BUILD_ROOT, "--destdir", root));
	const char *libdir = test_path(root, TEST_LIBDIR);
	/* A build may be configured with a fixed prefix, which knows nothing of --destdir. */
	g_autofree char *staged = g_strdup_printf("s|^prefix=/|prefix=%s/|", root);
	output_of(TEST_RUN("sed", "-i", staged, test_path(libdir, "pkgconfig/tracewalk.pc")));
	g_setenv("PKG_CONFIG_PATH", test_path(libdir, "pkgconfig"), true);
	g_setenv("LD_LIBRARY_PATH", libdir, true);
}

static const char *compile(const char *name)
{
	const char *program = test_path(test_folder(), name);
	const char *command = TEST_COMPILER " " TEST_SANITIZE " -Wall -Wextra -Werror \"$1/$2.c\" -o \"$3\""
										" $(pkg-config --cflags --libs tracewalk)";
	const char *folder = EXAMPLES;
	output_of(TEST_RUN("sh", "-c", command, "sh", folder, name, program));
	return program;
}

static const char *count_of(const char *filter, const char *path)
{
	const char *count = output_of(TEST_TRACEWALK("count", path, "--filter", filter));
	cr_assert_str_neq(count, "0\n");
	return count;
}

TestSuite(examples, .init = install);

Test(examples, count)
{
	const char *program = compile("count");
	const char *const filters[] = { FILTER, "pid == 198" };
	for (size_t i = 0; i < G_N_ELEMENTS(filters); i++)
		cr_assert_str_eq(output_of(TEST_RUN(program, filters[i], test_demo())),
		                 count_of(filters[i], test_demo()));
	g_autoptr(TestRun) wrong = TEST_RUN(program, "", test_path(test_folder(), "absent"));
	cr_assert(wrong->status == 1 && strstr(wrong->err, "absent: No such file"), "%s", wrong->err);
}

Test(examples, provider)
{
	g_autoptr(GString) expected = g_string_new(NULL);
	for (int cpu = 0; cpu < 4; cpu++) {
		g_autofree char *filter = g_strdup_printf("name == \"sched_switch\" && cpu == %d", cpu);
		g_string_append_printf(expected, "switches/%d %s", cpu, count_of(filter, test_demo()));
	}
	cr_assert_str_eq(output_of(TEST_RUN(compile("provider"), test_demo())), expected->str);
}

Test(examples, format)
{
	const char *program = compile("format");
	const char *log = test_path(test_demo(), "shop.log");
	cr_assert_str_eq(output_of(TEST_RUN(program, "method == \"POST\"", log)), count_of("\" POST /\"", log));
	cr_assert_str_eq(output_of(TEST_RUN(program, "status >= 400", log)),
	                 count_of("loglevel == warning", log));
	cr_assert_str_eq(output_of(TEST_RUN(program, "", log, test_demo())),
	                 output_of(TEST_TRACEWALK("count", log, test_demo())));
}

static bool file_has(const char *path, const char *part)
{
	g_autofree char *text = test_read_file(path);
	return strstr(text, part) != NULL;
}

Test(examples, main_loop)
{
	const char *program = compile("main-loop");
	cr_assert_str_eq(output_of(TEST_RUN(program, FILTER, test_demo())), count_of(FILTER, test_demo()));

	const char *log = test_path(test_folder(), "growing.log");
	const char *out = test_path(test_folder(), "out");
	test_copy(test_path(test_demo(), "shop.log"), log);
	const int file = open(out, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
	const char *const arguments[] = { "timeout", "100", program, "--follow", "", log, NULL };
	GPid child = 0;
	cr_assert(g_spawn_async_with_fds(NULL, (char **)arguments, NULL,
	                                 G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH, NULL, NULL, &child, -1,
	                                 file, file, NULL));
	close(file);
	AWAIT(file_has(out, "304 so far\n"));
	const char line[] = "2026-12-25T09:00:00.000000Z INFO  [shop] again\n";
	append_bytes(log, line, strlen(line));
	AWAIT(file_has(out, "305 so far\n"));
	kill(child, SIGINT);
	int status = -1;
	waitpid(child, &status, 0);
	cr_assert(status == 0 && file_has(out, "\n305\n"));
}

Test(examples, python)
{
	if (*TEST_SANITIZE)
		cr_skip_test("Python is not built with the sanitizers that this library needs");
	g_autofree char *expected = g_strdup(count_of(FILTER, test_demo()));
	const char *script = EXAMPLES "/names.py";
	const char *lines = output_of(TEST_RUN("python3", script, "cpu == 1", test_demo()));
	g_autofree char *text = g_strconcat("\n", lines, NULL);
	g_autofree char *line = g_strdup_printf("\n%s sched_switch\n", g_strchomp(expected));
	cr_assert_not_null(strstr(text, line), "%s", lines);
	g_autoptr(TestRun) wrong = TEST_RUN("python3", script, "cpu ==", test_demo());
	cr_assert(wrong->status == 1 && g_str_has_prefix(wrong->err, "names.py: "), "%s", wrong->err);
}
