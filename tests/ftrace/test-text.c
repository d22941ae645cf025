#include <sys/prctl.h>
#include <unistd.h>

#include "base/file.h"
#include "tests/cli/expect.h"
#include "tests/ftrace/walk.h"
#include "tracewalk/traceset.h"

static const char *write_text(const char *text)
{
	const char *path = test_path(test_folder(), "trace");
	test_write_text(path, text);
	return path;
}

static TestRun *print(const char *path)
{
	return TEST_TRACEWALK("print", "--clock-seconds", "--no-delta", path);
}

Test(text, every_layout_of_the_columns_is_read)
{
	static const char *const cases[][2] = {
		{ "# tracer: nop\n#\n  my task-2-77  [003]  5.000001: e: n=1\n", "procname = \"my task-2\"" },
		{ "\xef\xbb\xbf"
		  "cpus=4\r\n a-77 [003] 5.000001000: e:     n=1\r\n",
		  "procname = \"a\"" },
		{ "TRACE:\n <...>-77  (  70) [003] d.h1  5.000001: e: n=1",
		  "pid = 70, procname = \"\", common_flags = 0x9" },
		{ " a-77 (-------) [003] ..s1. 5.000001: e: n=1\n",
		  "pid = -1, procname = \"a\", common_flags = 0x10" },
		{ " a-77     3dN.2.    5.000001: e: n=1\n", "procname = \"a\", common_flags = 0x5" },
		{ " a-77 [003] dB.h1.1. 5.000001: e: n=1\n", "procname = \"a\", common_flags = 0xD" },
		{ " a-77 3d.s2 5000001us+: e: n=1\n", "procname = \"a\", common_flags = 0x11" },
		{ " a-77 3d... 5000001us : e: n=1\n", "procname = \"a\", common_flags = 0x1" },
		{ " a-77 [003] 5.000001: (+267)  e: n=1\n", "procname = \"a\"" },
		{ "side:            a-77 [003] 5.000001: e: n=1\n", "procname = \"a\"" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *expected =
			g_strdup_printf("[5.000001000] e: { cpu_id = 3 }, { tid = 77, %s }, { n = 1 }\n", cases[i][1]);
		expect_output(print(write_text(cases[i][0])), expected);
	}
}

Test(text, fields_get_names_and_types)
{
	static const char *const cases[][3] = {
		{ "sched_switch: prev_comm=a b prev_pid=1 prev_prio=-1 prev_state=R+ ==> next_comm=12 next_pid=2 "
		  "next_prio=3",
		  "sched_switch",
		  "prev_comm = \"a b\", prev_pid = 1, prev_prio = -1, prev_state = 256, next_comm = \"12\", next_pid "
		  "= 2, next_prio = 3" },
		{ "sched_switch: kworker/0:1:9 [120] W ==> u:2:3 [98]", "sched_switch",
		  "prev_comm = \"kworker/0:1\", prev_pid = 9, prev_prio = 120, prev_state = 128, next_comm = "
		  "\"u:2\", next_pid = 3, next_prio = 98" },
		{ "sched_wakeup: a:5 [120] CPU:010", "sched_wakeup",
		  "comm = \"a\", pid = 5, prio = 120, target_cpu = 10" },
		{ "sys_read(fd: 10, buf: 7ffe)", "sys_enter_read", "fd = 0x10, buf = 0x7FFE" },
		{ "sched_switch: prev_comm=a prev_pid=1 prev_state=D ==> next_pid=2 vendor=1", "sched_switch",
		  "prev_comm = \"a\", prev_pid = 1, prev_state = 2, next_pid = 2, vendor = 1" },
		{ "sys_chmod(filename: 7f \"a, b: c\", mode: 1)", "sys_enter_chmod",
		  "filename = \"7f \\\"a, b: c\\\"\", mode = 0x1" },
		{ "probe: path=\"x y=1\" empty= n=2", "probe", "path = \"\\\"x y=1\\\"\", empty = \"\", n = 2" },
		{ "39:120:R   + [000] 2:120:S b", "text", "text = \"39:120:R   + [000] 2:120:S b\"" },
		{ "sys_read -> 0xfffffff5", "sys_exit_read", "ret = -11" },
		{ "sched_switch: a:1 [5] R ==> b:2 [6] Latency: 7.1 usecs", "sched_switch",
		  "prev_comm = \"a\", prev_pid = 1, prev_prio = 5, prev_state = 0, next_comm = \"b\", next_pid = 2, "
		  "next_prio = 6, latency = \"7.1 usecs\"" },
		{ "sys_getpid()", "sys_enter_getpid", NULL },
		{ "sys_read -> 0xfffffffffffffff5", "sys_exit_read", "ret = -11" },
		{ "sys_exit: NR 202 = -110", "sys_exit", "id = 202, ret = -110" },
		{ "softirq_entry: vec=9 [action=RCU]", "softirq_entry", "vec = 9, action = \"RCU\"" },
		{ "stat: comm=7 runtime=5 [ns] at=0x1f why=no idea", "stat",
		  "comm = \"7\", runtime = 5, at = 0x1F, why = \"no idea\"" },
		{ "tracing_mark_write: B|1|a=b\nand more", "tracing_mark_write", "buf = \"B|1|a=b\\nand more\"" },
		{ "kfree <-do_exit", "function", "ip = \"kfree\", parent_ip = \"do_exit\"" },
		{ "block_plug: [sh]", "block_plug", "text = \"[sh]\"" },
	};
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(GString) expected = g_string_new(NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_string_append_printf(text, " a-1 [000] 1.0: %s\n", cases[i][0]);
		g_string_append_printf(expected,
		                       "[1.000000000] %s: { cpu_id = 0 }, { tid = 1, procname = \"a\" }, { %s%s}\n",
		                       cases[i][1], cases[i][2] ? cases[i][2] : "", cases[i][2] ? " " : "");
	}
	expect_output(print(write_text(text->str)), expected->str);
}

Test(text, losses_and_stray_lines_are_notices)
{
	g_autoptr(TestRun) run =
		TEST_TRACEWALK("check",
	                   write_text(" a-1 [000] 1.0: e: n=1\nCPU:1 [LOST 5 EVENTS]\n"
	                              "CPU:0 [7 EVENTS DROPPED]\nlogin:\n a-1 [000] 2.0: e: n=x\n"),
	                   "--format", "json");
	cr_expect_eq(run->status, 3);
	cr_expect(strstr(run->out, "\"events\": 2") && strstr(run->out, "\"lost_events\": 12") &&
	              strstr(run->out, "\"line\": 4"),
	          "printed <%s>", run->out);
	expect_failure(TEST_TRACEWALK("count", write_text("# tracer: function_graph\n 0)  1.2 us | f();\n")), 1,
	               "record function_graph with trace-cmd");
}

Test(text, half_a_last_line_is_damage)
{
	static const char *const endings[] = { "e: n=2 m", "eve" };
	for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
		g_autofree char *text = g_strconcat(" a-1 [000] 1.0: e: n=1 m=1\n a-1 [000] 2.0: ", endings[i], NULL);
		g_autoptr(TestRun) run = TEST_TRACEWALK("print", write_text(text));
		cr_expect_eq(run->status, 3);
		cr_expect_eq(count_lines(run->out), 1);
		cr_expect(strstr(run->err, "trace:2: the last line is cut short"), "%s", run->err);
	}
	expect_output(TEST_TRACEWALK("count", write_text(" a-1 [000] 1.0: e: n=1\n a-1 [000] 2.0: f: n=2")),
	              "2\n");
}

