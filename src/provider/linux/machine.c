/* Keeping threads and CPUs consistent with each other, and their keys with them. */
#include "provider/linux/machine.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/value.h"

#define MAX_CPUS 16384

static const char *const status_names[STATUS_GONE] = {
	"unknown", "user", "syscall", "interrupted", "runnable", "blocked", "idle", "irq", "softirq",
};
static const char *const thread_key_names[THREAD_KEY_COUNT] = { "status", "name", "pid", "cpu", "syscall" };

Machine *machine_new(TwStates *states, const char *host)
{
	Machine *machine = g_new0(Machine, 1);
	machine->states = states;
	machine->folder = tw_states_add_host(states, host);
	machine->threads_folder = tw_states_add_key(states, machine->folder, "threads", TW_KEY_PLAIN);
	machine->threads = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	machine->cpus = g_ptr_array_new_with_free_func(g_free);
	for (size_t i = 0; i < G_N_ELEMENTS(status_names); i++) {
		const TwValue name = tw_value_string(status_names[i]);
		machine->statuses[i] = tw_states_atom(states, &name);
	}
	return machine;
}

void machine_free(Machine *machine)
{
	g_hash_table_unref(machine->threads);
	g_ptr_array_unref(machine->cpus);
	g_free(machine);
}

static void set(Machine *machine, TwKey *key, TwAtom value)
{
	tw_states_set(machine->states, key, machine->now, value);
}

static const TwKey *add_numbered(Machine *machine, const TwKey *folder, int32_t number)
{
	char name[16];
	snprintf(name, sizeof name, "%" PRId32, number);
	return tw_states_add_key(machine->states, folder, name, TW_KEY_PLAIN);
}

static Cpu *add_cpu(Machine *machine, uint32_t number)
{
	const TwKey *cpus = tw_states_add_key(machine->states, machine->folder, "cpus", TW_KEY_PLAIN);
	const TwKey *folder = add_numbered(machine, cpus, (int32_t)number);
	Cpu *cpu = g_new(Cpu, 1);
	*cpu = (Cpu){ .number = (int32_t)number, .tid = NO_ID, .status = STATUS_UNKNOWN };
	cpu->status_key = tw_states_add_key(machine->states, folder, "status", TW_KEY_SUMMARISED);
	cpu->thread_key = tw_states_add_key(machine->states, folder, "thread", TW_KEY_PLAIN);
	set(machine, cpu->status_key, machine->statuses[STATUS_UNKNOWN]);
	if (number >= machine->cpus->len)
		g_ptr_array_set_size(machine->cpus, (int)number + 1);
	machine->cpus->pdata[number] = cpu;
	return cpu;
}

Cpu *machine_cpu(Machine *machine, uint32_t number)
{
	if (G_LIKELY(number < machine->cpus->len && machine->cpus->pdata[number]))
		return machine->cpus->pdata[number];
	return number < MAX_CPUS ? add_cpu(machine, number) : NULL;
}

Thread *machine_find_thread(const Machine *machine, int32_t tid)
{
	return g_hash_table_lookup(machine->threads, GINT_TO_POINTER(tid));
}

Thread *machine_thread(Machine *machine, int32_t tid)
{
	if (tid <= IDLE_TID)
		return NULL;
	Thread *thread = machine_find_thread(machine, tid);
	if (G_LIKELY(thread))
		return thread;
	thread = g_new(Thread, 1);
	*thread = (Thread){ .tid = tid, .pid = NO_ID, .cpu = NO_ID, .status = STATUS_UNKNOWN };
	const TwKey *folder = add_numbered(machine, machine->threads_folder, tid);
	thread->keys[THREAD_STATUS] =
		tw_states_add_key(machine->states, folder, thread_key_names[THREAD_STATUS], TW_KEY_SUMMARISED);
	set(machine, thread->keys[THREAD_STATUS], machine->statuses[STATUS_UNKNOWN]);
	g_hash_table_insert(machine->threads, GINT_TO_POINTER(tid), thread);
	return thread;
}

static void set_thread_key(Machine *machine, Thread *thread, ThreadKey which, TwAtom value)
{
	if (G_UNLIKELY(!thread->keys[which])) {
		if (value.kind == TW_VALUE_NONE)
			return;
		const TwKey *folder = thread->keys[THREAD_STATUS]->parent;
		thread->keys[which] =
			tw_states_add_key(machine->states, folder, thread_key_names[which], TW_KEY_PLAIN);
	}
	set(machine, thread->keys[which], value);
}

void thread_set_status(Machine *machine, Thread *thread, Status status)
{
	if (thread->status == status)
		return;
	thread->status = status;
	set(machine, thread->keys[THREAD_STATUS], machine->statuses[status]);
}

void thread_set_name(Machine *machine, Thread *thread, TwValue name)
{
	if (name.kind != TW_VALUE_STRING || name.bytes.length == 0)
		return;
	if (name.bytes.length == thread->name.length &&
	    memcmp(name.bytes.data, thread->name.data, name.bytes.length) == 0)
		return;
	const TwAtom atom = tw_states_atom(machine->states, &name);
	thread->name = tw_states_atom_value(machine->states, atom).bytes;
	set_thread_key(machine, thread, THREAD_NAME, atom);
}

