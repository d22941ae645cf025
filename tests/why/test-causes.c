/* What ends one wait. In each story thread 7 sleeps in read from 30, while thread 8 runs on the other CPU. */
#include <criterion/criterion.h>

#include "tests/why/ask.h"

#define WAIT "0 7 blocked:read 30-100 "

static void fall_asleep(void)
{
	begin_full_host();
	switch_to(cpu1, 5, 0, PREEMPTED, 8);
	switch_to(cpu0, 10, 0, PREEMPTED, 7);
	happen(cpu0, 20, "syscall_entry_read", "");
	switch_to(cpu0, 30, 7, SLEEPING, 0);
}

static const TwWhy *wake_and_ask(void)
{
	wake(cpu1, 100, 7);
	switch_to(cpu0, 120, 0, PREEMPTED, 7);
	return ask_at(7, 50);
}

TestSuite(causes, .init = fall_asleep, .fini = forget_trace);

Test(causes, a_thread)
{
	happen(cpu1, 60, "irq_handler_entry", "irq=1");
	happen(cpu1, 70, "irq_handler_exit", "");
	const TwWhy *why = wake_and_ask();
	expect_links(why, WAIT "thread: woken by t8 (8)\n1 8 user 30-100 running: running on CPU 1");
	expect_sentence(why, NULL, "t7 waited 70 ns in read until t8 woke it");
	cr_expect_eq(tw_why_link(why, 0)->other_tid, 8);
	cr_expect_str_eq(tw_why_link(why, 0)->host, "one");
	cr_expect_str_eq(event_at(tw_why_link(why, 0)), "sched_waking");
	cr_expect_null(tw_why_advice(why));
}

