#include "provider/linux/loss.h"

#include "provider/linux/interrupt.h"
#include "provider/linux/thread.h"

static void set_blind(Machine *machine, bool is_blind)
{
	machine->is_blind = is_blind;
	for (guint i = 0; i < machine->interrupts->len; i++)
		interrupt_update(machine, machine->interrupts->pdata[i]);
}

/* A thread leaves the list here, so that a run of losses does not go through all threads each time. */
static void lose_waiting_threads(Machine *machine)
{
	for (guint i = machine->vouched->len; i-- > 0;) {
		Thread *thread = machine->vouched->pdata[i];
		if (thread->running_on)
			continue;
		if (thread->status != STATUS_GONE)
			thread_lose_track(machine, thread);
		thread->is_vouched = false;
		g_ptr_array_remove_index_fast(machine->vouched, i);
	}
}

static void lose_cpu(Machine *machine, Cpu *cpu, TwTime until)
{
	cpu->blind_until = MAX(cpu->blind_until, until);
	cpu->announced_tid = NO_ID;
	cpu_lose_track(machine, cpu);
	for (int32_t number = 0; number < MAX_SOFTIRQS; number++)
		cpu_set_softirq_raised(machine, cpu, number, false);
}

void machine_lose_events(Machine *machine, Cpu *cpu, TwTime until)
{
	machine->has_lost_events = true;
	set_blind(machine, true);
	for (guint i = 0; i < machine->cpus->len; i++) {
		Cpu *each = machine->cpus->pdata[i];
		if (each && (each == cpu || !cpu))
			lose_cpu(machine, each, until);
		/* One CPU can set another's frequency. */
		if (each && each->frequency_key)
			machine_set(machine, each->frequency_key, TW_NO_ATOM);
	}
	lose_waiting_threads(machine);
}

void machine_end_losses(Machine *machine)
{
	for (guint i = 0; i < machine->cpus->len; i++) {
		Cpu *cpu = machine->cpus->pdata[i];
		if (cpu)
			cpu->blind_until = TW_TIME_MIN;
	}
}

void machine_regain_sight(Machine *machine, Cpu *heard_from)
{
	heard_from->blind_until = TW_TIME_MIN;
	for (guint i = 0; i < machine->cpus->len; i++) {
		const Cpu *cpu = machine->cpus->pdata[i];
		if (cpu && cpu->blind_until > machine->now)
			return;
	}
	set_blind(machine, false);
}
