#include <criterion/criterion.h>

#include "provider/linux/numbers.h"
#include "symbols/symbols.h"
#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"
#include "ui/browser.h"

static const char *write_trace(bool user_space)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .user_space = user_space });
	test_trace_declare(trace, "syscall_exit_openat", "s64 ret");
	test_trace_declare(trace, "signal_deliver", "s32 sig, s32 errno");
	test_trace_declare(trace, "irq_softirq_raise", "u32 vec");
	test_trace_declare(trace, "timer_start", "x64 function, x64 flags");
	TestStream *cpu = test_trace_add_stream(trace, 0);
	test_stream_event(cpu, 1, "syscall_exit_openat", "ret=-2");
	test_stream_event(cpu, 2, "syscall_exit_openat", "ret=2");
	test_stream_event(cpu, 3, "syscall_exit_openat", "ret=-512");
	test_stream_event(cpu, 4, "signal_deliver", "sig=17 errno=110");
	test_stream_event(cpu, 5, "irq_softirq_raise", "vec=3");
	test_stream_event(cpu, 6, "timer_start", "function=0x81000010 flags=0x81000010");
	test_trace_finish(trace);
	return folder;
}

Test(meanings, the_list_and_the_fields_name_kernel_numbers)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_trace(false), .width = 200, .height = 50 });
	screen_expect(screen, "ret=-2 (ENOENT)");
	screen_expect(screen, "ret -2 (ENOENT)");
	screen_expect_no(screen, "ret=2 (");
	screen_expect(screen, "ret=-512 (ERESTARTSYS)");
	screen_expect(screen, "sig=17 (SIGCHLD) errno=110 (ETIMEDOUT)");
	screen_expect(screen, "vec=3 (NET_RX)");
}

Test(meanings, a_programs_own_numbers_are_not_guessed_at)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_trace(true), .width = 200, .height = 50 });
	screen_expect_no(screen, "ENOENT");
	screen_expect(screen, "sig=17 errno=110 (ETIMEDOUT)");
}

Test(meanings, addresses_are_named_safely_and_only_in_the_browser)
{
	const char *trace = write_trace(false);
	const char *listing = test_path(test_folder(), "kallsyms");
	test_write_text(listing, "81000000 t tick\033[2J\n");
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = trace, .width = 200, .height = 50 });
	TwWorkspace *workspace = browser_workspace(screen_browser(screen));
	cr_assert(tw_traceset_add_symbols(tw_workspace_own_traceset(workspace), listing, NULL));
	screen_run(screen, "G");
	screen_expect(screen, "function 0x81000010 (tick\\x1b[2J+0x10)");
	screen_expect_no(screen, "flags    0x81000010 (");

	g_autoptr(TestRun) plain = TEST_TRACEWALK("print", trace);
	g_autoptr(TestRun) named = TEST_TRACEWALK("print", trace, "--symbols", listing);
	cr_expect(strstr(plain->out, "{ ret = -2 }"));
	cr_expect_str_eq(named->out, plain->out);
}

static void expect_states(const char *release, int lttng_minor, const char *expected)
{
	static const uint64_t states[] = { 0, 1, 2, 32, 64, 128, 256, 512, 1026, 4096 };
	const char *folder = test_folder();
	g_autofree char *metadata =
		g_strdup_printf("/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; };"
	                    "env { kernel_release = \"%s\"; tracer_major = 2; tracer_minor = %d; };"
	                    "event { name = e; fields := struct { string s; }; };",
	                    release, lttng_minor);
	test_write_text(test_path(folder, "metadata"), metadata);
	test_write_bytes(test_path(folder, "stream"), (const uint8_t *)"a", 2);
	g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *const[]){ folder, NULL }, NULL);
	cr_assert(traceset);
	g_autoptr(GString) names = g_string_new(NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
		const char *name = tw_linux_task_state_name(tw_traceset_trace(traceset, 0), states[i]);
		g_string_append_printf(names, "%s%s", i ? " " : "", name ? name : "-");
	}
	cr_expect_str_eq(names->str, expected, "%s: %s", release, names->str);
}

Test(meanings, prev_state_follows_the_kernel_and_the_tracer)
{
	expect_states("6.1.0", 13,
	              "runnable sleeping uninterruptible zombie parked idle preempted parked idle preempted");
	expect_states("4.15.0", 10,
	              "runnable sleeping uninterruptible dead parked dead preempted parked idle preempted");
	expect_states("3.2.0", 0,
	              "runnable sleeping uninterruptible dead dead - preempted preempted idle preempted");
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .width = 200, .height = 50, .go_to = "1798187725536667042" });
	screen_expect(screen, "prev_state 1 (sleeping)");
}
