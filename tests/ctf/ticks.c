#include "tests/ctf/ticks.h"

#include <criterion/criterion.h>

#include "tests/ctf/reading.h"
#include "tests/support/files.h"

TestTrace *test_ticks_new(const char *folder, const TestTraceOptions *options)
{
	TestTrace *trace = test_trace_new(folder, options);
	test_trace_declare(trace, "tick", "u32 n");
	return trace;
}

void test_ticks_add(TestStream *stream, unsigned first, unsigned end)
{
	g_autoptr(TestBits) body = test_bits_new(TEST_LITTLE_ENDIAN);
	for (unsigned n = first; n < end; n++) {
		test_bits_clear(body);
		test_bits_put(body, n, 32);
		test_stream_raw_event(stream, TICK_TIME(n), 0, body);
	}
}

void test_ticks_expect(GString *lines, unsigned first, unsigned end)
{
	for (unsigned n = first; n < end; n++)
		g_string_append_printf(lines, "%" G_GUINT64_FORMAT " tick {%u}\n", TICK_TIME(n), n);
}

const char *test_ticks_write(const char *folder, const TestTraceOptions *options, unsigned count)
{
	TestTrace *trace = test_ticks_new(folder, options);
	test_ticks_add(test_trace_add_stream(trace, 0), 0, count);
	test_trace_finish(trace);
	return test_path(folder, "channel0_0");
}

void test_expect_lines(const char *path, const char *expected)
{
	g_autofree char *read = test_read_all(path);
	size_t line = 0;
	size_t at = 0;
	for (; read[at] && read[at] == expected[at]; at++)
		line = read[at] == '\n' ? at + 1 : line;
	cr_expect(read[at] == expected[at], "read\n%.300s\nnot\n%.300s", read + line, expected + line);
}
