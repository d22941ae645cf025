/* The Linux provider on small traces that each tell one story. */
#include <criterion/criterion.h>

#include "tests/provider/expect.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"

static const char *folder;
static TestTrace *trace;
static TestStream *cpu0;
static TestStream *cpu1;

static void begin_trace(const char *host)
{
	trace = test_trace_new(test_path(folder, host), &(TestTraceOptions){ .hostname = host });
	test_trace_declare_kernel(trace);
	cpu0 = test_trace_add_stream(trace, 0);
	cpu1 = test_trace_add_stream(trace, 1);
}

static void set_up(void)
{
	folder = test_folder();
	begin_trace("one");
}

static TwStates *finish(void)
{
	test_trace_finish(trace);
	return build_states(folder);
}

static void switch_to(TestStream *cpu, uint64_t time, int previous, int state, int next)
{
	test_stream_event(cpu, time, "sched_switch", "prev_tid=%d prev_state=%d next_tid=%d", previous, state,
	                  next);
}

static void happen(TestStream *cpu, uint64_t time, const char *name)
{
	test_stream_event(cpu, time, name, "%s", "");
}

TestSuite(provider, .init = set_up);

Test(provider, a_thread_blocks_in_a_call_and_is_woken)
{
	switch_to(cpu0, 10, 0, 0, 7);
	happen(cpu0, 20, "syscall_entry_futex");
	switch_to(cpu0, 30, 7, 1, 0);
	test_stream_event(cpu0, 40, "sched_waking", "tid=7 comm=worker target_cpu=0");
	test_stream_event(cpu1, 45, "sched_wakeup", "tid=7 comm=worker target_cpu=1");
	switch_to(cpu1, 50, 0, 0, 7);
	happen(cpu1, 60, "syscall_exit_futex");
	test_stream_event(cpu0, 65, "sched_waking", "tid=7 comm=renamed");
	switch_to(cpu1, 70, 7, 256, 0);
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/*/status",
	               "10:user 20:syscall 30:blocked 40:runnable 50:syscall 60:user 70:runnable");
	expect_history(states, "threads/7/syscall", "20:futex 60:-");
	expect_history(states, "threads/7/cpu", "10:0 45:1");
	expect_history(states, "threads/7/name", "40:worker 65:renamed");
	expect_history(states, "cpus/0/thread", "10:7 30:0");
	expect_history(states, "cpus/1/status", "45:unknown 50:syscall 60:user 70:idle");
}

Test(provider, interrupts_nest)
{
	switch_to(cpu0, 10, 0, 0, 7);
	happen(cpu0, 15, "irq_handler_exit");
	happen(cpu0, 20, "irq_softirq_entry");
	happen(cpu0, 30, "irq_handler_entry");
	happen(cpu0, 40, "irq_handler_exit");
	happen(cpu0, 50, "irq_softirq_exit");
	happen(cpu0, 60, "timer_hrtimer_expire_entry");
	switch_to(cpu0, 70, 7, 0, 8);
	g_autoptr(TwStates) states = finish();
	expect_history(states, "cpus/0/status", "10:user 20:softirq 30:irq 40:softirq 50:user 60:irq 70:user");
	expect_history(states, "threads/7/status", "10:user 20:interrupted 50:user 60:interrupted 70:runnable");
}

Test(provider, a_thread_is_born_runs_a_program_dies_and_its_id_is_reused)
{
	switch_to(cpu0, 10, 0, 0, 7);
	happen(cpu0, 15, "syscall_entry_clone");
	test_stream_event(cpu0, 20, "sched_process_fork", "parent_tid=7 child_tid=8 child_pid=8 child_comm=sh");
	switch_to(cpu1, 30, 0, 0, 8);
	happen(cpu1, 35, "syscall_exit_clone");
	test_stream_event(cpu1, 40, "sched_process_exec",
	                  "tid=8 old_tid=8 filename=/bin/a-very-long-program-name");
	test_stream_event(cpu1, 50, "sched_process_exit", "tid=8");
	switch_to(cpu1, 60, 8, 32, 0);
	test_stream_event(cpu0, 70, "sched_process_free", "tid=8");
	test_stream_event(cpu0, 80, "sched_process_fork", "parent_tid=7 child_tid=8 child_pid=7 child_comm=sh");
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/8/status", "20:runnable 30:syscall 35:user 60:- 80:runnable");
	expect_history(states, "threads/8/name", "20:sh 40:a-very-long-pro 70:- 80:sh");
	expect_history(states, "threads/8/pid", "20:8 70:- 80:7");
	expect_history(states, "threads/8/syscall", "20:clone 35:- 80:clone");
}

Test(provider, a_thread_that_runs_a_program_takes_over_its_leaders_id)
{
	switch_to(cpu0, 10, 7, 1, 8);
	happen(cpu0, 20, "syscall_entry_read");
	test_stream_event(cpu0, 30, "sched_process_exec", "tid=7 old_tid=8 filename=ls");
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/8/status", "10:user 20:syscall 30:-");
	expect_history(states, "threads/7/status", "10:blocked 30:syscall");
	expect_history(states, "cpus/0/thread", "10:8 30:7");
}

Test(provider, the_state_dump_fills_in_only_what_is_unknown)
{
	test_stream_event(cpu0, 10, "sched_switch", "next_tid=7 next_comm=new");
	test_stream_event(cpu1, 20, "lttng_statedump_process_state", "tid=7 pid=5 name=old status=5 cpu=1");
	test_stream_event(cpu1, 21, "lttng_statedump_process_state", "tid=2 pid=2 name=kthreadd status=5 type=1");
	test_stream_event(cpu1, 22, "lttng_statedump_process_state", "tid=9 pid=9 name=busy status=1");
	switch_to(cpu1, 30, 0, 0, 2);
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/7/status", "10:user");
	expect_history(states, "threads/7/name", "10:new");
	expect_history(states, "threads/7/pid", "20:5");
	expect_history(states, "threads/2/status", "21:blocked 30:syscall");
	expect_history(states, "threads/9/status", "22:runnable");
}

Test(provider, the_first_switch_tells_whose_call_was_open)
{
	happen(cpu0, 10, "syscall_entry_read");
	switch_to(cpu0, 20, 7, 1, 0);
	switch_to(cpu0, 30, 0, 0, 7);
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/7/status", "20:blocked 30:syscall");
	expect_history(states, "cpus/0/status", "10:unknown 20:idle 30:syscall");
}

Test(provider, a_contradiction_makes_the_stale_thread_unknown)
{
	switch_to(cpu0, 10, 0, 0, 7);
	switch_to(cpu0, 20, 8, 1, 9);
	switch_to(cpu1, 30, 0, 0, 9);
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/7/status", "10:user 20:unknown");
	expect_history(states, "threads/8/status", "20:blocked");
	expect_history(states, "threads/9/status", "20:user");
	expect_history(states, "cpus/0/thread", "10:7 20:9 30:-");
}

Test(provider, lost_events_make_their_cpu_unknown_until_its_next_switch)
{
	switch_to(cpu1, 5, 0, 0, 8);
	switch_to(cpu0, 10, 0, 0, 7);
	test_stream_end_packet(cpu0, 15);
	happen(cpu0, 20, "syscall_entry_read");
	happen(cpu0, 25, "irq_softirq_raise");
	test_stream_set_discarded(cpu0, 12);
	test_stream_end_packet(cpu0, 50);
	happen(cpu0, 50, "irq_softirq_raise");
	switch_to(cpu0, 70, 7, 1, 0);
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/7/status", "10:user 20:syscall 25:unknown 70:blocked");
	expect_history(states, "threads/7/syscall", "20:read 25:-");
	expect_history(states, "cpus/0/status", "10:user 20:syscall 25:unknown 70:idle");
	expect_history(states, "threads/8/status", "5:user");
}

Test(provider, early_lttng_has_other_names)
{
	test_trace_declare(trace, "sys_exit", "");
	test_trace_declare(trace, "compat_sys_open", "");
	test_trace_declare(trace, "exit_syscall", "");
	test_trace_declare(trace, "softirq_entry", "");
	switch_to(cpu0, 10, 0, 0, 7);
	happen(cpu0, 20, "compat_sys_open");
	happen(cpu0, 30, "exit_syscall");
	happen(cpu0, 40, "sys_exit");
	happen(cpu0, 50, "softirq_entry");
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/7/syscall", "20:open 30:- 40:exit");
	expect_history(states, "cpus/0/status", "10:user 20:syscall 30:user 40:syscall 50:softirq");
}

Test(provider, hosts_are_kept_apart)
{
	switch_to(cpu0, 10, 0, 0, 7);
	test_trace_finish(trace);
	begin_trace("two");
	switch_to(cpu0, 20, 7, 1, 0);
	g_autoptr(TwStates) states = finish();
	expect_history(states, "hosts/one/threads/7/status", "10:user 11:-");
	expect_history(states, "hosts/two/threads/7/status", "20:blocked");
}

Test(provider, a_host_is_unknown_once_only_others_are_recorded)
{
	switch_to(cpu0, 10, 0, 0, 7);
	switch_to(cpu1, 15, 8, 1, 0);
	test_trace_finish(trace);
	begin_trace("two");
	switch_to(cpu0, 5, 0, 0, 7);
	switch_to(cpu1, 90, 8, 1, 0);
	g_autoptr(TwStates) states = finish();
	expect_history(states, "hosts/one/cpus/0/status", "10:user 16:unknown");
	expect_history(states, "hosts/one/threads/8/status", "15:blocked 16:-");
	expect_history(states, "hosts/two/threads/7/status", "5:user");
}

Test(provider, a_build_can_stop_at_a_time)
{
	switch_to(cpu0, 10, 0, 0, 7);
	switch_to(cpu0, 20, 7, 1, 0);
	switch_to(cpu0, 30, 0, 0, 7);
	test_trace_finish(trace);
	g_autoptr(TwTraceset) traceset = open_traceset(folder);
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwJob) job = tw_states_build(states, traceset, 20);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	cr_expect_eq(tw_states_built_until(states), 30);
	expect_history(states, "threads/7/status", "10:user 20:blocked");
}

Test(provider, a_loss_takes_all_but_what_other_cpus_run)
{
	switch_to(cpu1, 5, 6, 1, 8);
	switch_to(cpu0, 10, 0, 0, 7);
	test_stream_event(cpu0, 11, "irq_handler_entry", "irq=4");
	test_stream_event(cpu0, 12, "irq_handler_exit", "irq=4");
	test_stream_set_discarded(cpu0, 12);
	test_stream_end_packet(cpu0, 50);
	happen(cpu1, 20, "syscall_entry_read");
	test_stream_event(cpu1, 25, "sched_waking", "tid=6");
	test_stream_event(cpu1, 26, "sched_wakeup", "tid=6");
	switch_to(cpu1, 30, 8, 1, 6);
	happen(cpu1, 35, "syscall_exit_read");
	switch_to(cpu1, 60, 6, 1, 0);
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/8/status", "5:user 20:syscall 30:unknown");
	expect_history(states, "threads/6/status", "5:blocked 12:unknown 35:user 60:blocked");
	expect_history(states, "threads/6/waker", "25:8 30:-");
	expect_history(states, "cpus/1/thread", "5:8 30:6 60:0");
	expect_history(states, "irqs/4/status", "11:active 12:unknown 60:-");
}

Test(provider, interrupts_have_keys_and_wake_threads)
{
	test_trace_declare(trace, "x86_irq_vectors_local_timer_entry", "s32 vector");
	test_trace_declare(trace, "x86_irq_vectors_local_timer_exit", "s32 vector");
	switch_to(cpu0, 5, 6, 2, 7);
	happen(cpu0, 10, "x86_irq_vectors_local_timer_entry");
	happen(cpu1, 11, "x86_irq_vectors_local_timer_entry");
	happen(cpu1, 12, "x86_irq_vectors_local_timer_exit");
	happen(cpu0, 13, "timer_hrtimer_expire_entry");
	test_stream_event(cpu0, 14, "sched_waking", "tid=6");
	happen(cpu0, 15, "timer_hrtimer_expire_exit");
	test_stream_event(cpu0, 16, "irq_softirq_raise", "vec=3");
	happen(cpu0, 17, "x86_irq_vectors_local_timer_exit");
	test_stream_event(cpu0, 20, "irq_softirq_entry", "vec=3");
	test_stream_event(cpu0, 22, "irq_handler_entry", "irq=27 name=eth0");
	switch_to(cpu0, 30, 7, 256, 6);
	g_autoptr(TwStates) states = finish();
	expect_history(states, "irqs/local_timer/status", "10:active 17:-");
	expect_history(states, "irqs/local_timer/cpu", "10:0 11:1 12:0 17:-");
	expect_history(states, "irqs/27/name", "22:eth0");
	expect_history(states, "irqs/27/status", "22:active 30:-");
	expect_history(states, "softirqs/3/status", "16:raised 20:active 30:-");
	expect_history(states, "softirqs/3/name", "16:NET_RX");
	expect_history(states, "threads/6/waker", "14:timer 30:-");
	expect_history(states, "threads/6/wait", "5:uninterruptible 14:woken 30:-");
	expect_history(states, "threads/7/wait", "30:preempted");
}

Test(provider, a_wake_up_can_begin_before_the_sleep)
{
	switch_to(cpu0, 10, 0, 0, 7);
	switch_to(cpu1, 10, 0, 0, 8);
	test_stream_event(cpu1, 20, "sched_waking", "tid=7");
	switch_to(cpu0, 21, 7, 1, 9);
	test_stream_event(cpu0, 22, "sched_wakeup", "tid=7");
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/7/waker", "22:8");
}

Test(provider, a_late_free_spares_the_next_thread_with_the_id)
{
	switch_to(cpu0, 10, 8, 32, 7);
	test_stream_event(cpu0, 20, "sched_process_fork",
	                  "parent_tid=7 parent_pid=5 child_tid=8 child_pid=8 child_comm=sh");
	test_stream_event(cpu1, 30, "sched_process_free", "tid=8");
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/8/status", "20:runnable");
	expect_history(states, "processes/8/name", "20:sh");
	expect_history(states, "processes/8/parent", "20:5");
}

Test(provider, a_frequency_is_of_the_cpu_that_the_event_names)
{
	test_trace_declare(trace, "power_cpu_frequency", "u32 state, u32 cpu_id");
	test_stream_event(cpu0, 10, "power_cpu_frequency", "state=3200000 cpu_id=1");
	g_autoptr(TwStates) states = finish();
	expect_history(states, "cpus/1/frequency", "10:3200000000");
}

Test(provider, nothing_is_carried_from_one_recording_to_a_later_one)
{
	switch_to(cpu0, 10, 0, 0, 7);
	switch_to(cpu0, 20, 7, 1, 8);
	test_trace_finish(trace);
	trace = test_trace_new(test_path(folder, "later"), &(TestTraceOptions){ .hostname = "one" });
	test_trace_declare_kernel(trace);
	cpu0 = test_trace_add_stream(trace, 0);
	switch_to(cpu0, 1000, 0, 0, 7);
	g_autoptr(TwStates) states = finish();
	expect_history(states, "cpus/0/status", "10:user 21:unknown 1000:user");
	expect_history(states, "threads/7/status", "10:user 20:blocked 21:- 1000:user");
	expect_history(states, "threads/8/status", "20:user 21:-");
}

Test(provider, a_kernel_thread_is_known_by_its_name)
{
	test_stream_event(cpu0, 10, "sched_switch", "next_tid=28 next_comm=kworker/3:1");
	test_stream_event(cpu0, 20, "sched_switch", "prev_tid=28 prev_state=1 next_tid=29 next_comm=kworker");
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/28/status", "10:syscall 20:blocked");
	expect_history(states, "threads/29/status", "20:user");
}

Test(provider, after_a_loss_only_evidence_tells_the_mode)
{
	switch_to(cpu0, 10, 0, 0, 7);
	test_stream_set_discarded(cpu0, 1);
	test_stream_end_packet(cpu0, 15);
	switch_to(cpu0, 20, 0, 0, 7);
	switch_to(cpu0, 30, 7, 256, 0);
	switch_to(cpu0, 40, 0, 0, 7);
	happen(cpu1, 60, "syscall_entry_read");
	TestTrace *app = test_trace_new(
		test_path(folder, "app"),
		&(TestTraceOptions){ .user_space = true, .hostname = "one", .context = "s32 vtid, s32 vpid" });
	test_trace_declare(app, "app:tick", "u32 n");
	TestStream *stream = test_trace_add_stream(app, 0);
	test_stream_event(stream, 45, "app:tick", "context.vtid=1 context.vpid=1");
	test_stream_event(stream, 50, "app:tick", "context.vtid=7 context.vpid=5");
	test_trace_finish(app);
	g_autoptr(TwStates) states = finish();
	expect_history(states, "threads/7/status", "10:unknown 30:runnable 40:unknown 50:user");
	expect_history(states, "threads/7/pid", "50:5");
}
