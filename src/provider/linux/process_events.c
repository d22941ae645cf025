/* The effects of births, deaths, new names and state dumps. */
#include "provider/linux/effect.h"

/* The parent of all kernel threads. */
#define KTHREADD_TID 2
#define KTHREADD_NAME "kthreadd"

/* The values of `status` in a state dump. */
enum {
	DUMP_NEW = 1, /* Also what LTTng reports for any thread that can run. */
	DUMP_RUNNABLE = 2,
	DUMP_ZOMBIE = 4,
	DUMP_WAITING = 5,
	DUMP_DEAD = 7,
};

void on_fork(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	Machine *machine = rule->machine;
	cpu_confirm(machine, cpu, read_id(rule, event, FIELD_OTHER_TID));
	confirm_owner(rule, cpu, event);
	Thread *namesake = machine_find_thread(machine, read_id(rule, event, FIELD_TID));
	if (namesake)
		thread_forget(machine, namesake);
	Thread *child = read_thread(rule, event);
	if (!child)
		return;
	child->has_reused_id = namesake != NULL;
	thread_set_pid(machine, child,
	               child->tid == cpu->announced_tid ? cpu->announced_pid : read_id(rule, event, FIELD_PID));
	cpu->announced_tid = NO_ID;
	Thread *parent = cpu->thread;
	if (parent) {
		thread_set_pid(machine, parent, read_id(rule, event, FIELD_PARENT_PID));
		thread_set_parent(machine, child, parent->pid);
		/* The child's first act is to return from the call that made it. */
		thread_set_syscall(machine, child, parent->syscall);
		child->is_mode_lost = parent->is_mode_lost;
		thread_set_kernel(machine, child, parent->is_kernel);
	}
	thread_wait(machine, child, STATUS_RUNNABLE, WAIT_NEW);
	thread_set_waker(machine, child, parent ? tw_atom_signed(parent->tid) : TW_NO_ATOM);
}

/* The name that the kernel gives a thread that runs the file at `path`. */
static TwValue name_from_path(TwValue path)
{
	if (path.kind != TW_VALUE_STRING || path.bytes.length == 0)
		return path;
	const char *slash = memrchr(path.bytes.data, '/', path.bytes.length);
	const size_t folder = slash ? (size_t)(slash + 1 - path.bytes.data) : 0;
	path.bytes = (TwBytes){ path.bytes.data + folder, MIN(path.bytes.length - folder, MAX_NAME_LENGTH) };
	return path;
}

void on_exec(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	Machine *machine = rule->machine;
	const int32_t tid = read_id(rule, event, FIELD_TID);
	/* A thread that is not its process's first takes over that one's id. */
	Thread *before = machine_find_thread(machine, read_id(rule, event, FIELD_OTHER_TID));
	if (before && before->tid != tid) {
		const TwAtom syscall = before->syscall;
		thread_forget(machine, before);
		cpu->unclaimed_syscall = syscall;
	}
	cpu_confirm(machine, cpu, tid);
	Thread *thread = cpu->thread;
	if (!thread)
		return;
	thread->is_exiting = false;
	thread_set_name(machine, thread, name_from_path(read_field(rule, event, FIELD_NAME)));
	thread_set_pid(machine, thread, tid);
	thread_set_kernel(machine, thread, false);
}

void on_rename(Rule *rule, G_GNUC_UNUSED Cpu *cpu, const TwEvent *event)
{
	read_thread(rule, event);
}

void on_thread_exit(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	Thread *thread = read_thread(rule, event);
	if (!thread)
		return;
	cpu_confirm(rule->machine, cpu, thread->tid);
	thread->is_exiting = true;
}

void on_thread_free(Rule *rule, G_GNUC_UNUSED Cpu *cpu, const TwEvent *event)
{
	/* This comes late. If the id is on a CPU or was forked again, it is a new thread's by now. */
	Thread *thread = machine_find_thread(rule->machine, read_id(rule, event, FIELD_TID));
	if (!thread || thread->running_on)
		return;
	if (thread->has_reused_id && !thread->is_exiting && thread->status != STATUS_GONE)
		thread->has_reused_id = false;
	else
		thread_forget(rule->machine, thread);
}

static Status dumped_status(int32_t status)
{
	switch (status) {
	case DUMP_NEW:
	case DUMP_RUNNABLE:
		return STATUS_RUNNABLE;
	case DUMP_WAITING:
		return STATUS_BLOCKED;
	case DUMP_ZOMBIE:
	case DUMP_DEAD:
		return STATUS_GONE;
	default:
		return STATUS_UNKNOWN;
	}
}

/* The dump is taken while the machine runs on, so whatever other events have said is newer. */
void on_state_dump(Rule *rule, G_GNUC_UNUSED Cpu *cpu, const TwEvent *event)
{
	Machine *machine = rule->machine;
	Thread *thread = machine_thread(machine, read_id(rule, event, FIELD_TID));
	if (!thread)
		return;
	if (thread->name_length == 0)
		thread_set_name(machine, thread, read_field(rule, event, FIELD_NAME));
	if (thread->pid == NO_ID)
		thread_set_pid(machine, thread, read_id(rule, event, FIELD_PID));
	thread_set_parent(machine, thread, read_id(rule, event, FIELD_PARENT_PID));
	if (thread->status == STATUS_UNKNOWN && !thread->running_on) {
		const Status status = dumped_status(read_id(rule, event, FIELD_STATE));
		if (status == STATUS_GONE)
			thread_end(machine, thread);
		else
			thread_wait(machine, thread, status, WAIT_UNTOLD);
	}
	if (thread->status == STATUS_GONE)
		return;
	if (thread->cpu == NO_ID && !machine->is_blind)
		thread_set_cpu(machine, thread, read_id(rule, event, FIELD_CPU));
	if (read_id(rule, event, FIELD_IS_KERNEL) == 1 && !thread->is_exiting)
		thread_set_kernel(machine, thread, true);
}

static bool is_kthreadd(const Thread *thread)
{
	return thread && thread->tid == KTHREADD_TID &&
	       tw_bytes_equal((TwBytes){ thread->name, thread->name_length }, tw_bytes_of(KTHREADD_NAME));
}

/* perf writes one for each fork, and one without a time for each thread that was there before. */
void on_perf_fork(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	Machine *machine = rule->machine;
	const int32_t tid = read_id(rule, event, FIELD_TID);
	if (machine->records_forks && read_field(rule, event, FIELD_TIME).unsigned_int != 0) {
		cpu->announced_tid = tid;
		cpu->announced_pid = read_id(rule, event, FIELD_PID);
		return;
	}
	Thread *thread = machine_thread(machine, tid);
	if (!thread)
		return;
	const int32_t parent_pid = read_id(rule, event, FIELD_PARENT_PID);
	thread_set_pid(machine, thread, read_id(rule, event, FIELD_PID));
	thread_set_parent(machine, thread, parent_pid);
	if (is_kthreadd(machine_find_thread(machine, parent_pid)))
		thread_set_kernel(machine, thread, true);
}

void on_perf_comm(Rule *rule, G_GNUC_UNUSED Cpu *cpu, const TwEvent *event)
{
	Thread *thread = read_thread(rule, event);
	if (!thread)
		return;
	thread_set_pid(rule->machine, thread, read_id(rule, event, FIELD_PID));
	if (is_kthreadd(thread))
		thread_set_kernel(rule->machine, thread, true);
}
