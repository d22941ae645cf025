/* The IRQs and softirqs of a machine. After entering or leaving one, the caller updates the CPU. */
#pragma once

#include "provider/linux/machine.h"

/* These three add the interrupt if it is new. All whose number is missing or absurd are one, "other". */
Interrupt *machine_irq(Machine *machine, int32_t number);
/* One that has a word in place of a number, such as "local_timer". */
Interrupt *machine_vector(Machine *machine, const char *word);
Interrupt *machine_softirq(Machine *machine, int32_t number);

/* Does nothing unless `name` is a string. */
void interrupt_set_name(Machine *machine, Interrupt *interrupt, TwValue name);
/* Sets its status from its other members, and from whether the machine is blind. */
void interrupt_update(Machine *machine, Interrupt *interrupt);

void cpu_enter_irq(Machine *machine, Cpu *cpu, Interrupt *irq);
/* These three do nothing if there is none to leave. */
void cpu_leave_irq(Machine *machine, Cpu *cpu);
void cpu_leave_irqs(Machine *machine, Cpu *cpu);
void cpu_leave_softirq(Machine *machine, Cpu *cpu);
void cpu_enter_softirq(Machine *machine, Cpu *cpu, int32_t number);
/* Does nothing if the number is absurd. */
void cpu_set_softirq_raised(Machine *machine, Cpu *cpu, int32_t number, bool is_raised);