Test(text, a_bare_header_is_an_empty_buffer)
{
	expect_failure(TEST_TRACEWALK("count", write_text("# tracer: nop\n#\n")), 1, "buffer was empty");
}

Test(text, a_log_that_resembles_it_stays_a_log)
{
	expect_output_with(print(write_text("2026-03-01 10:00:00Z worker-1 [12] 200: ok\n")), "log:entry");
	expect_output_with(print(write_text("2026-03-01T10:00:00Z box kernel: sh-1 [000] 17.9: e: n=1\n")),
	                   "log:entry");
	expect_output_with(print(write_text("[  123.456791]     bash-1  [000] d...  17.993685: e: n=1\n")),
	                   "log:entry");
}

Test(text, a_file_that_the_kernel_makes_is_read_though_it_has_no_size)
{
	static const char line[] = "a-1 [0] 1: e:";
	cr_assert_eq(prctl(PR_SET_NAME, line), 0);
	g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/comm", getpid(), gettid());
	expect_output(TEST_TRACEWALK("count", path), "1\n");
}

Test(text, an_export_keeps_each_event_and_loss_on_its_cpu)
{
	const char *path = write_text(" a-1 [000] 1.0: sched_switch: a:1 [1] S ==> b:2 [1]\n"
	                              "CPU:2 [LOST 5 EVENTS]\n"
	                              " b-2 [000] 2.0: e: n=1\n"
	                              " c-3 [002] 3.0: e: n=2\n"
	                              " b-2 [000] 4.0: e: n=3\n");
	const char *cut = test_path(test_folder(), "cut");
	g_autoptr(TestRun) export = TEST_TRACEWALK("export", path, "--format", "ctf", "--output", cut);
	cr_assert_eq(export->status, 0, "%s", export->err);
	g_autoptr(TestRun) before = print(path);
	g_autoptr(TestRun) after = print(cut);
	cr_expect_str_eq(after->out, before->out);
	expect_output_with(TEST_TRACEWALK("state", cut, "--key", "threads/2/status", "--at", "1.5"), "user");
}

