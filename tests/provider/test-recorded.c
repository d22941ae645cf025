/* The Linux provider on real recordings, against figures that were read from them with Babeltrace. */
#include <criterion/criterion.h>

#include "base/value.h"
#include "provider/linux/linux.h"
#include "state/query.h"
#include "tests/provider/expect.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

#define DEMO(nanoseconds) (INT64_C(1798187725000000000) + (nanoseconds))

static void expect_interval(const TwStates *states, const char *key, const char *value, TwTime begin,
                            TwTime end)
{
	const TwInterval interval = tw_states_at(states, only_key(states, key), begin + (end - begin) / 2);
	cr_assert_eq(interval.value.kind, TW_VALUE_STRING, "%s", key);
	cr_expect_str_eq(interval.value.bytes.data, value);
	cr_expect_eq(interval.begin, begin, "%s %s", key, value);
	cr_expect_eq(interval.end, end, "%s %s", key, value);
}

static TwValue value_at(const TwStates *states, const char *key, TwTime time)
{
	return tw_states_at(states, only_key(states, key), time).value;
}

Test(recorded, the_demo_shows_the_stall)
{
	g_autoptr(TwStates) states = build_states(test_demo());
	expect_interval(states, "threads/203/syscall", "futex", DEMO(536644360), DEMO(846837262));
	expect_interval(states, "threads/203/status", "blocked", DEMO(536667042), DEMO(846732505));
	expect_interval(states, "threads/203/status", "runnable", DEMO(846732505), DEMO(846824398));
	expect_interval(states, "threads/203/status", "syscall", DEMO(846824398), DEMO(846837262));
	cr_expect_str_eq(value_at(states, "threads/203/name", DEMO(600000000)).bytes.data, "worker-2");
	cr_expect_str_eq(value_at(states, "threads/205/name", DEMO(600000000)).bytes.data, "logrotate");
	cr_expect_eq(value_at(states, "threads/205/pid", DEMO(600000000)).signed_int, 198);
	cr_expect_eq(value_at(states, "cpus/1/thread", DEMO(846732505)).signed_int, 205);
	cr_expect_eq(value_at(states, "cpus/0/thread", DEMO(846796495)).signed_int, 0);
	cr_expect_eq(value_at(states, "threads/203/cpu", DEMO(846824398)).signed_int, 0);
	expect_interval(states, "threads/203/wait", "sleeping", DEMO(536667042), DEMO(846732505));
	cr_expect_eq(value_at(states, "threads/203/waker", DEMO(846796495)).signed_int, 205);
	cr_expect_str_eq(value_at(states, "processes/198/name", DEMO(600000000)).bytes.data, "shop");
	static const char *const names[] = { "worker-0", "worker-1",  "worker-2",
		                                 "worker-3", "logrotate", "acceptor" };
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		g_autofree char *name = g_strdup_printf("threads/%zu/name", 201 + i);
		g_autofree char *pid = g_strdup_printf("threads/%zu/pid", 201 + i);
		cr_expect_str_eq(value_at(states, name, DEMO(600000000)).bytes.data, names[i]);
		cr_expect_eq(value_at(states, pid, DEMO(600000000)).signed_int, 198);
	}
}

Test(recorded, a_user_space_trace_alone_has_no_linux_states)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_path(test_demo(), "ust"));
	g_autoptr(TwStates) states = build_states(test_path(test_demo(), "ust"));
	cr_expect_not(tw_linux_states_available(traceset));
	g_autoptr(GPtrArray) cpus = tw_states_find_keys(states, "cpus/*");
	cr_expect_eq(cpus->len, 0);
	cr_expect_eq(tw_states_built_until(states), TW_TIME_MAX);
}

/* Over all keys that match, leaving out the last interval of each, which has no end. */
static TwDuration time_spent(const TwStates *states, const char *glob, TwValue value, TwTime from)
{
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, glob);
	TwDuration total = 0;
	for (guint i = 0; i < keys->len; i++) {
		TwInterval interval = tw_states_at(states, keys->pdata[i], from);
		for (; interval.end != TW_TIME_MAX; interval = tw_states_at(states, keys->pdata[i], interval.end))
			total += tw_value_equal(&interval.value, &value) ? interval.end - interval.begin : 0;
	}
	return total;
}

