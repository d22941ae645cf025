/* The effects of switches, wake-ups and migrations. */
#include "provider/linux/effect.h"

static void switch_out(const Rule *rule, Thread *thread, const TwEvent *event)
{
	Machine *machine = rule->machine;
	thread_set_name(machine, thread, read_field(rule, event, FIELD_OTHER_NAME));
	if (rule->fields[FIELD_OWNER_PID] && thread->pid == NO_ID)
		thread_set_pid(machine, thread, read_id(rule, event, FIELD_OWNER_PID));
	const TwValue state = read_field(rule, event, FIELD_STATE);
	if (!tw_value_is_integer(&state)) {
		thread_set_status(machine, thread, STATUS_UNKNOWN);
		return;
	}
	const Status status = prev_state_status(rule->prev_states, state.unsigned_int, thread->is_exiting);
	if (status == STATUS_GONE) {
		thread_end(machine, thread);
	} else if (status == STATUS_RUNNABLE) {
		thread_wait(machine, thread, status, WAIT_PREEMPTED);
	} else {
		thread_wait(machine, thread, status, prev_state_reason(rule->prev_states, state.unsigned_int));
	}
}

void on_switch(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	cpu_confirm(rule->machine, cpu, read_id(rule, event, FIELD_OTHER_TID));
	Thread *previous = cpu->thread;
	cpu_vacate(rule->machine, cpu);
	if (previous)
		switch_out(rule, previous, event);
	cpu_run(rule->machine, cpu, read_id(rule, event, FIELD_TID));
	if (cpu->thread)
		thread_set_name(rule->machine, cpu->thread, read_field(rule, event, FIELD_NAME));
}

/* The innermost of what runs on the CPU. A thread under an interrupt is only a bystander. */
static TwAtom waker_on(const Rule *rule, const Cpu *cpu, const TwEvent *event)
{
	if (cpu->in_timer && cpu->irq_count <= cpu->irqs_around_timer)
		return rule->machine->timer_as_waker;
	if (cpu->irq_count > 0)
		return cpu->irqs[cpu->irq_count - 1]->as_waker;
	const int32_t flags = MAX(read_id(rule, event, FIELD_FLAGS), 0);
	if (flags & FLAG_IN_IRQ)
		return rule->machine->statuses[STATUS_IRQ];
	if (cpu->softirq)
		return cpu->softirq->as_waker;
	if (flags & FLAG_IN_SOFTIRQ)
		return rule->machine->statuses[STATUS_SOFTIRQ];
	return cpu->thread ? tw_atom_signed(cpu->tid) : TW_NO_ATOM;
}

static TwAtom take_early_waker(Machine *machine, Thread *thread)
{
	if (G_LIKELY(!thread->has_early_waker))
		return TW_NO_ATOM;
	const TwAtom waker = *(const TwAtom *)g_hash_table_lookup(machine->early_wakers, thread);
	g_hash_table_remove(machine->early_wakers, thread);
	thread->has_early_waker = false;
	return waker;
}

static void wake(Machine *machine, Thread *thread, TwAtom waker, WaitReason reason)
{
	/* While the machine is blind, a thread that was just woken is unknown, but keeps its waker. */
	if (thread->status == STATUS_RUNNABLE ||
	    (thread->has_waker && waker.kind == TW_VALUE_NONE && machine->is_blind))
		return;
	/* It may be runnable already, or be running on a CPU that has not switched yet. */
	if (G_UNLIKELY(machine->is_midway) && thread->status == STATUS_UNKNOWN)
		return;
	thread_wait(machine, thread, STATUS_RUNNABLE, reason);
	if (waker.kind != TW_VALUE_NONE)
		thread_set_waker(machine, thread, waker);
}

void on_waking(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	confirm_owner(rule, cpu, event);
	Thread *thread = read_thread(rule, event);
	if (!thread)
		return;
	const TwAtom waker = waker_on(rule, cpu, event);
	if (!thread->running_on) {
		wake(rule->machine, thread, waker, WAIT_WOKEN);
		return;
	}
	/* It is about to sleep. The wake-up may finish once it has. */
	g_hash_table_insert(rule->machine->early_wakers, thread, g_memdup2(&waker, sizeof waker));
	thread->has_early_waker = true;
}

static void finish_wakeup(Rule *rule, Cpu *cpu, const TwEvent *event, WaitReason reason)
{
	Machine *machine = rule->machine;
	confirm_owner(rule, cpu, event);
	Thread *thread = read_thread(rule, event);
	if (!thread)
		return;
	const TwAtom early_waker = take_early_waker(machine, thread);
	if (thread->running_on)
		return;
	/* This event may come from the CPU of the woken, so it tells the waker only for want of a better. */
	const bool tells_waker = !machine->records_waking || reason == WAIT_NEW;
	wake(machine, thread, tells_waker ? waker_on(rule, cpu, event) : early_waker, reason);
	if (!machine->is_blind)
		thread_set_cpu(machine, thread, read_id(rule, event, FIELD_CPU));
}

void on_wakeup(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	finish_wakeup(rule, cpu, event, WAIT_WOKEN);
}

void on_first_wakeup(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	finish_wakeup(rule, cpu, event, WAIT_NEW);
}

void on_migrate(Rule *rule, G_GNUC_UNUSED Cpu *cpu, const TwEvent *event)
{
	Thread *thread = read_thread(rule, event);
	if (thread && !thread->running_on && !rule->machine->is_blind)
		thread_set_cpu(rule->machine, thread, read_id(rule, event, FIELD_CPU));
}
