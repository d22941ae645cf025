/* The effects of events. Where an event contradicts what was known, the event wins. */
#include <inttypes.h>
#include <stdio.h>

#include "base/value.h"
#include "provider/linux/rules.h"

#define MAX_NAME_LENGTH 15

/* The values of `status` in a state dump. */
enum {
	DUMP_NEW = 1, /* Also what LTTng reports for any thread that can run. */
	DUMP_RUNNABLE = 2,
	DUMP_ZOMBIE = 4,
	DUMP_WAITING = 5,
	DUMP_DEAD = 7,
};

static TwValue read_field(const Rule *rule, const TwEvent *event, FieldPart part)
{
	TwAccessor *accessor = rule->fields[part];
	return accessor ? tw_accessor_read(accessor, event) : (TwValue){ .kind = TW_VALUE_NONE };
}

/* NO_ID unless the field is a number that an id can be. */
static int32_t read_id(const Rule *rule, const TwEvent *event, FieldPart part)
{
	const TwValue value = read_field(rule, event, part);
	return tw_value_is_integer(&value) && value.unsigned_int <= INT32_MAX ? (int32_t)value.unsigned_int
	                                                                      : NO_ID;
}

/* The thread that the event is about, with its name brought up to date. NULL for an idle thread. */
static Thread *read_thread(const Rule *rule, const TwEvent *event)
{
	Thread *thread = machine_thread(rule->machine, read_id(rule, event, FIELD_TID));
	if (thread)
		thread_set_name(rule->machine, thread, read_field(rule, event, FIELD_NAME));
	return thread;
}

static void confirm_running(Machine *machine, Cpu *cpu, int32_t tid)
{
	if (G_LIKELY(tid == cpu->tid) || tid == NO_ID)
		return;
	const TwAtom syscall = cpu->unclaimed_syscall;
	cpu_run(machine, cpu, tid);
	if (cpu->thread && syscall.kind != TW_VALUE_NONE)
		thread_set_syscall(machine, cpu->thread, syscall);
	cpu->unclaimed_syscall = TW_NO_ATOM;
	cpu_update(machine, cpu);
}

static void learn_owner_pid(const Rule *rule, const Cpu *cpu, const TwEvent *event)
{
	if (rule->fields[FIELD_OWNER_PID] && cpu->thread && cpu->thread->pid == NO_ID)
		thread_set_pid(rule->machine, cpu->thread, read_id(rule, event, FIELD_OWNER_PID));
}

static void confirm_owner(const Rule *rule, Cpu *cpu, const TwEvent *event)
{
	confirm_running(rule->machine, cpu, read_id(rule, event, FIELD_OWNER_TID));
	learn_owner_pid(rule, cpu, event);
}

static void switch_out(const Rule *rule, Thread *thread, const TwEvent *event)
{
	const TwValue state = read_field(rule, event, FIELD_STATE);
	const Status status = tw_value_is_integer(&state)
	                          ? prev_state_status(rule->prev_states, state.unsigned_int, thread->is_exiting)
	                          : STATUS_UNKNOWN;
	thread_set_name(rule->machine, thread, read_field(rule, event, FIELD_OTHER_NAME));
	if (status == STATUS_GONE)
		thread_end(rule->machine, thread);
	else
		thread_set_status(rule->machine, thread, status);
}

void on_switch(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	confirm_running(rule->machine, cpu, read_id(rule, event, FIELD_OTHER_TID));
	learn_owner_pid(rule, cpu, event);
	Thread *previous = cpu->thread;
	cpu_vacate(cpu);
	if (previous)
		switch_out(rule, previous, event);
	cpu_run(rule->machine, cpu, read_id(rule, event, FIELD_TID));
	if (cpu->thread)
		thread_set_name(rule->machine, cpu->thread, read_field(rule, event, FIELD_NAME));
}

void on_wakeup(Rule *rule, G_GNUC_UNUSED Cpu *cpu, const TwEvent *event)
{
	Thread *thread = read_thread(rule, event);
	if (!thread || thread->running_on)
		return;
	thread_set_status(rule->machine, thread, STATUS_RUNNABLE);
	thread_set_cpu(rule->machine, thread, read_id(rule, event, FIELD_CPU));
}

void on_migrate(Rule *rule, G_GNUC_UNUSED Cpu *cpu, const TwEvent *event)
{
	Thread *thread = read_thread(rule, event);
	if (thread && !thread->running_on)
		thread_set_cpu(rule->machine, thread, read_id(rule, event, FIELD_CPU));
}

static void set_kernel(Machine *machine, Thread *thread, bool is_kernel)
{
	if (thread->is_kernel == is_kernel)
		return;
	thread->is_kernel = is_kernel;
	thread_set_process_kind(machine, thread, is_kernel ? KIND_KERNEL : NULL);
	if (thread->running_on)
		cpu_update(machine, thread->running_on);
}

