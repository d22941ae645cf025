#include "tests/follow/fixture.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/lttng.h"

const char *write_series(Series series)
{
	const char *folder = test_path(test_folder(), "trace");
	TestTrace *trace = test_trace_new(folder, NULL);
	g_autofree char *fields = g_strconcat("u32 ", series.field, NULL);
	test_trace_declare(trace, series.name, fields);
	g_autoptr(GPtrArray) streams = g_ptr_array_new();
	for (unsigned cpu = 0; cpu < series.cpus; cpu++)
		g_ptr_array_add(streams, test_trace_add_stream(trace, cpu));
	for (unsigned n = series.first; n < series.first + series.count; n++)
		test_stream_event(streams->pdata[n % streams->len], n, series.name, "%s=%u", series.field, n);
	test_trace_finish(trace);
	return folder;
}

void add_series(const char *folder, const char *name, Series series)
{
	cr_assert_eq(rename(write_series(series), test_path(folder, name)), 0);
}

void append_text(const char *path, const char *text)
{
	FILE *file = fopen(path, "a");
	cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

TwTraceset *open_followed(const char *path)
{
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_follow(options, true);
	g_autoptr(GError) error = NULL;
	TwTraceset *traceset = tw_traceset_open_with((const char *const[]){ path, NULL }, options, &error);
	cr_assert(traceset, "%s", error ? error->message : "");
	return traceset;
}

/* A test that fails must not leave it following for ever; and one in the background ignores SIGINT. */
static void prepare_child(gpointer data G_GNUC_UNUSED)
{
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	signal(SIGINT, SIG_DFL);
}

Running running_start(const char *const *arguments)
{
	const char *folder = test_folder();
	Running running = { 0, test_path(folder, "out"), test_path(folder, "err") };
	const int out = creat(running.out, 0600);
	const int err = creat(running.err, 0600);
	cr_assert(g_spawn_async_with_fds(NULL, (char **)arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, prepare_child,
	                                 NULL, &running.id, -1, out, err, NULL));
	close(out);
	close(err);
	return running;
}

TestRun *running_end(Running running, int signal)
{
	if (signal)
		cr_assert_eq(kill(running.id, signal), 0);
	int status = 0;
	AWAIT(waitpid(running.id, &status, WNOHANG) == running.id);
	TestRun *run = g_new(TestRun, 1);
	*run = (TestRun){ WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
		              test_read_file(running.out), test_read_file(running.err) };
	return run;
}

size_t count_in_file(const char *path, const char *part)
{
	g_autofree char *text = test_read_file(path);
	return test_count_of(text, part);
}
