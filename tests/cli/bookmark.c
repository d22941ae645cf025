/* tracewalk bookmark. */
#include "tests/cli/expect.h"

static const char gap_as_json[] =
	"{\"name\": \"gap\", \"kind\": \"range\", \"begin_ns\": 2000000000, \"end_ns\": 3500000000, "
	"\"note\": \"très\\nlong\", \"state_key\": null, \"state_value\": null}\n";

static const char *write_ticks_with_gap(void)
{
	const char *ticks = write_ticks();
	expect_output(TEST_TRACEWALK("bookmark", "add", ticks, "--name=gap", "--at=+1s", "--until=end",
	                             "--note=très\nlong", "--format=json"),
	              gap_as_json);
	return ticks;
}

Test(bookmark, is_listed_used_as_a_time_and_removed)
{
	const char *ticks = write_ticks_with_gap();
	expect_output(TEST_TRACEWALK("bookmark", "list", ticks, "--format=json"), gap_as_json);
	expect_output_with(TEST_TRACEWALK("bookmark", "list", ticks), " s  très\\nlong\n");
	expect_output(TEST_TRACEWALK("bookmark", "list", ticks, "--end=1.5"), "");
	expect_output(TEST_TRACEWALK("count", ticks, "--begin=@gap"), "3\n");
	expect_output(TEST_TRACEWALK("bookmark", "remove", ticks, "--name=gap"), "");
	expect_output(TEST_TRACEWALK("bookmark", "list", ticks), "");
	expect_failure(TEST_TRACEWALK("bookmark", "remove", ticks, "--name=gap"), 1, "gap");
}

Test(bookmark, is_replaced_only_when_asked)
{
	const char *ticks = write_ticks_with_gap();
	expect_failure(TEST_TRACEWALK("bookmark", "add", ticks, "--name=gap", "--at=end"), 2, "--replace");
	expect_output(TEST_TRACEWALK("bookmark", "list", ticks, "--format=json"), gap_as_json);
	expect_output_with(TEST_TRACEWALK("bookmark", "add", ticks, "--name=gap", "--at=end", "--replace"),
	                   "gap");
	expect_output(TEST_TRACEWALK("count", ticks, "--begin=@gap"), "1\n");
}

Test(bookmark, reaches_another_user_by_file_or_pipe)
{
	const char *ticks = write_ticks_with_gap();
	const char *file = test_path(test_folder(), "marks.yaml");
	test_write_text(file, "precious");
	expect_failure(TEST_TRACEWALK("bookmark", "export", ticks, "--output", file), 1, "--replace");
	expect_output(TEST_TRACEWALK("bookmark", "export", ticks, "--output", file, "--replace"), "");
	g_autofree char *yaml = test_read_file(file);
	expect_output(TEST_TRACEWALK("bookmark", "export", ticks), yaml);
	expect_output(
		RUN_SHELL("\"$0\" bookmark export \"$1\" | XDG_DATA_HOME=$HOME/other \"$0\" bookmark import \"$1\"",
	              ticks),
		"1 bookmark added\n");

	g_setenv("XDG_DATA_HOME", test_folder(), true);
	expect_output(TEST_TRACEWALK("bookmark", "import", ticks, "--input", file), "1 bookmark added\n");
	expect_output(TEST_TRACEWALK("bookmark", "list", ticks, "--format=json"), gap_as_json);
}

Test(bookmark, outside_the_events_gets_a_warning)
{
	g_autoptr(TestRun) run = TEST_TRACEWALK("bookmark", "add", write_ticks(), "--name=late", "--at=+1h");
	cr_expect_eq(run->status, 0);
	cr_expect(g_str_has_prefix(run->err, "tracewalk: warning: the bookmark lies outside the events"));
}

Test(bookmark, mistakes_are_named)
{
	const char *ticks = write_ticks();
	const char *file = test_path(test_folder(), "bad.yaml");
	test_write_text(file, "version: 1\nbookmarks: [}\n");
	expect_failure(TEST_TRACEWALK("bookmark", "import", ticks, "--input", file), 1, "bad.yaml:2: ");
	expect_failure(TEST_TRACEWALK("bookmark", "add", ticks, "--name=x"), 2, "needs --at");
	expect_failure(TEST_TRACEWALK("bookmark", "add", ticks, "--name=x", "--at=end", "--until=+1s"), 2,
	               "is before --at");
	expect_failure(TEST_TRACEWALK("bookmark", "remove", ticks), 2, "needs --name");
}

Test(bookmark, import_takes_its_file_after_a_flag)
{
	expect_failure(TEST_TRACEWALK("bookmark", "import", write_ticks(), "marks.yaml"), 2,
	               "write --input before it");
}