static const char story[] = " a-1 [000] d..2 1.000000: sched_switch: prev_comm=a prev_pid=1 prev_prio=1 "
							"prev_state=R ==> next_comm=b next_pid=2 next_prio=1\n"
							" b-2 [000] .... 1.100000: sys_futex(uaddr: 10)\n"
							" b-2 [000] d..2 1.200000: sched_switch: prev_comm=b prev_pid=2 prev_prio=1 "
							"prev_state=D|K ==> next_comm=a next_pid=1 next_prio=1\n"
							" a-1 [000] d.h2 1.500000: sched_waking: comm=b pid=2 prio=1 target_cpu=000\n"
							" a-1 [000] d..2 1.600000: sched_switch: prev_comm=a prev_pid=1 prev_prio=1 "
							"prev_state=x ==> next_comm=b next_pid=2 next_prio=1\n"
							" b-2 [000] .... 1.700000: sys_futex -> 0x0\n";

Test(text, it_gives_states_spans_and_causes)
{
	const char *path = write_text(story);
	expect_output_with(
		TEST_TRACEWALK("state", path, "--key", "threads/2/status", "--at", "1.3", "--format", "json"),
		"\"value\": \"blocked\", \"begin_ns\": 1200000000, \"end_ns\": 1500000000");
	expect_output_with(TEST_TRACEWALK("slowest", path, "--spans", "syscall", "--format", "json"),
	                   "\"name\": \"futex\", \"id\": null, \"tid\": 2, \"comm\": \"b\", \"begin_ns\": "
	                   "1100000000, \"duration_ns\": 600000000");
	/* The flags tell that thread 1 was only a bystander. */
	expect_output_with(TEST_TRACEWALK("why", path, "--thread", "2", "--at", "1.3", "--format", "json"),
	                   "\"cause_kind\": \"irq\"");
	expect_output(TEST_TRACEWALK("count", path, "--filter", "comm == \"b\" && tid == 2"), "3\n");
}

Test(text, a_loss_blinds_only_its_own_cpu_and_bare_vectors_are_interrupts)
{
	const char *path = write_text(" a-1 [000] 1.0: sched_switch: a:1 [1] S ==> b:2 [1]\n"
	                              " c-3 [001] 1.1: sched_switch: c:3 [1] S ==> d:4 [1]\n"
	                              "CPU:1 [LOST 5 EVENTS]\n"
	                              " b-2 [000] 2.0: local_timer_entry: vector=236\n"
	                              " b-2 [000] 2.5: local_timer_exit: vector=236\n"
	                              " d-4 [001] 3.0: sched_switch: d:4 [1] S ==> c:3 [1]\n");
	static const char *const cases[][3] = {
		{ "threads/2/status", "1.5", "user" },
		{ "threads/4/status", "1.5", "unknown" },
		{ "threads/2/status", "2.2", "interrupted" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		expect_output_with(TEST_TRACEWALK("state", path, "--key", cases[i][0], "--at", cases[i][1]),
		                   cases[i][2]);
	expect_output_with(TEST_TRACEWALK("slowest", path, "--spans", "irq"), "local_timer");
}

Test(text, a_large_file_is_read_through_once_and_is_the_same_both_ways)
{
	const int count = 50000;
	g_autoptr(GString) text = g_string_new(NULL);
	for (int n = 0; n < count; n++) {
		if (n % 997 == 0)
			g_string_append(text, "CPU:1 [LOST 1 EVENTS]\n");
		/* CPUs' clocks differ a little. */
		g_string_append_printf(text, "%16s-1 [00%d] 1.%06d: %s: n=%-60d\n", "a", n % 2, n * 10 + n % 2 * 15,
		                       n == 30000 ? "rare" : "common", n);
	}
	const char *path = write_text(text->str);
	expect_same_both_ways(path, (size_t)count);
	const uint64_t before = tw_file_bytes_read();
	g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *[]){ path, NULL }, NULL);
	cr_expect_lt(tw_file_bytes_read() - before, text->len / 10);
	cr_expect_eq(tw_traceset_event_type_count(traceset), 2);
}
