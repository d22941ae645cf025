/* Kernel event types, with the fields that lttng-modules 2.13 gives them. */
#include "tests/support/lttng.h"

#define TASK "text16 comm, s32 tid, s32 prio"
#define TIMER "x64 hrtimer"

static const struct {
	const char *name;
	const char *fields;
} kernel_events[] = {
	{ "sched_switch", "text16 prev_comm, s32 prev_tid, s32 prev_prio, s64 prev_state, text16 next_comm, "
	                  "s32 next_tid, s32 next_prio" },
	{ "sched_waking", TASK ", s32 target_cpu" },
	{ "sched_wakeup", TASK ", s32 target_cpu" },
	{ "sched_wakeup_new", TASK ", s32 target_cpu" },
	{ "sched_migrate_task", TASK ", s32 orig_cpu, s32 dest_cpu" },
	{ "sched_process_fork",
	  "text16 parent_comm, s32 parent_tid, s32 parent_pid, u32 parent_ns_inum, "
	  "text16 child_comm, s32 child_tid, s32 vtids[], s32 child_pid, u32 child_ns_inum" },
	{ "sched_process_exec", "string filename, s32 tid, s32 old_tid" },
	{ "sched_process_exit", TASK },
	{ "sched_process_free", TASK },
	{ "irq_handler_entry", "s32 irq, string name" },
	{ "irq_handler_exit", "s32 irq, s32 ret" },
	{ "irq_softirq_raise", "u32 vec" },
	{ "irq_softirq_entry", "u32 vec" },
	{ "irq_softirq_exit", "u32 vec" },
	{ "timer_hrtimer_start", TIMER ", x64 function, s64 expires, s64 softexpires, u32 mode" },
	{ "timer_hrtimer_expire_entry", TIMER ", s64 now, x64 function" },
	{ "timer_hrtimer_expire_exit", TIMER },
	{ "lttng_statedump_start", "" },
	{ "lttng_statedump_process_state", "s32 tid, s32 pid, s32 ppid, text16 name, s32 type, s32 mode, "
	                                   "s32 submode, s32 status, u32 cpu, x64 file_table_address" },
	{ "lttng_statedump_end", "" },
	{ "syscall_entry_read", "u32 fd, u64 count" },
	{ "syscall_exit_read", "s64 ret, u64 buf" },
	{ "syscall_entry_write", "u32 fd, u64 buf, u64 count" },
	{ "syscall_exit_write", "s64 ret" },
	{ "syscall_entry_openat", "s32 dfd, string filename, s32 flags, u16 mode" },
	{ "syscall_exit_openat", "s64 ret" },
	{ "syscall_entry_close", "u32 fd" },
	{ "syscall_exit_close", "s64 ret" },
	{ "syscall_entry_futex", "u64 uaddr, s32 op, u32 val, u64 utime, u64 uaddr2, u32 val3" },
	{ "syscall_exit_futex", "s64 ret, u64 uaddr, u64 uaddr2" },
	{ "syscall_entry_clone", "x64 flags, x64 newsp, x64 parent_tid, x64 child_tid" },
	{ "syscall_exit_clone", "s64 ret" },
};

void test_trace_declare_kernel(TestTrace *trace)
{
	for (size_t i = 0; i < G_N_ELEMENTS(kernel_events); i++)
		test_trace_declare(trace, kernel_events[i].name, kernel_events[i].fields);
}
