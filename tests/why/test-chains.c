/* Chains of wakers, spans, and traces that lack events. */
#include <criterion/criterion.h>

#include "tests/why/ask.h"

TestSuite(chains, .fini = forget_trace);

/* The thread must be running. It is runnable for 1 ns afterwards. */
static void sleep_in(TestStream *cpu, int tid, const char *call, uint64_t begin, uint64_t end)
{
	g_autofree char *entry = g_strconcat("syscall_entry_", call, NULL);
	g_autofree char *leave = g_strconcat("syscall_exit_", call, NULL);
	happen(cpu, begin, entry, "");
	switch_to(cpu, begin, tid, SLEEPING, 0);
	happen(cpu, end - 1, "timer_hrtimer_expire_entry", "");
	wake(cpu, end, tid);
	happen(cpu, end, "timer_hrtimer_expire_exit", "");
	switch_to(cpu, end + 1, 0, PREEMPTED, tid);
	happen(cpu, end + 1, leave, "");
}

Test(chains, the_wait_that_matters_is_of_the_kind_that_took_most_time)
{
	begin_full_host();
	switch_to(cpu1, 5, 0, PREEMPTED, 8);
	switch_to(cpu0, 100, 7, SLEEPING, 0);
	sleep_in(cpu1, 8, "write", 10, 150);
	sleep_in(cpu1, 8, "read", 160, 200);
	sleep_in(cpu1, 8, "read", 210, 255);
	wake(cpu1, 260, 7);
	const TwWhy *why = ask_at(7, 120);
	expect_links(
		why, "0 7 blocked 100-260 thread: woken by t8 (8)\n1 8 blocked:read 210-255 timer: woken by a timer");
	cr_expect_str_eq(tw_why_link(why, 1)->activity,
	                 "85 ns blocked in read (2 times), 50 ns blocked in write, 22 ns running, 3 ns runnable");
}

Test(chains, a_thread_born_during_the_wait_continues_in_its_parent)
{
	begin_full_host();
	switch_to(cpu1, 5, 0, PREEMPTED, 8);
	switch_to(cpu0, 10, 7, SLEEPING, 0);
	sleep_in(cpu1, 8, "read", 20, 200);
	happen(cpu1, 210, "sched_process_fork", "parent_tid=8 child_tid=9 child_comm=t9");
	switch_to(cpu1, 220, 8, SLEEPING, 9);
	wake(cpu1, 230, 7);
	switch_to(cpu1, 235, 9, DEAD, 0);
	switch_to(cpu0, 300, 0, PREEMPTED, 7);
	expect_links(ask_at(7, 50), "0 7 blocked 10-230 thread: woken by t9 (9)\n"
	                            "1 9 unknown 10-210 fork: did not exist until started by t8 (8)\n"
	                            "2 8 blocked:read 20-200 timer: woken by a timer");
	expect_sentence(ask_at(9, 50), NULL, "t9 did not exist until t8 (8) started it");
	expect_sentence(ask_at(9, 250), NULL, "t9 had exited");
	const TwWhy *life = ask_on(NULL, 9, 100, 300);
	expect_links(life, "0 9 runnable 210-220 cpu: runnable behind t8 (8) on CPU 1");
	cr_expect_eq(tw_why_totals(life)->unknown, 175);
	expect_sentence(life, NULL, "t9 was running for 15 ns of 25 ns alive");
}

Test(chains, a_long_chain_is_cut)
{
	begin_full_host();
	const int last = 100;
	for (int tid = 1; tid <= last; tid++)
		switch_to(cpu0, tid, tid - 1, SLEEPING, tid);
	for (int tid = last; tid > 1; tid--) {
		const uint64_t time = 100000 - (tid * 10);
		wake(cpu0, time, tid - 1);
		switch_to(cpu0, time + 1, tid, SLEEPING, tid - 1);
	}
	const TwWhy *why = ask_at(1, 500);
	cr_assert_eq(tw_why_link_count(why), TW_WHY_MOST_LINKS);
	cr_expect_eq(tw_why_link(why, TW_WHY_MOST_LINKS - 1)->tid, TW_WHY_MOST_LINKS);
}

Test(chains, threads_that_wake_each_other_do_not_loop)
{
	begin_full_host();
	switch_to(cpu0, 5, 0, PREEMPTED, 7);
	switch_to(cpu1, 5, 0, PREEMPTED, 8);
	wake(cpu0, 18, 8);
	switch_to(cpu0, 19, 7, SLEEPING, 0);
	switch_to(cpu1, 20, 8, SLEEPING, 0);
	switch_to(cpu1, 90, 0, PREEMPTED, 8);
	wake(cpu1, 100, 7);
	expect_links(ask_at(7, 50),
	             "0 7 blocked 19-100 thread: woken by t8 (8)\n1 8 blocked 20-90 thread: woken by t7 (7)");
}