void thread_set_pid(Machine *machine, Thread *thread, int32_t pid)
{
	if (pid == NO_ID || thread->pid == pid)
		return;
	thread->pid = pid;
	set_thread_key(machine, thread, THREAD_PID, tw_atom_signed(pid));
}

void thread_set_cpu(Machine *machine, Thread *thread, int32_t cpu)
{
	if (cpu == NO_ID || thread->cpu == cpu)
		return;
	thread->cpu = cpu;
	set_thread_key(machine, thread, THREAD_CPU, tw_atom_signed(cpu));
}

void thread_set_syscall(Machine *machine, Thread *thread, TwAtom syscall)
{
	if (tw_atom_equal(thread->syscall, syscall))
		return;
	thread->syscall = syscall;
	set_thread_key(machine, thread, THREAD_SYSCALL, syscall);
}

void thread_set_process_kind(Machine *machine, const Thread *thread, const char *kind)
{
	const TwKey *processes = tw_states_add_key(machine->states, machine->folder, "processes", TW_KEY_PLAIN);
	const TwKey *folder = add_numbered(machine, processes, thread->pid != NO_ID ? thread->pid : thread->tid);
	const TwValue value = kind ? tw_value_string(kind) : (TwValue){ .kind = TW_VALUE_NONE };
	set(machine, tw_states_add_key(machine->states, folder, "kind", TW_KEY_PLAIN),
	    tw_states_atom(machine->states, &value));
}

void thread_end(Machine *machine, Thread *thread)
{
	if (thread->running_on)
		cpu_lose_track(machine, thread->running_on);
	thread_set_status(machine, thread, STATUS_GONE);
	thread_set_syscall(machine, thread, TW_NO_ATOM);
	set_thread_key(machine, thread, THREAD_CPU, TW_NO_ATOM);
	thread->cpu = NO_ID;
	thread->is_exiting = false;
}

void thread_forget(Machine *machine, Thread *thread)
{
	thread_end(machine, thread);
	if (thread->is_kernel || (thread->is_instrumented && thread->pid == thread->tid))
		thread_set_process_kind(machine, thread, NULL);
	set_thread_key(machine, thread, THREAD_NAME, TW_NO_ATOM);
	set_thread_key(machine, thread, THREAD_PID, TW_NO_ATOM);
	g_hash_table_remove(machine->threads, GINT_TO_POINTER(thread->tid));
}

void cpu_vacate(Cpu *cpu)
{
	if (cpu->thread)
		cpu->thread->running_on = NULL;
	cpu->thread = NULL;
	cpu->tid = NO_ID;
	cpu->irqs = 0;
	cpu->in_softirq = false;
	cpu->in_timer = false;
	cpu->unclaimed_syscall = TW_NO_ATOM;
}

void cpu_lose_track(Machine *machine, Cpu *cpu)
{
	if (cpu->thread) {
		thread_set_status(machine, cpu->thread, STATUS_UNKNOWN);
		thread_set_syscall(machine, cpu->thread, TW_NO_ATOM);
	}
	cpu_vacate(cpu);
	set(machine, cpu->thread_key, TW_NO_ATOM);
	cpu_update(machine, cpu);
}

void cpu_run(Machine *machine, Cpu *cpu, int32_t tid)
{
	if (cpu->tid != NO_ID)
		cpu_lose_track(machine, cpu);
	Thread *thread = machine_thread(machine, tid);
	if (thread) {
		if (thread->running_on)
			cpu_lose_track(machine, thread->running_on);
		thread->running_on = cpu;
		thread_set_cpu(machine, thread, cpu->number);
	}
	cpu->thread = thread;
	cpu->tid = tid;
	set(machine, cpu->thread_key, tid == NO_ID ? TW_NO_ATOM : tw_atom_signed(tid));
	cpu_update(machine, cpu);
}

static Status status_of(const Cpu *cpu)
{
	if (cpu->irqs > 0)
		return STATUS_IRQ;
	if (cpu->in_softirq)
		return STATUS_SOFTIRQ;
	/* Outside a softirq, a timer expires in an interrupt, even if that is not traced. */
	if (cpu->in_timer)
		return STATUS_IRQ;
	if (!cpu->thread)
		return cpu->tid == IDLE_TID ? STATUS_IDLE : STATUS_UNKNOWN;
	/* A kernel thread has no user mode to be in. */
	return cpu->thread->syscall.kind != TW_VALUE_NONE || cpu->thread->is_kernel ? STATUS_SYSCALL
	                                                                            : STATUS_USER;
}

void cpu_update(Machine *machine, Cpu *cpu)
{
	const Status status = status_of(cpu);
	if (cpu->thread) {
		const bool is_interrupted = status == STATUS_IRQ || status == STATUS_SOFTIRQ;
		thread_set_status(machine, cpu->thread, is_interrupted ? STATUS_INTERRUPTED : status);
	}
	if (cpu->status != status) {
		cpu->status = status;
		set(machine, cpu->status_key, machine->statuses[status]);
	}
}
