#include "tests/cli/expect.h"

#include <string.h>

void expect_output(TestRun *run, const char *expected)
{
	cr_expect_eq(run->status, 0, "status %d", run->status);
	cr_expect_str_empty(run->err, "said <%s>", run->err);
	cr_expect_str_eq(run->out, expected, "printed <%s>, expected <%s>", run->out, expected);
	test_run_free(run);
}

void expect_output_with(TestRun *run, const char *part)
{
	cr_expect_eq(run->status, 0, "status %d: %s", run->status, run->err);
	cr_expect(strstr(run->out, part), "printed <%s>, without <%s>", run->out, part);
	test_run_free(run);
}

void expect_failure(TestRun *run, int status, const char *part)
{
	cr_expect_eq(run->status, status, "status %d: %s", run->status, run->err);
	cr_expect_str_empty(run->out);
	cr_expect(g_str_has_prefix(run->err, "tracewalk: ") && count_lines(run->err) == 1 &&
	              strstr(run->err, part),
	          "said <%s>, expected one line with <%s>", run->err, part);
	test_run_free(run);
}

size_t count_lines(const char *text)
{
	return test_count_of(text, "\n");
}

const char *write_ticks(void)
{
	const char *folder = test_path(test_folder(), "ticks");
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "u8 n");
	TestStream *first = test_trace_add_stream(trace, 0);
	TestStream *second = test_trace_add_stream(trace, 1);
	test_stream_event(first, 1000000000, "tick", "n=1");
	test_stream_event(first, 2000000000, "tick", "n=2");
	test_stream_event(second, 2000000000, "tick", "n=3");
	test_stream_event(second, 3500000000, "tick", "n=4");
	test_trace_finish(trace);
	return folder;
}
