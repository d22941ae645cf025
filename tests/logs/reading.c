#include "tests/logs/reading.h"

#include <string.h>

const char *write_log_bytes(const char *bytes, size_t size)
{
	const char *path = test_path(test_folder(), "app.log");
	test_write_bytes(path, (const uint8_t *)bytes, size);
	return path;
}

const char *write_log(const char *text)
{
	return write_log_bytes(text, strlen(text));
}

void expect_printed(const char *expected, const char *const *arguments)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_strv_builder_add_many(builder, TEST_PROGRAM, "print", "--clock-date", "--clock-gmt", "--no-delta",
	                        NULL);
	g_strv_builder_addv(builder, (const char **)arguments);
	g_auto(GStrv) command = g_strv_builder_end(builder);
	g_autoptr(TestRun) run = test_run((const char *const *)command);
	cr_expect_eq(run->status, 0, "%s", run->err);
	g_autofree char *log = test_read_file(arguments[0]);
	cr_expect(g_str_equal(run->out, expected), "%.300s\ngave\n%.900sand not\n%.900s", log, run->out,
	          expected);
}

void expect_within(const char *text, const char *part)
{
	cr_expect(strstr(text, part), "no '%s' in: %.900s", part, text);
}
