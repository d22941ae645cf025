/* The effects of system calls, interrupts and changes of frequency. */
#include "provider/linux/effect.h"
#include "provider/linux/interrupt.h"

#define HERTZ_PER_KILOHERTZ 1000

static void set_syscall(const Rule *rule, Cpu *cpu, const TwEvent *event, TwAtom syscall)
{
	confirm_owner(rule, cpu, event);
	if (cpu->thread) {
		cpu->thread->is_mode_lost = false;
		thread_set_syscall(rule->machine, cpu->thread, syscall);
	} else if (cpu->tid == NO_ID) {
		cpu->unclaimed_syscall = syscall;
	}
	cpu_update(rule->machine, cpu);
}

void on_syscall_entry(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	set_syscall(rule, cpu, event,
	            rule->syscall_names
	                ? syscall_names_get(rule->syscall_names, read_id(rule, event, FIELD_NUMBER))
	                : rule->syscall);
}

void on_syscall_exit(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	set_syscall(rule, cpu, event, TW_NO_ATOM);
}

/* A `vtid` differs from the kernel's id in a container, so it only serves as a check. */
void on_user_space_event(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	Thread *thread = cpu->thread;
	if (!thread || (thread->is_instrumented && !thread->is_mode_lost))
		return;
	Machine *machine = rule->machine;
	if (rule->fields[FIELD_TID] && read_id(rule, event, FIELD_TID) != thread->tid)
		return;
	if (rule->fields[FIELD_TID]) {
		if (thread->pid == NO_ID)
			thread_set_pid(machine, thread, read_id(rule, event, FIELD_PID));
		thread->is_mode_lost = false;
		cpu_update(machine, cpu);
	}
	if (thread->status == STATUS_USER && (!machine->is_midway || thread->pid != NO_ID))
		thread_set_instrumented(machine, thread);
}

void on_irq_entry(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	confirm_owner(rule, cpu, event);
	Interrupt *irq = machine_irq(rule->machine, read_id(rule, event, FIELD_NUMBER));
	interrupt_set_name(rule->machine, irq, read_field(rule, event, FIELD_NAME));
	cpu_enter_irq(rule->machine, cpu, irq);
	cpu_update(rule->machine, cpu);
}

void on_vector_entry(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	confirm_owner(rule, cpu, event);
	if (G_UNLIKELY(!rule->vector))
		rule->vector = machine_vector(rule->machine, rule->vector_word);
	cpu_enter_irq(rule->machine, cpu, rule->vector);
	cpu_update(rule->machine, cpu);
}

void on_irq_exit(Rule *rule, Cpu *cpu, G_GNUC_UNUSED const TwEvent *event)
{
	cpu_leave_irq(rule->machine, cpu);
	cpu_update(rule->machine, cpu);
}

void on_softirq_raise(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	cpu_set_softirq_raised(rule->machine, cpu, read_id(rule, event, FIELD_NUMBER), true);
}

void on_softirq_entry(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	confirm_owner(rule, cpu, event);
	cpu_enter_softirq(rule->machine, cpu, read_id(rule, event, FIELD_NUMBER));
	cpu_update(rule->machine, cpu);
}

void on_softirq_exit(Rule *rule, Cpu *cpu, G_GNUC_UNUSED const TwEvent *event)
{
	cpu_leave_softirq(rule->machine, cpu);
	cpu_update(rule->machine, cpu);
}

void on_timer_entry(Rule *rule, Cpu *cpu, const TwEvent *event)
{
	confirm_owner(rule, cpu, event);
	cpu->in_timer = true;
	cpu->irqs_around_timer = cpu->irq_count;
	cpu_update(rule->machine, cpu);
}

void on_timer_exit(Rule *rule, Cpu *cpu, G_GNUC_UNUSED const TwEvent *event)
{
	cpu->in_timer = false;
	cpu_update(rule->machine, cpu);
}

void on_frequency(Rule *rule, G_GNUC_UNUSED Cpu *cpu, const TwEvent *event)
{
	Cpu *changed = machine_cpu(rule->machine, (uint32_t)read_id(rule, event, FIELD_CPU));
	const int32_t kilohertz = read_id(rule, event, FIELD_STATE);
	if (changed && kilohertz != NO_ID)
		cpu_set_frequency(rule->machine, changed, (int64_t)kilohertz * HERTZ_PER_KILOHERTZ);
}