Test(causes, each_kind_of_interrupt_and_never_the_thread_under_it)
{
	static const char *const cases[][3] = {
		{ "timer_hrtimer_expire_entry", "", WAIT "timer: woken by a timer" },
		{ "x86_irq_vectors_local_timer_entry", "", WAIT "timer: woken by a timer" },
		{ "irq_handler_entry", "irq=3 name=arch_timer", WAIT "timer: woken by a timer" },
		{ "irq_softirq_entry", "vec=1", WAIT "timer: woken by a timer" },
		{ "irq_softirq_entry", "vec=3", WAIT "network: woken by the network" },
		{ "irq_softirq_entry", "vec=4", WAIT "disk: woken by a disk" },
		{ "irq_softirq_entry", "vec=9", WAIT "softirq: woken by the RCU softirq" },
		{ "irq_softirq_entry", "vec=77", WAIT "softirq: woken by a softirq" },
		{ "irq_handler_entry", "irq=1 name=i8042", WAIT "irq: woken by irq 1 (i8042)" },
		{ "x86_irq_vectors_irq_work_entry", "", WAIT "irq: woken by the irq_work interrupt" },
		{ "x86_irq_vectors_reschedule_entry", "", WAIT "ipi: woken by an IPI from another CPU" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		if (i > 0)
			fall_asleep();
		happen(cpu1, 90, cases[i][0], cases[i][1]);
		expect_links(wake_and_ask(), cases[i][2]);
		forget_trace();
	}
}

Test(causes, a_request_completed_in_the_interrupt_names_the_disk)
{
	happen(cpu1, 80, "irq_handler_entry", "irq=24 name=nvme0q1");
	happen(cpu1, 85, "block_rq_complete", "dev=8388609 sector=11");
	happen(cpu1, 90, "block_rq_complete", "dev=8388609 sector=4096");
	happen(cpu0, 95, "block_rq_complete", "dev=1 sector=1");
	expect_links(wake_and_ask(), WAIT "disk: woken by disk 8:1 (sector 4096)");
}

Test(causes, a_packet_received_in_the_interrupt_is_the_network)
{
	happen(cpu1, 80, "irq_handler_entry", "irq=24 name=eth0");
	happen(cpu1, 90, "net_if_receive_skb", "");
	expect_links(wake_and_ask(), WAIT "network: woken by the network");
}

Test(causes, a_nested_interrupt_that_has_returned_does_not_count)
{
	happen(cpu1, 60, "irq_softirq_entry", "vec=3");
	happen(cpu1, 70, "irq_handler_entry", "irq=24");
	happen(cpu1, 75, "block_rq_complete", "dev=1");
	happen(cpu1, 80, "irq_handler_exit", "");
	expect_links(wake_and_ask(), WAIT "network: woken by the network");
}

Test(causes, order_decides_among_events_of_one_timestamp)
{
	happen(cpu1, 100, "timer_hrtimer_expire_entry", "");
	wake(cpu1, 100, 7);
	happen(cpu1, 100, "timer_hrtimer_expire_exit", "");
	expect_links(ask_at(7, 50), WAIT "timer: woken by a timer");
}

Test(causes, the_thread_under_an_ending_interrupt_does_not_wake_ksoftirqd)
{
	happen(cpu1, 100, "sched_waking", "tid=7 comm=ksoftirqd/1");
	expect_links(ask_at(7, 50), WAIT "softirq: woken by a pending softirq");
}

Test(causes, a_waking_may_come_before_the_switch_out)
{
	wake(cpu1, 100, 7);
	switch_to(cpu0, 120, 0, PREEMPTED, 7);
	wake(cpu1, 148, 7);
	switch_to(cpu0, 150, 7, SLEEPING, 0);
	happen(cpu0, 160, "sched_wakeup", "tid=7");
	expect_links(ask_at(7, 155), "0 7 blocked:read 150-160 thread: woken by t8 (8)\n"
	                             "1 8 user 148-148 running: running on CPU 1");
}

Test(causes, a_finished_waking_does_not_explain_a_later_wait)
{
	switch_to(cpu0, 120, 0, PREEMPTED, 7);
	wake(cpu1, 140, 7);
	happen(cpu1, 141, "sched_wakeup", "tid=7");
	switch_to(cpu0, 150, 7, SLEEPING, 0);
	switch_to(cpu0, 160, 0, PREEMPTED, 7);
	expect_links(ask_at(7, 155), "0 7 blocked:read 150-160 unknown: the trace does not show who woke it");
}

Test(causes, runnable_behind_whoever_ran_longest_even_after_a_migration)
{
	switch_to(cpu0, 40, 0, PREEMPTED, 9);
	wake(cpu1, 100, 7);
	happen(cpu1, 110, "sched_migrate_task", "tid=7 dest_cpu=1");
	switch_to(cpu1, 200, 8, PREEMPTED, 7);
	const TwWhy *why = ask_at(7, 105);
	expect_links(why, "0 7 runnable:read 100-200 cpu: runnable behind t8 (8) and 1 other on CPU 1");
	expect_sentence(why, NULL, "t7 waited 100 ns for CPU 1 behind t8");
}

Test(causes, runnable_on_an_idle_cpu_and_then_running)
{
	wake_and_ask();
	expect_links(ask_at(7, 110), "0 7 runnable:read 100-120 cpu: runnable while CPU 0 was idle");
	expect_links(ask_at(7, 25), "0 7 syscall:read 20-30 running: running on CPU 0");
	expect_sentence(ask_at(7, 25), NULL, "t7 was running on CPU 0");
}

Test(causes, a_wait_that_never_ends)
{
	switch_to(cpu1, 100, 8, SLEEPING, 0);
	const TwWhy *why = ask_at(7, 50);
	expect_links(why, WAIT "unended: still waiting when the trace ends");
	expect_sentence(why, NULL,
	                "t7 waited at least 70 ns in read, and the trace does not show the wait ending");
	cr_expect_str_eq(event_at(tw_why_link(why, 0)), "sched_switch");
}

Test(causes, a_wait_that_began_before_the_trace)
{
	happen(cpu0, 40, "lttng_statedump_process_state", "tid=9 name=t9 status=5");
	happen(cpu1, 90, "timer_hrtimer_expire_entry", "");
	wake(cpu1, 100, 9);
	wake(cpu1, 101, 10);
	expect_links(ask_at(9, 50),
	             "0 9 blocked 40-100 timer: woken by a timer; the wait began before the trace shows it");
	expect_links(ask_at(10, 50),
	             "0 10 unknown 5-101 timer: woken by a timer; the wait began before the trace shows it");
}

Test(causes, a_lost_waking_is_not_guessed_from_the_wakeup)
{
	switch_to(cpu0, 40, 0, PREEMPTED, 9);
	lose_events(cpu1, 60, 110);
	happen(cpu0, 100, "sched_wakeup", "tid=7");
	expect_links(ask_at(7, 50), WAIT "lost: the events that would tell were lost");
}

Test(causes, after_a_loss_the_waking_cpu_has_no_known_thread)
{
	lose_events(cpu1, 60, 70);
	expect_links(wake_and_ask(), WAIT "lost: the events that would tell were lost");
}

Test(causes, a_loss_during_the_wait_is_told)
{
	lose_events(cpu0, 60, 70);
	happen(cpu1, 90, "timer_hrtimer_expire_entry", "");
	const TwWhy *why = wake_and_ask();
	expect_links(why, WAIT "timer: woken by a timer; events were lost meanwhile");
	cr_expect(tw_why_link(why, 0)->across_loss);
}

Test(causes, wrong_questions_are_refused)
{
	wake_and_ask();
	cr_expect_null(ask_at(99, 50));
	cr_expect_str_eq(ask_error(), "there is no thread 99 in the kernel trace of one");
	cr_expect_null(ask_at(0, 50));
	cr_expect_null(ask_at(7, 500));
	cr_expect_str_eq(ask_error(),
	                 "that time is outside the trace, which runs from 0.000000005 to 0.000000120");
	cr_expect_null(ask_on(NULL, 7, 60, 50));
	cr_expect_null(ask_on("two", 7, 50, 50));
	cr_expect_str_eq(ask_error(), "there is no kernel trace of host \"two\"; there is one of: one");
}

Test(causes, hosts_are_kept_apart)
{
	happen(cpu1, 90, "timer_hrtimer_expire_entry", "");
	wake(cpu1, 100, 7);
	begin_host("two");
	test_trace_declare_kernel(trace);
	switch_to(cpu0, 40, 7, SLEEPING, 0);
	happen(cpu1, 95, "irq_softirq_entry", "vec=3");
	wake(cpu1, 100, 7);
	expect_links(ask_on("one", 7, 50, 50), WAIT "timer: woken by a timer");
	expect_links(ask_on("two", 7, 50, 50), "0 7 blocked 40-100 network: woken by the network");
	cr_expect_null(ask_at(7, 50));
	cr_expect(g_str_has_prefix(ask_error(), "several hosts have a thread 7; choose one of: "));
}
