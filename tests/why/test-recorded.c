/* Why on real recordings, against figures that were read from them with Babeltrace. */
#include <criterion/criterion.h>

#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "tests/why/ask.h"

#define DEMO(nanoseconds) (INT64_C(1798187725000000000) + (nanoseconds))

TestSuite(recorded, .fini = forget_trace);

Test(recorded, the_demo_s_stall_leads_to_logrotate_and_its_sleeps)
{
	open_trace(test_demo());
	const TwWhy *why = ask_at(203, DEMO(600000000));
	cr_assert_eq(tw_why_link_count(why), 2);
	const TwWhyLink *worker = tw_why_link(why, 0);
	cr_expect_str_eq(worker->comm, "worker-2");
	cr_expect_str_eq(worker->syscall, "futex");
	cr_expect_str_eq(worker->cause_text, "woken by logrotate (205)");
	cr_expect_eq(worker->begin, DEMO(536667042));
	cr_expect_eq(worker->end, DEMO(846732505));
	const TwWhyLink *waker = tw_why_link(why, 1);
	cr_expect_eq(waker->tid, 205);
	cr_expect_eq(waker->cause, TW_CAUSE_TIMER);
	cr_expect_eq((waker->end - waker->begin) / 1000000, 75);
	cr_expect_not_null(strstr(waker->activity, "blocked in clock_nanosleep (4 times)"));
	cr_expect_not_null(strstr(waker->activity, "blocked in fsync"));
	cr_expect_null(tw_why_advice(why));
	expect_sentence(ask_on(NULL, 203, DEMO(529407055), DEMO(847314837)), "request 184",
	                "request 184 took 317.9 ms because worker-2 waited on a futex until logrotate woke it");
}

Test(recorded, a_user_space_trace_says_what_to_record)
{
	open_trace(test_path(test_demo(), "ust"));
	cr_expect_null(ask_at(203, DEMO(600000000)));
	cr_expect_not_null(strstr(ask_error(), "lttng enable-event --kernel 'sched_*,"));
}

Test(recorded, perf_knows_an_interrupt_from_its_flags)
{
	open_trace(test_recorded("perf-ctf"));
	const TwWhy *why = ask_at(413, INT64_C(1798188006600000000));
	cr_assert_eq(tw_why_link_count(why), 2);
	cr_expect_str_eq(tw_why_link(why, 0)->cause_text, "woken by logrotate (417)");
	cr_expect_str_eq(tw_why_link(why, 1)->cause_text, "woken by an unrecorded interrupt");
	cr_expect_str_eq(tw_why_advice(why),
	                 "record timer events: lttng enable-event --kernel 'timer_hrtimer_*'");
	cr_expect_str_eq(tw_why_link(ask_at(14, INT64_C(1798188007437744546)), 0)->cause_text,
	                 "still waiting when the trace ends");
}

Test(recorded, the_worst_wake_up_of_a_busy_kernel)
{
	open_trace(test_recorded("kernel-busy"));
	const TwWhyLink *link = tw_why_link(ask_at(193, INT64_C(1798187896690727787)), 0);
	cr_expect_str_eq(link->status, "runnable");
	cr_expect_eq(link->cause, TW_CAUSE_CPU);
	cr_expect_eq(link->cpu, 3);
	cr_expect_eq(link->end, INT64_C(1798187896762248093));
	link = tw_why_link(ask_at(186, INT64_C(1798187888000000000)), 0);
	cr_expect_eq(link->end - link->begin, 72136159);
}