Test(chains, a_span_lists_its_waits_longest_first)
{
	begin_full_host();
	switch_to(cpu0, 5, 0, PREEMPTED, 7);
	sleep_in(cpu0, 7, "read", 10, 120);
	sleep_in(cpu0, 7, "futex", 130, 400);
	switch_to(cpu0, 900, 7, SLEEPING, 0);
	const TwWhy *why = ask_on(NULL, 7, 100, 410);
	expect_links(why, "0 7 blocked:futex 130-400 timer: woken by a timer\n"
	                  "0 7 blocked:read 10-120 timer: woken by a timer\n"
	                  "0 7 runnable:read 120-121 cpu: runnable while CPU 0 was idle\n"
	                  "0 7 runnable:futex 400-401 cpu: runnable while CPU 0 was idle");
	const TwWhyTotals totals = *tw_why_totals(why);
	cr_expect(totals.on_cpu == 18 && totals.blocked == 290 && totals.runnable == 2 && totals.unknown == 0);
	cr_expect_eq(totals.waits, 4);
	expect_sentence(why, "it", "it took 310 ns because t7 waited 270 ns on a futex until a timer woke it");
	expect_sentence(ask_on(NULL, 7, 300, 800), "it",
	                "it took 500 ns because t7 was running for 399 ns of it");
	expect_links(ask_on(NULL, 7, 500, 800), "0 7 user 500-800 running: running on CPU 0");
}

Test(chains, of_many_waits_the_longest_are_explained_and_all_are_counted)
{
	begin_full_host();
	switch_to(cpu0, 0, 0, PREEMPTED, 7);
	for (uint64_t i = 0; i < 400; i++)
		sleep_in(cpu0, 7, "read", (i * 500) + 1, (i * 500) + 101 + (i * 7 % 400 * 390 / 399));
	const TwWhy *why = ask_on(NULL, 7, TW_TIME_MIN, TW_TIME_MAX);
	cr_assert_eq(tw_why_link_count(why), TW_WHY_MOST_WAITS);
	cr_expect_eq(tw_why_totals(why)->waits, 800);
	for (size_t i = 0; i < TW_WHY_MOST_WAITS; i++) {
		const TwWhyLink *link = tw_why_link(why, i);
		cr_expect_eq(link->end - link->begin, 100 + ((399 - (int)i) * 390 / 399));
	}
	g_autofree char *sentence = tw_why_sentence(why, NULL);
	cr_expect(g_str_has_prefix(sentence, "t7 waited 800 times, "), "%s", sentence);
}

Test(chains, without_interrupt_events_the_waker_is_only_probable)
{
	begin_host("one");
	declare_scheduler("sched_waking");
	switch_to(cpu1, 5, 0, PREEMPTED, 8);
	switch_to(cpu0, 10, 7, SLEEPING, 9);
	switch_to(cpu0, 20, 9, SLEEPING, 0);
	wake(cpu1, 100, 7);
	wake(cpu0, 110, 9);
	expect_links(ask_at(9, 50), "0 9 blocked 20-110 irq: woken by an unrecorded interrupt");
	const TwWhy *why = ask_at(7, 50);
	expect_sentence(why, NULL, "t7 waited 90 ns until t8 probably woke it");
	cr_expect(tw_why_link(why, 0)->is_uncertain);
	cr_expect_str_eq(
		tw_why_advice(why),
		"record irq, softirq, timer and system call events: lttng enable-event --kernel "
		"'irq_handler_*,irq_softirq_*,timer_hrtimer_*'; lttng enable-event --kernel --syscall --all");
}

Test(chains, a_wakeup_on_the_idle_target_cpu_names_no_waker)
{
	begin_host("one");
	declare_scheduler("sched_wakeup");
	switch_to(cpu1, 5, 0, PREEMPTED, 8);
	switch_to(cpu0, 10, 7, SLEEPING, 9);
	switch_to(cpu0, 20, 9, SLEEPING, 0);
	happen(cpu1, 100, "sched_wakeup", "tid=7 target_cpu=0");
	happen(cpu0, 110, "sched_wakeup", "tid=9 target_cpu=0");
	cr_expect_eq(tw_why_link(ask_at(7, 50), 0)->other_tid, 8);
	const TwWhy *why = ask_at(9, 50);
	expect_links(why, "0 9 blocked 20-110 unknown: the trace does not show who woke it");
	cr_expect_not_null(strstr(tw_why_advice(why), "--kernel 'sched_waking,"));
}

Test(chains, a_cpu_s_first_switch_names_an_earlier_waker)
{
	begin_full_host();
	switch_to(cpu0, 10, 7, SLEEPING, 0);
	wake(cpu1, 100, 7);
	switch_to(cpu1, 150, 8, SLEEPING, 9);
	expect_sentence(ask_at(7, 50), NULL, "t7 waited 90 ns until t8 woke it");
}

Test(chains, a_thread_that_is_renamed_has_one_name)
{
	begin_full_host();
	switch_to(cpu1, 5, 0, PREEMPTED, 8);
	switch_to(cpu0, 10, 7, SLEEPING, 0);
	sleep_in(cpu1, 8, "read", 20, 200);
	happen(cpu1, 210, "sched_switch", "prev_tid=8 prev_comm=later prev_state=0 next_tid=9 next_comm=t9");
	happen(cpu1, 220, "sched_switch", "prev_tid=9 prev_comm=t9 prev_state=1 next_tid=8 next_comm=later");
	wake(cpu1, 230, 7);
	switch_to(cpu0, 300, 0, PREEMPTED, 7);
	const TwWhy *why = ask_at(7, 50);
	cr_expect_str_eq(tw_why_link(why, 0)->cause_text, "woken by later (8)");
	cr_expect_str_eq(tw_why_link(why, 1)->comm, "later");
}
