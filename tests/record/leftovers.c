#include "tests/record/leftovers.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#include "tests/support/daemons.h"

static bool file_holds(const char *process, const char *file, const char *text)
{
	g_autofree char *path = g_build_filename("/proc", process, file, NULL);
	g_autofree char *contents = NULL;
	gsize size = 0;
	return g_file_get_contents(path, &contents, &size, NULL) && memmem(contents, size, text, strlen(text));
}

GPid find_process(const char *name)
{
	g_autofree char *home = g_strconcat("LTTNG_HOME=", g_getenv("LTTNG_HOME"), NULL);
	g_autofree char *title = g_strconcat(" (", name, NULL);
	g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
	for (const char *process; (process = g_dir_read_name(processes));)
		if (g_ascii_isdigit(*process) && file_holds(process, "stat", title) &&
		    file_holds(process, "environ", home))
			return (GPid)strtol(process, NULL, 10);
	return 0;
}

void expect_no_leftovers(void)
{
	static const char *const names[] = { "record-keeper", "lttng-", "ticker" };
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
		AWAIT(find_process(names[i]) == 0, "%s is still running", names[i]);
}

long count_events(const char *path, const char *filter)
{
	g_autoptr(TestRun) run = TEST_RUN(test_tracewalk(), "count", "--filter", filter, path);
	cr_assert(run->status == 0 && !*run->err, "%s", run->err);
	return strtol(run->out, NULL, 10);
}