void on_fork(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	Machine *machine = rule->machine;
	confirm_running(machine, cpu, read_id(rule, event, FIELD_OTHER_TID));
	Thread *namesake = machine_find_thread(machine, read_id(rule, event, FIELD_TID));
	if (namesake)
		thread_forget(machine, namesake);
	Thread *child = read_thread(rule, event);
	if (!child)
		return;
	thread_set_pid(machine, child, read_id(rule, event, FIELD_PID));
	thread_set_status(machine, child, STATUS_RUNNABLE);
	if (cpu->thread) {
		/* The child's first act is to return from the call that made it. */
		thread_set_syscall(machine, child, cpu->thread->syscall);
		set_kernel(machine, child, cpu->thread->is_kernel);
	}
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
	confirm_running(machine, cpu, tid);
	Thread *thread = cpu->thread;
	if (!thread)
		return;
	thread->is_exiting = false;
	thread_set_name(machine, thread, name_from_path(read_field(rule, event, FIELD_NAME)));
	thread_set_pid(machine, thread, tid);
	set_kernel(machine, thread, false);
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
	confirm_running(rule->machine, cpu, thread->tid);
	thread->is_exiting = true;
}

void on_thread_free(Rule *rule, G_GNUC_UNUSED Cpu *cpu, const TwEvent *event)
{
	/* This comes late. If the id is on a CPU, it is a new thread's by now. */
	Thread *thread = machine_find_thread(rule->machine, read_id(rule, event, FIELD_TID));
	if (thread && !thread->running_on)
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
	if (thread->name.length == 0)
		thread_set_name(machine, thread, read_field(rule, event, FIELD_NAME));
	if (thread->pid == NO_ID)
		thread_set_pid(machine, thread, read_id(rule, event, FIELD_PID));
	if (thread->status == STATUS_UNKNOWN)
		thread_set_status(machine, thread, dumped_status(read_id(rule, event, FIELD_STATE)));
	if (thread->status == STATUS_GONE)
		return;
	if (thread->cpu == NO_ID)
		thread_set_cpu(machine, thread, read_id(rule, event, FIELD_CPU));
	if (read_id(rule, event, FIELD_IS_KERNEL) == 1 && !thread->is_exiting)
		set_kernel(machine, thread, true);
}

static void set_syscall(const Rule *rule, Cpu *cpu, const TwEvent *event, TwAtom syscall)
{
	if (rule->fields[FIELD_OWNER_TID])
		confirm_owner(rule, cpu, event);
	if (cpu->thread)
		thread_set_syscall(rule->machine, cpu->thread, syscall);
	else if (cpu->tid == NO_ID)
		cpu->unclaimed_syscall = syscall;
	cpu_update(rule->machine, cpu);
}

/* Where only the number is recorded, that stands in for the name. */
static TwAtom numbered_syscall(const Rule *rule, const TwEvent *event)
{
	char text[16];
	snprintf(text, sizeof text, "%" PRId32, read_id(rule, event, FIELD_SYSCALL_NUMBER));
	const TwValue name = tw_value_string(text);
	return tw_states_atom(rule->machine->states, &name);
}

void on_syscall_entry(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	const bool is_named = rule->syscall.kind != TW_VALUE_NONE;
	set_syscall(rule, cpu, event, is_named ? rule->syscall : numbered_syscall(rule, event));
}

void on_syscall_exit(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	set_syscall(rule, cpu, event, TW_NO_ATOM);
}

/* A `vtid` differs from the kernel's id in a container, so it only serves as a check. */
void on_user_space_event(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	Thread *thread = cpu->thread;
	if (!thread || thread->is_instrumented || thread->status != STATUS_USER)
		return;
	if (rule->fields[FIELD_TID] && read_id(rule, event, FIELD_TID) != thread->tid)
		return;
	thread->is_instrumented = true;
	thread_set_process_kind(rule->machine, thread, KIND_INSTRUMENTED);
}

void on_irq_entry(Rule *rule, Cpu *cpu, G_GNUC_UNUSED const TwEvent *event)
{
	cpu->irqs++;
	cpu_update(rule->machine, cpu);
}

void on_irq_exit(Rule *rule, Cpu *cpu, G_GNUC_UNUSED const TwEvent *event)
{
	cpu->irqs -= cpu->irqs > 0;
	cpu_update(rule->machine, cpu);
}

/* A softirq never starts inside an interrupt handler, so any that seems open has missed its exit. */
void on_softirq_entry(Rule *rule, Cpu *cpu, G_GNUC_UNUSED const TwEvent *event)
{
	cpu->irqs = 0;
	cpu->in_softirq = true;
	cpu_update(rule->machine, cpu);
}

void on_softirq_exit(Rule *rule, Cpu *cpu, G_GNUC_UNUSED const TwEvent *event)
{
	cpu->in_softirq = false;
	cpu_update(rule->machine, cpu);
}

void on_timer_entry(Rule *rule, Cpu *cpu, G_GNUC_UNUSED const TwEvent *event)
{
	cpu->in_timer = true;
	cpu_update(rule->machine, cpu);
}

void on_timer_exit(Rule *rule, Cpu *cpu, G_GNUC_UNUSED const TwEvent *event)
{
	cpu->in_timer = false;
	cpu_update(rule->machine, cpu);
}
