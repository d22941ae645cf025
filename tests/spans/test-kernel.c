/* System calls, wake-ups and interrupts. */
#include <criterion/criterion.h>

#include "tests/spans/measure.h"
#include "tests/support/sandbox.h"

static TestTrace *new_kernel_trace(const char *folder)
{
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare_kernel(trace);
	return trace;
}

static TestTrace *new_trace_with_switches(const char *folder)
{
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "sched_switch",
	                   "text16 prev_comm, s32 prev_tid, text16 next_comm, s32 next_tid");
	return trace;
}

Test(kernel, a_call_follows_its_thread_to_another_cpu)
{
	const char *folder = test_folder();
	TestTrace *trace = new_kernel_trace(folder);
	TestStream *cpu0 = test_trace_add_stream(trace, 0);
	TestStream *cpu1 = test_trace_add_stream(trace, 1);
	/* The CPU's first switch tells whose call this was. */
	test_stream_event(cpu0, 1, "syscall_entry_close", "");
	test_stream_event(cpu0, 2, "syscall_exit_close", "");
	write_switch(cpu0, 10, 6, 7);
	test_stream_event(cpu0, 20, "syscall_entry_read", "");
	write_switch(cpu0, 25, 7, 8);
	test_stream_event(cpu0, 30, "syscall_entry_read", "");
	test_stream_event(cpu0, 40, "syscall_exit_read", "");
	test_stream_event(cpu0, 41, "syscall_entry_write", "");
	test_stream_event(cpu0, 42, "syscall_exit_futex", "");
	write_switch(cpu1, 100, 0, 7);
	test_stream_event(cpu1, 103, "syscall_exit_read", "");
	test_trace_finish(trace);
	g_auto(Measured) measured = open_spans(folder);
	const TwSpanKind *kind = run_kind(&measured, "syscall");
	expect_spans(kind, "read@7:20+83 read@8:30+10 close@6:1+1");
	expect_unmatched(kind, 1, 1);
	const TwSpan *span = tw_span_kind_span(kind, 0);
	cr_expect(span->has_on_cpu);
	cr_expect_eq(span->on_cpu, 8);
	cr_expect_str_eq(span->comm, "t7");
	cr_expect_str_eq(span->host, "test");
}

Test(kernel, early_lttng_has_one_exit_and_a_tid_may_be_reused)
{
	const char *folder = test_folder();
	TestTrace *trace = new_trace_with_switches(folder);
	test_trace_declare(trace, "sched_process_fork", "s32 child_tid");
	test_trace_declare(trace, "sys_exit", "");
	test_trace_declare(trace, "compat_sys_open", "");
	test_trace_declare(trace, "sys_unknown", "u32 id");
	test_trace_declare(trace, "exit_syscall", "");
	TestStream *cpu = test_trace_add_stream(trace, 0);
	write_switch(cpu, 1, 0, 7);
	test_stream_event(cpu, 10, "compat_sys_open", "");
	test_stream_event(cpu, 15, "exit_syscall", "");
	test_stream_event(cpu, 20, "sys_unknown", "id=333");
	test_stream_event(cpu, 22, "exit_syscall", "");
	test_stream_event(cpu, 30, "sys_exit", "");
	write_switch(cpu, 31, 7, 8);
	test_stream_event(cpu, 900, "sched_process_fork", "child_tid=7");
	write_switch(cpu, 901, 8, 7);
	test_stream_event(cpu, 902, "exit_syscall", "");
	test_trace_finish(trace);
	g_auto(Measured) measured = open_spans(folder);
	expect_kinds(&measured, "syscall");
	expect_spans(run_kind(&measured, "syscall"), "open@7:10+5 333@7:20+2");
}

Test(kernel, perf_tells_raw_calls_by_number)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "raw_syscalls:sys_enter", "s32 perf_tid, s64 id");
	test_trace_declare(trace, "raw_syscalls:sys_exit", "s32 perf_tid, s64 id");
	TestStream *cpu = test_trace_add_stream(trace, 0);
	test_stream_event(cpu, 10, "raw_syscalls:sys_enter", "perf_tid=7 id=202");
	test_stream_event(cpu, 15, "raw_syscalls:sys_exit", "perf_tid=7 id=202");
	test_trace_finish(trace);
	g_auto(Measured) measured = open_spans(folder);
	const TwSpanKind *kind = run_kind(&measured, "syscall");
	expect_spans(kind, "202@7:10+5");
	cr_expect_not(tw_span_kind_span(kind, 0)->has_on_cpu);
}

