#include "provider/linux/interrupt.h"

#include "base/value.h"
#include "provider/linux/numbers.h"

static Interrupt *add_interrupt(Machine *machine, const TwKey *folder, const char *kind, const char *label)
{
	g_autofree char *as_waker = g_strconcat(kind, " ", label, NULL);
	Interrupt *interrupt = g_new(Interrupt, 1);
	*interrupt =
		(Interrupt){ .status = STATUS_GONE, .cpu = NO_ID, .as_waker = machine_word(machine, as_waker) };
	interrupt->status_key = tw_states_add_key(machine->states, folder, "status", TW_KEY_SUMMARISED);
	interrupt->cpu_key = tw_states_add_key(machine->states, folder, "cpu", TW_KEY_PLAIN);
	g_ptr_array_add(machine->interrupts, interrupt);
	return interrupt;
}

static const TwKey *named_folder(Machine *machine, const char *things, const char *word)
{
	const TwKey *folder = tw_states_add_key(machine->states, machine->folder, things, TW_KEY_PLAIN);
	return tw_states_add_key(machine->states, folder, word, TW_KEY_PLAIN);
}

Interrupt *machine_irq(Machine *machine, int32_t number)
{
	Interrupt *irq = g_hash_table_lookup(machine->irqs, GINT_TO_POINTER(number));
	if (G_LIKELY(irq))
		return irq;
	if (number == NO_ID)
		return machine_vector(machine, "other");
	const TwKey *folder = machine_numbered_folder(machine, "irqs", number);
	irq = add_interrupt(machine, folder, "irq", folder->name);
	g_hash_table_insert(machine->irqs, GINT_TO_POINTER(number), irq);
	return irq;
}

Interrupt *machine_vector(Machine *machine, const char *word)
{
	const TwKey *folder = named_folder(machine, "irqs", word);
	for (guint i = 0; i < machine->interrupts->len; i++) {
		Interrupt *known = machine->interrupts->pdata[i];
		if (known->status_key->parent == folder)
			return known;
	}
	Interrupt *irq = add_interrupt(machine, folder, "irq", word);
	interrupt_set_name(machine, irq, tw_value_string(word));
	return irq;
}

Interrupt *machine_softirq(Machine *machine, int32_t number)
{
	if (number < 0 || number >= MAX_SOFTIRQS)
		number = MAX_SOFTIRQS;
	if (G_UNLIKELY(!machine->softirqs[number])) {
		const TwKey *folder = number < MAX_SOFTIRQS ? machine_numbered_folder(machine, "softirqs", number)
		                                            : named_folder(machine, "softirqs", "other");
		const char *name = tw_linux_softirq_name(number) ? tw_linux_softirq_name(number) : folder->name;
		machine->softirqs[number] = add_interrupt(machine, folder, "softirq", name);
		interrupt_set_name(machine, machine->softirqs[number], tw_value_string(name));
	}
	return machine->softirqs[number];
}

void interrupt_set_name(Machine *machine, Interrupt *interrupt, TwValue name)
{
	if (name.kind != TW_VALUE_STRING || name.bytes.length == 0)
		return;
	if (tw_bytes_equal(name.bytes, interrupt->name))
		return;
	const TwAtom atom = tw_states_atom(machine->states, &name);
	interrupt->name = tw_states_atom_value(machine->states, atom).bytes;
	machine_set(machine,
	            tw_states_add_key(machine->states, interrupt->status_key->parent, "name", TW_KEY_PLAIN),
	            atom);
}

static Status status_of(const Machine *machine, const Interrupt *interrupt)
{
	if (interrupt->active > 0)
		return STATUS_ACTIVE;
	if (machine->is_blind)
		return STATUS_UNKNOWN;
	return interrupt->raised > 0 ? STATUS_RAISED : STATUS_GONE;
}

void interrupt_update(Machine *machine, Interrupt *interrupt)
{
	const Status status = status_of(machine, interrupt);
	if (interrupt->status == status)
		return;
	interrupt->status = status;
	machine_set(machine, interrupt->status_key, machine->statuses[status]);
}

static void set_cpu(Machine *machine, Interrupt *interrupt, int32_t cpu)
{
	interrupt->cpu = cpu;
	machine_set(machine, interrupt->cpu_key, cpu == NO_ID ? TW_NO_ATOM : tw_atom_signed(cpu));
}

static bool is_inside(const Cpu *cpu, const Interrupt *interrupt)
{
	for (unsigned i = 0; i < cpu->irq_count; i++) {
		if (cpu->irqs[i] == interrupt)
			return true;
	}
	return cpu->softirq == interrupt;
}

static int32_t find_cpu_inside(const Machine *machine, const Interrupt *interrupt)
{
	for (guint i = 0; interrupt->active > 0 && i < machine->cpus->len; i++) {
		if (machine->cpus->pdata[i] && is_inside(machine->cpus->pdata[i], interrupt))
			return (int32_t)i;
	}
	return NO_ID;
}

static void enter(Machine *machine, const Cpu *cpu, Interrupt *interrupt)
{
	interrupt->active++;
	set_cpu(machine, interrupt, cpu->number);
	interrupt_update(machine, interrupt);
}

static void leave(Machine *machine, const Cpu *cpu, Interrupt *interrupt)
{
	interrupt->active--;
	if (interrupt->cpu == cpu->number)
		set_cpu(machine, interrupt, find_cpu_inside(machine, interrupt));
	interrupt_update(machine, interrupt);
}

void cpu_enter_irq(Machine *machine, Cpu *cpu, Interrupt *irq)
{
	/* A handler never interrupts itself, so its exit was missed. */
	if (cpu->irq_count == MAX_NESTED_IRQS || is_inside(cpu, irq))
		cpu_leave_irqs(machine, cpu);
	cpu->irqs[cpu->irq_count++] = irq;
	enter(machine, cpu, irq);
}

void cpu_leave_irq(Machine *machine, Cpu *cpu)
{
	if (cpu->irq_count > 0)
		leave(machine, cpu, cpu->irqs[--cpu->irq_count]);
}

void cpu_leave_irqs(Machine *machine, Cpu *cpu)
{
	while (cpu->irq_count > 0)
		cpu_leave_irq(machine, cpu);
}

void cpu_enter_softirq(Machine *machine, Cpu *cpu, int32_t number)
{
	Interrupt *softirq = machine_softirq(machine, number);
	/* A softirq never starts inside a handler or another, so any that seems open has missed its exit. */
	cpu_leave_irqs(machine, cpu);
	cpu_leave_softirq(machine, cpu);
	cpu->softirq = softirq;
	enter(machine, cpu, softirq);
	cpu_set_softirq_raised(machine, cpu, number, false);
}

void cpu_leave_softirq(Machine *machine, Cpu *cpu)
{
	if (cpu->softirq)
		leave(machine, cpu, g_steal_pointer(&cpu->softirq));
}

void cpu_set_softirq_raised(Machine *machine, Cpu *cpu, int32_t number, bool is_raised)
{
	if (number < 0 || number >= MAX_SOFTIRQS || (cpu->raised_softirqs >> number & 1) == is_raised)
		return;
	Interrupt *softirq = machine_softirq(machine, number);
	cpu->raised_softirqs ^= UINT32_C(1) << number;
	softirq->raised = is_raised ? softirq->raised + 1 : softirq->raised - 1;
	interrupt_update(machine, softirq);
}
