/* What each type of event does to a machine. Names and fields are looked up once for each type. */
#pragma once

#include "provider/linux/prev_state.h"
#include "provider/linux/syscall_names.h"
#include "trace/accessor.h"

/* The parts that fields play, whatever a tracer calls them. */
typedef enum {
	FIELD_TID, /* The thread that the event is about. */
	FIELD_NAME,
	FIELD_PID,
	FIELD_CPU,
	FIELD_STATE,
	FIELD_OTHER_TID, /* The previous thread, the parent, or the id before an exec. */
	FIELD_OTHER_NAME,
	FIELD_IS_KERNEL,
	FIELD_PARENT_PID,
	FIELD_TIME,
	FIELD_NUMBER, /* Of a system call, an IRQ or a softirq. */
	FIELD_FLAGS,
	FIELD_OWNER_TID, /* The thread that was running. */
	FIELD_OWNER_PID,
} FieldPart;
#define FIELD_PART_COUNT (FIELD_OWNER_PID + 1)

/* Bits of FIELD_FLAGS: the kernel's own note of an event's context, which perf and ftrace keep. */
#define FLAG_IN_IRQ 0x08
#define FLAG_IN_SOFTIRQ 0x10

typedef struct Rule Rule;
typedef void Effect(Rule *rule, Cpu *cpu, const TwEvent *event);

struct Rule {
	Effect *effect;
	Machine *machine;
	TwAccessor *fields[FIELD_PART_COUNT]; /* NULL for those that the type lacks. */
	TwAtom syscall;                       /* The call that it enters, if its name tells. */
	SyscallNames *syscall_names;          /* Or NULL, unless only its number tells. */
	char *vector_word;                    /* The interrupt that it enters, if its name tells. */
	Interrupt *vector;                    /* NULL until that has happened. */
	PrevStates prev_states;
};

/* Whether events of the type tell which thread runs. Without any, there are no states. */
bool rule_names_running_thread(const TwEventType *type);
/* For an event type of a kernel trace. NULL if it has no effect. */
Rule *rule_new_kernel(Machine *machine, const TwEventType *type);
/* For one of another trace of the same machine. */
Rule *rule_new_user_space(Machine *machine, const TwEventType *type);
void rule_free(Rule *rule);

/* A trace that numbers no CPU has only one. */
static inline uint32_t event_cpu(const TwEvent *event)
{
	const uint32_t cpu = tw_event_cpu_number(event);
	return cpu == TW_NO_CPU ? 0 : cpu;
}

Effect on_switch, on_waking, on_wakeup, on_first_wakeup, on_migrate;
Effect on_fork, on_exec, on_rename, on_thread_exit, on_thread_free, on_state_dump, on_perf_fork, on_perf_comm;
Effect on_syscall_entry, on_syscall_exit, on_user_space_event, on_frequency;
Effect on_irq_entry, on_vector_entry, on_irq_exit, on_timer_entry, on_timer_exit;
Effect on_softirq_raise, on_softirq_entry, on_softirq_exit;
