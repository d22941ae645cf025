/* tracewalk export: where it writes and where it refuses to, and what it gives Perfetto. */
#include <json.h>
#include <unistd.h>

#include "tests/cli/expect.h"

#define EXPORT(trace, format, ...)                                                                           \
	TEST_TRACEWALK("export", trace, "--format", format, "--output", __VA_ARGS__)

static size_t count_entries(const char *path)
{
	g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
	size_t count = 0;
	while (g_dir_read_name(folder))
		count++;
	return count;
}

Test(export, needs_a_format_and_a_path)
{
	const char *ticks = write_ticks();
	const char *cut = test_path(test_folder(), "cut");
	expect_failure(TEST_TRACEWALK("export", ticks, "--output", cut), 2, "needs --format");
	expect_failure(TEST_TRACEWALK("export", ticks, "--format", "ctf"), 2, "needs --output");
	expect_failure(EXPORT(ticks, "json", cut), 2, "ctf or chrome");
	expect_failure(EXPORT(ticks, "ctf", "-"), 2, "cannot go to standard output");
	expect_failure(EXPORT(ticks, "ctf", ""), 2, "is empty");
	expect_failure(EXPORT(ticks, "ctf", test_path(cut, "below")), 1, "No such file");
}

Test(export, replaces_only_a_file_or_an_untouched_export_and_only_when_asked)
{
	const char *ticks = write_ticks();
	const char *folder = test_folder();
	const char *cut = test_path(folder, "cut");
	test_write_text(cut, "mine");
	expect_failure(EXPORT(ticks, "chrome", cut), 1, "--replace");
	expect_output(EXPORT(ticks, "ctf", cut, "--replace"), "");
	expect_failure(EXPORT(ticks, "ctf", cut), 1, "--replace");
	expect_output(EXPORT(ticks, "ctf", cut, "--replace", "--filter", "n == 4"), "");
	expect_output(TEST_TRACEWALK("count", cut), "1\n");

	test_write_text(test_path(cut, "ticks/notes"), "mine");
	expect_failure(EXPORT(ticks, "ctf", cut, "--replace"), 1, "has gained ticks/notes");
	expect_failure(EXPORT(ticks, "ctf", folder, "--replace"), 1, "no earlier export");
	cr_assert_eq(symlink(cut, test_path(folder, "link")), 0);
	expect_failure(EXPORT(ticks, "ctf", test_path(folder, "link"), "--replace"), 1, "is a link");
	cr_expect_eq(count_entries(folder), 2);
}

Test(export, leaves_what_it_reads_alone)
{
	const char *ticks = write_ticks();
	const char *folder = test_folder();
	const char *cut = test_path(folder, "cut");
	cr_assert_eq(symlink(ticks, test_path(folder, "link")), 0);
	expect_failure(EXPORT(ticks, "ctf", test_path(folder, "link/cut")), 1, "is being read");
	expect_failure(
		EXPORT(test_path(ticks, "channel0_0"), "chrome", test_path(ticks, "metadata"), "--replace"), 1,
		"is being read");
	expect_output(EXPORT(ticks, "ctf", cut), "");
	expect_failure(EXPORT(test_path(cut, "ticks"), "ctf", cut, "--replace"), 1, "is being read");
	cr_expect_eq(count_entries(ticks), 3);
}

Test(export, a_failed_write_changes_nothing)
{
	const char *const formats[] = { "ctf", "chrome" };
	for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
		const char *folder = test_folder();
		const char *cut = test_path(folder, "cut");
		test_write_text(cut, "mine");
		expect_failure(TEST_RUN("sh", "-c",
		                        "ulimit -f 100; \"$0\" export \"$1\" --format $2 --output \"$3\" --replace",
		                        TEST_PROGRAM, test_demo(), formats[i], cut),
		               1, "nothing was changed");
		g_autofree char *contents = test_read_file(cut);
		cr_expect_str_eq(contents, "mine");
		cr_expect_eq(count_entries(folder), 1);
	}
}

static json_object *member(json_object *object, const char *path)
{
	json_object *found = NULL;
	return json_pointer_get(object, path, &found) == 0 ? found : NULL;
}

static bool has_text(json_object *record, const char *path, const char *text)
{
	return g_strcmp0(json_object_get_string(member(record, path)), text) == 0;
}

