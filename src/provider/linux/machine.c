/* A machine and its CPUs: keeping them consistent with their threads, and their keys with them. */
#include "provider/linux/machine.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/value.h"
#include "provider/linux/interrupt.h"
#include "provider/linux/thread.h"

#define MAX_CPUS 16384

static const char *const status_names[STATUS_GONE] = {
	"unknown", "user", "syscall", "interrupted", "runnable", "blocked",
	"idle",    "irq",  "softirq", "active",      "raised",   "running",
};
static const char *const wait_names[WAIT_REASON_COUNT] = {
	NULL, "preempted", "woken", "new", "sleeping", "uninterruptible", "stopped", "parked", "idle",
};

TwAtom machine_word(Machine *machine, const char *word)
{
	if (!word)
		return TW_NO_ATOM;
	const TwValue value = tw_value_string(word);
	return tw_states_atom(machine->states, &value);
}

Machine *machine_new(TwStates *states, const char *host)
{
	Machine *machine = g_new0(Machine, 1);
	machine->states = states;
	machine->folder = tw_states_add_host(states, host);
	machine->thread_pages = g_ptr_array_new();
	machine->odd_threads = g_hash_table_new(NULL, NULL);
	machine->vouched = g_ptr_array_new();
	machine->early_wakers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	machine->cpus = g_ptr_array_new_with_free_func(g_free);
	machine->interrupts = g_ptr_array_new_with_free_func(g_free);
	machine->irqs = g_hash_table_new(NULL, NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(status_names); i++)
		machine->statuses[i] = machine_word(machine, status_names[i]);
	for (size_t i = 0; i < G_N_ELEMENTS(wait_names); i++)
		machine->waits[i] = machine_word(machine, wait_names[i]);
	machine->timer_as_waker = machine_word(machine, "timer");
	return machine;
}

void machine_free(Machine *machine)
{
	g_ptr_array_unref(machine->thread_pages);
	g_hash_table_unref(machine->odd_threads);
	tw_arena_clear(&machine->page_memory);
	tw_arena_clear(&machine->thread_memory);
	g_ptr_array_unref(machine->vouched);
	g_hash_table_unref(machine->early_wakers);
	g_ptr_array_unref(machine->cpus);
	g_ptr_array_unref(machine->interrupts);
	g_hash_table_unref(machine->irqs);
	g_free(machine);
}

const TwKey *machine_numbered_folder(Machine *machine, const char *things, int32_t number)
{
	char name[16];
	snprintf(name, sizeof name, "%" PRId32, number);
	const TwKey *folder = tw_states_add_key(machine->states, machine->folder, things, TW_KEY_PLAIN);
	return tw_states_add_key(machine->states, folder, name, TW_KEY_PLAIN);
}

Cpu *machine_add_cpu(Machine *machine, uint32_t number)
{
	if (number >= MAX_CPUS)
		return NULL;
	const TwKey *folder = machine_numbered_folder(machine, "cpus", (int32_t)number);
	Cpu *cpu = g_new(Cpu, 1);
	*cpu =
		(Cpu){ .number = (int32_t)number, .tid = NO_ID, .announced_tid = NO_ID, .blind_until = TW_TIME_MIN };
	cpu->status_key = tw_states_add_key(machine->states, folder, "status", TW_KEY_SUMMARISED);
	cpu->thread_key = tw_states_add_key(machine->states, folder, "thread", TW_KEY_PLAIN);
	machine_set(machine, cpu->status_key, machine->statuses[STATUS_UNKNOWN]);
	if (number >= machine->cpus->len)
		g_ptr_array_set_size(machine->cpus, (int)number + 1);
	machine->cpus->pdata[number] = cpu;
	return cpu;
}

void cpu_vacate(Machine *machine, Cpu *cpu)
{
	if (cpu->thread)
		cpu->thread->running_on = NULL;
	cpu->thread = NULL;
	cpu->tid = NO_ID;
	if (G_UNLIKELY(cpu->irq_count > 0 || cpu->softirq)) {
		cpu_leave_irqs(machine, cpu);
		cpu_leave_softirq(machine, cpu);
	}
	cpu->in_timer = false;
	cpu->unclaimed_syscall = TW_NO_ATOM;
}

void cpu_lose_track(Machine *machine, Cpu *cpu)
{
	if (cpu->thread)
		thread_lose_track(machine, cpu->thread);
	cpu_vacate(machine, cpu);
	machine_set(machine, cpu->thread_key, TW_NO_ATOM);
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
		thread_end_wait(machine, thread);
		thread_set_cpu(machine, thread, cpu->number);
	}
	cpu->thread = thread;
	cpu->tid = tid;
	machine_set(machine, cpu->thread_key, tid == NO_ID ? TW_NO_ATOM : tw_atom_signed(tid));
	cpu_update(machine, cpu);
}

void cpu_confirm(Machine *machine, Cpu *cpu, int32_t tid)
{
	if (G_LIKELY(tid == cpu->tid) || tid == NO_ID)
		return;
	const TwAtom syscall = cpu->unclaimed_syscall;
	cpu_run(machine, cpu, tid);
	if (cpu->thread && syscall.kind != TW_VALUE_NONE) {
		thread_set_syscall(machine, cpu->thread, syscall);
		cpu->thread->is_mode_lost = false;
	}
	cpu->unclaimed_syscall = TW_NO_ATOM;
	cpu_update(machine, cpu);
}

static Status status_of(const Machine *machine, const Cpu *cpu)
{
	if (cpu->irq_count > 0)
		return STATUS_IRQ;
	if (cpu->softirq)
		return STATUS_SOFTIRQ;
	/* Outside a softirq, a timer expires in an interrupt, even if that is not traced. */
	if (cpu->in_timer)
		return STATUS_IRQ;
	const Thread *thread = cpu->thread;
	if (!thread)
		return cpu->tid == IDLE_TID ? STATUS_IDLE : STATUS_UNKNOWN;
	/* A kernel thread has no user mode to be in. */
	if (thread->syscall.kind != TW_VALUE_NONE || thread->is_kernel)
		return STATUS_SYSCALL;
	if (thread->is_mode_lost)
		return machine->is_midway ? STATUS_RUNNING : STATUS_UNKNOWN;
	return STATUS_USER;
}

void cpu_update(Machine *machine, Cpu *cpu)
{
	const Status status = status_of(machine, cpu);
	if (cpu->thread) {
		const bool is_interrupted = status == STATUS_IRQ || status == STATUS_SOFTIRQ;
		thread_set_status(machine, cpu->thread, is_interrupted ? STATUS_INTERRUPTED : status);
	}
	if (cpu->status != status) {
		cpu->status = status;
		machine_set(machine, cpu->status_key, machine->statuses[status]);
	}
}

void cpu_set_frequency(Machine *machine, Cpu *cpu, int64_t hertz)
{
	if (!cpu->frequency_key)
		cpu->frequency_key =
			tw_states_add_key(machine->states, cpu->status_key->parent, "frequency", TW_KEY_SUMMARISED);
	machine_set(machine, cpu->frequency_key, tw_atom_signed(hertz));
}