Test(kernel, a_wakeup_counts_only_for_a_thread_on_no_cpu)
{
	const char *folder = test_folder();
	TestTrace *trace = new_kernel_trace(folder);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	/* Thread 5 was running all along, as its switch out shows. */
	test_stream_event(cpu, 1, "sched_wakeup", "tid=5");
	write_switch(cpu, 2, 5, 7);
	test_stream_event(cpu, 3, "sched_wakeup", "tid=7");
	test_stream_event(cpu, 4, "sched_waking", "tid=8");
	test_stream_event(cpu, 10, "sched_wakeup", "tid=8 comm=woken");
	test_stream_event(cpu, 11, "sched_wakeup_new", "tid=9");
	write_switch(cpu, 20, 7, 9);
	write_switch(cpu, 50, 9, 8);
	write_switch(cpu, 60, 8, 7);
	write_switch(cpu, 70, 7, 5);
	test_trace_finish(trace);
	g_auto(Measured) measured = open_spans(folder);
	const TwSpanKind *kind = run_kind(&measured, "wakeup");
	expect_spans(kind, "wakeup@8:10+40 wakeup@9:11+9");
	expect_unmatched(kind, 1, 0);
	cr_expect_str_eq(tw_span_kind_span(kind, 0)->comm, "woken");
}

Test(kernel, waking_serves_where_there_is_no_wakeup)
{
	const char *folder = test_folder();
	TestTrace *trace = new_trace_with_switches(folder);
	test_trace_declare(trace, "sched_waking", "s32 tid");
	TestStream *cpu = test_trace_add_stream(trace, 0);
	test_stream_event(cpu, 4, "sched_waking", "tid=8");
	write_switch(cpu, 50, 0, 8);
	test_trace_finish(trace);
	g_auto(Measured) measured = open_spans(folder);
	expect_spans(run_kind(&measured, "wakeup"), "wakeup@8:4+46");
}

Test(kernel, interrupts_pair_by_cpu)
{
	const char *folder = test_folder();
	TestTrace *trace = new_kernel_trace(folder);
	test_trace_declare(trace, "x86_irq_vectors_local_timer_entry", "");
	test_trace_declare(trace, "x86_irq_vectors_local_timer_exit", "");
	for (int number = 0; number < 2; number++) {
		TestStream *cpu = test_trace_add_stream(trace, number);
		test_stream_event(cpu, 10 + number, "irq_softirq_entry", "vec=%d", 3 + number);
		test_stream_event(cpu, 20 + number, "irq_handler_entry", "irq=9 name=eth%d", number);
		test_stream_event(cpu, 30 + 5 * number, "irq_handler_exit", "irq=9");
		test_stream_event(cpu, 40 + 5 * number, "irq_softirq_exit", "vec=%d", 3 + number);
		test_stream_event(cpu, 50, "x86_irq_vectors_local_timer_entry", "");
		test_stream_event(cpu, 51 + number, "timer_hrtimer_expire_entry", "");
		test_stream_event(cpu, 53 + 2 * number, "timer_hrtimer_expire_exit", "");
		test_stream_event(cpu, 56, "x86_irq_vectors_local_timer_exit", "");
	}
	test_trace_finish(trace);
	g_auto(Measured) measured = open_spans(folder);
	expect_kinds(&measured, "syscall wakeup irq softirq timer_hrtimer_expire lttng_statedump");
	run_all(&measured);
	expect_kinds(&measured, "irq softirq timer_hrtimer_expire");
	expect_spans(find_kind(&measured, "irq"), "eth1:21+14 eth0:20+10 local_timer:50+6 local_timer:50+6");
	expect_spans(find_kind(&measured, "softirq"), "BLOCK:11+34 NET_RX:10+30");
	expect_spans(find_kind(&measured, "timer_hrtimer_expire"),
	             "timer_hrtimer_expire:52+3 timer_hrtimer_expire:51+2");
}
