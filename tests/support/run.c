/* Runs programs under timeout(1), so that one that hangs fails its test and not the whole suite. */
#include "tests/support/run.h"

#include <criterion/criterion.h>
#include <sys/wait.h>

TestRun *test_run(const char *const *arguments)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_strv_builder_add_many(builder, "timeout", "--kill-after=5", "180", NULL);
	for (const char *const *argument = arguments; *argument; argument++)
		g_strv_builder_add(builder, *argument);
	g_auto(GStrv) command = g_strv_builder_end(builder);

	TestRun *run = g_new0(TestRun, 1);
	g_autoptr(GError) error = NULL;
	int status = 0;
	if (!g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &run->out, &run->err, &status,
	                  &error))
		g_error("cannot run %s: %s", arguments[0], error->message);
	run->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
	return run;
}

void test_run_free(TestRun *run)
{
	if (!run)
		return;
	g_free(run->out);
	g_free(run->err);
	g_free(run);
}

void test_require_program(const char *program)
{
	char *path = g_find_program_in_path(program);
	if (!path)
		cr_skip_test("%s is not installed", program);
	g_free(path);
}

size_t test_count_of(const char *text, const char *part)
{
	size_t count = 0;
	const size_t length = strlen(part);
	for (; *text; text++)
		count += *text == *part && strncmp(text, part, length) == 0;
	return count;
}