Test(recorded, a_busy_kernel_gives_the_known_times)
{
	static const int64_t on_cpu[][2] = {
		{ 187, 35344400789 }, { 188, 14455537824 }, { 191, 9970590263 },
		{ 192, 8988570472 },  { 189, 5213785895 },
	};
	g_autoptr(TwStates) states = build_states(test_recorded("kernel-busy"));
	for (size_t i = 0; i < G_N_ELEMENTS(on_cpu); i++)
		cr_expect_eq(time_spent(states, "cpus/*/thread", tw_value_signed(on_cpu[i][0]), 0), on_cpu[i][1]);
	expect_interval(states, "threads/135/syscall", "epoll_wait", 1798187867421495265, 1798187907677015778);
	expect_interval(states, "threads/193/syscall", "fsync", 1798187880695821850,
	                1798187880695821850 + 83387434);
	expect_interval(states, "threads/186/status", "runnable", 1798187887992795214, 1798187888064931373);
	const TwInterval latency =
		tw_states_at(states, only_key(states, "threads/193/status"), 1798187896690727787);
	cr_expect_str_eq(latency.value.bytes.data, "runnable");
	cr_expect_eq(latency.end, 1798187896762248093);
	cr_expect_eq(value_at(states, "threads/193/cpu", latency.end).signed_int, 3);
	const TwInterval wait4 =
		tw_states_at(states, only_key(states, "threads/123/syscall"), 1798187890000000000);
	cr_expect_str_eq(wait4.value.bytes.data, "wait4");
	cr_expect_eq(wait4.end - wait4.begin, 40142694688);
	TwInterval renames[5];
	cr_assert_eq(tw_states_read(states, only_key(states, "threads/190/name"),
	                            (TwRange){ TW_TIME_MIN, TW_TIME_MAX }, renames, 5),
	             5);
	static const char *const stages[] = { "churn", "stage-load", "stage-sort", "stage-merge" };
	for (size_t i = 0; i < G_N_ELEMENTS(stages); i++)
		cr_expect_str_eq(renames[i + 1].value.bytes.data, stages[i]);
	const TwValue name = tw_states_last_known(states, only_key(states, "threads/190/name"), TW_TIME_MAX);
	cr_expect_str_eq(name.bytes.data, "stage-done");
	/* Nothing was lost, so once every CPU has switched, nothing should contradict what is known. */
	cr_expect_eq(time_spent(states, "*/status", tw_value_string("unknown"), 1798187868000000000), 0);
}

Test(recorded, losses_leave_states_unknown)
{
	g_autoptr(TwStates) states = build_states(test_recorded("lossy"));
	cr_expect_gt(time_spent(states, "cpus/0/status", tw_value_string("unknown"), 1798187985000000000), 0);
}

Test(recorded, perf_gives_threads_too)
{
	g_autoptr(TwStates) states = build_states(test_recorded("perf-ctf"));
	expect_interval(states, "threads/413/syscall", "futex", 1798188006543940075, 1798188006789705725);
	cr_expect_str_eq(value_at(states, "threads/413/status", 1798188006600000000).bytes.data, "blocked");
	cr_expect_str_eq(value_at(states, "threads/417/name", 1798188006600000000).bytes.data, "logrotate");
	const TwTime woken =
		tw_states_at(states, only_key(states, "threads/413/status"), 1798188006600000000).end;
	cr_expect_eq(value_at(states, "threads/413/waker", woken).signed_int, 417);
	cr_expect_eq(value_at(states, "threads/413/pid", woken).signed_int, 409);
	cr_expect_str_eq(value_at(states, "processes/409/name", woken).bytes.data, "shop");
	cr_expect_str_eq(value_at(states, "processes/2/kind", woken).bytes.data, "kernel");
}