static int64_t nanoseconds(json_object *record, const char *path)
{
	return (int64_t)(json_object_get_double(member(record, path)) * 1000 + 0.5);
}

Test(export, chrome_has_the_events_and_states_of_the_slow_request)
{
	g_autoptr(TestRun) run =
		EXPORT(test_demo(), "chrome", "-", "--begin", "1798187725529407055", "--end", "1798187725847314837",
	           "--filter", "name == \"shop:request_*\" && id == 184");
	cr_assert_eq(run->status, 0, "%s", run->err);
	json_object *document = json_tokener_parse(run->out);
	cr_assert_not_null(document);
	const int64_t origin = json_object_get_int64(member(document, "/otherData/origin_ns"));
	json_object *records = member(document, "/traceEvents");
	g_autoptr(GString) seen = g_string_new(NULL);
	int64_t reached = 1798187725529407055;
	for (size_t i = 0; i < json_object_array_length(records); i++) {
		json_object *record = json_object_array_get_idx(records, i);
		if (!has_text(record, "/tid", "203"))
			continue;
		cr_expect(has_text(record, "/pid", "198"));
		const int64_t time = origin + nanoseconds(record, "/ts");
		if (has_text(record, "/ph", "X")) {
			cr_expect_eq(time, reached);
			reached += nanoseconds(record, "/dur");
		}
		if (has_text(record, "/name", "thread_name"))
			g_string_append(seen, json_object_get_string(member(record, "/args/name")));
		else if (has_text(record, "/args/id", "184") ||
		         (has_text(record, "/name", "blocked") && has_text(record, "/args/syscall", "futex")))
			g_string_append_printf(seen, "%s %" G_GINT64_FORMAT ", ",
			                       json_object_get_string(member(record, "/name")), time);
	}
	cr_expect_eq(reached, 1798187725847314837);
	cr_expect_str_eq(seen->str,
	                 "shop:request_begin 1798187725529407055, shop:request_end 1798187725847314837, "
	                 "blocked 1798187725536667042, worker-2");
	json_object_put(document);
}

Test(export, chrome_is_valid_for_any_bytes_and_marks_losses)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "say", "string text");
	TestStream *stream = test_trace_add_stream(trace, 2);
	test_stream_event(stream, 1001, "say", "text='%s'", "\"\xff\x1b\\");
	test_stream_set_discarded(stream, 7);
	test_trace_finish(trace);
	g_autoptr(TestRun) run = EXPORT(folder, "chrome", "-");
	json_object *document = json_tokener_parse(run->out);
	cr_expect(has_text(document, "/traceEvents/1/args/text", "\"\xef\xbf\xbd\x1b\\"), "%s", run->out);
	cr_expect(has_text(document, "/traceEvents/1/ts", "1.001"));
	cr_expect(has_text(document, "/traceEvents/2/name", "7 events lost"));
	cr_expect(has_text(document, "/traceEvents/3/args/name", "CPU 2"));
	json_object_put(document);
}

static TestRun *cut_the_stall(const char *cut, const char *filter)
{
	return EXPORT(test_demo(), "ctf", cut, "--replace", "--begin", "+1.5s", "--end", "+1.9s", "--filter",
	              filter);
}

Test(export, warns_if_it_keeps_only_some_switches)
{
	const char *cut = test_path(test_folder(), "cut");
	g_autoptr(TestRun) run = cut_the_stall(cut, "tid == 203");
	cr_expect_eq(run->status, 0);
	cr_expect_not_null(strstr(run->err, "wrong in the cut; add || name == \"sched_switch\""), "%s", run->err);
	expect_output(TEST_TRACEWALK("count", cut), "86\n");

	expect_output(cut_the_stall(cut, "tid == 203 && name != 'sched_switch'"), "");
	expect_output(cut_the_stall(cut, "next_tid >= 0"), "");
	expect_output(cut_the_stall(cut, "tid == 203 || name == 'sched_switch' || name == '*sched_wak*'"), "");
	expect_output(TEST_TRACEWALK("count", cut, "--filter", "tid == 203"), "86\n");
	expect_output_with(TEST_TRACEWALK("why", cut, "--thread", "203", "--at", "08:35:25.7"),
	                   "on a futex until logrotate");
}
