/* System calls that a trace gives only by number. */
#include <criterion/criterion.h>

#include "tests/provider/expect.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"

static void expect_names(const char *machine, const char *event, const char *expected)
{
	g_autofree char *name = g_strconcat(machine, event, NULL);
	const char *folder = test_path(test_folder(), name);
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "sched:sched_switch", "s32 prev_pid, s64 prev_state, s32 next_pid");
	test_trace_declare(trace, event, "s64 id");
	TestStream *cpu = test_trace_add_stream(trace, 0);
	test_stream_event(cpu, 1, "sched:sched_switch", "next_pid=7");
	static const int numbers[] = { 63, 221, 435, 9999 };
	for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
		test_stream_event(cpu, 2 + i, event, "id=%d", numbers[i]);
	test_trace_finish(trace);

	const char *path = test_path(folder, "metadata");
	g_autofree char *text = NULL;
	cr_assert(g_file_get_contents(path, &text, NULL, NULL));
	g_autoptr(GString) metadata = g_string_new(text);
	g_autofree char *env = g_strdup_printf("env { machine = \"%s\";", machine);
	cr_assert_eq(g_string_replace(metadata, "env {", env, 1), 1);
	cr_assert(g_file_set_contents(path, metadata->str, -1, NULL));
	g_autoptr(TwStates) states = build_states(folder);
	expect_history(states, "threads/7/syscall", expected);
}

Test(syscall_names, follow_the_architecture)
{
	expect_names("x86_64", "raw_syscalls:sys_enter", "2:uname 3:fadvise64 4:clone3 5:9999");
	expect_names("aarch64", "raw_syscalls:sys_enter", "2:read 3:execve 4:clone3 5:9999");
	expect_names("riscv64", "sys_enter", "2:read 3:execve 4:clone3 5:9999");
	expect_names("armv7l", "raw_syscalls:sys_enter", "2:dup2 3:fcntl64 4:clone3 5:9999");
	expect_names("x86_64", "compat_syscall_entry_unknown", "2:dup2 3:fcntl64 4:clone3 5:9999");
	expect_names("m68k", "raw_syscalls:sys_enter", "2:63 3:221 4:435 5:9999");
}
