/* What is known of one machine's threads and CPUs as its events go by. Each change goes to the states. */
#pragma once

#include "state/states.h"

typedef enum {
	STATUS_UNKNOWN,
	STATUS_USER,
	STATUS_SYSCALL,
	STATUS_INTERRUPTED, /* These three are for threads. */
	STATUS_RUNNABLE,
	STATUS_BLOCKED,
	STATUS_IDLE, /* These three are for CPUs. */
	STATUS_IRQ,
	STATUS_SOFTIRQ,
	STATUS_ACTIVE, /* These two are for IRQs and softirqs. */
	STATUS_RAISED,
	STATUS_RUNNING, /* In user or kernel mode, which a replay from midway may not know. */
	STATUS_GONE,    /* The key has no value. */
} Status;

/* Why a thread is on no CPU. */
typedef enum {
	WAIT_UNTOLD,
	WAIT_PREEMPTED, /* These three are for a runnable thread, the rest for a blocked one. */
	WAIT_WOKEN,
	WAIT_NEW,
	WAIT_SLEEPING,
	WAIT_UNINTERRUPTIBLE,
	WAIT_STOPPED,
	WAIT_PARKED,
	WAIT_IDLE,
} WaitReason;
#define WAIT_REASON_COUNT (WAIT_IDLE + 1)

/* What "processes/PID/kind" can be. An ordinary process has none. */
#define KIND_KERNEL "kernel"
#define KIND_INSTRUMENTED "instrumented" /* It has events in a user-space trace. */

/* The keys of a thread that change often. */
typedef enum {
	THREAD_STATUS,
	THREAD_SYSCALL,
	THREAD_WAIT,
	THREAD_WAKER,
	THREAD_CPU,
} ThreadKey;
#define THREAD_KEY_COUNT (THREAD_CPU + 1)

#define NO_ID (-1)
/* Each CPU has an idle thread of its own with this id. They get no keys. */
#define IDLE_TID 0
#define MAX_NAME_LENGTH 15
#define MAX_NESTED_IRQS 4
#define MAX_SOFTIRQS 32

typedef struct Cpu Cpu;

/* Serves each thread that has the id in turn. Kept small, since a trace may have 100,000. */
typedef struct {
	int32_t tid;
	int32_t pid; /* Or NO_ID. */
	int32_t cpu; /* Where it runs, waits or last ran; or NO_ID. */
	Status status : 8;
	WaitReason wait : 8;
	bool exists : 1; /* False once it is forgotten. */
	bool is_kernel : 1;
	bool is_instrumented : 1;
	bool is_exiting : 1;
	bool has_reused_id : 1; /* Its namesake has yet to be freed. */
	bool has_waker : 1;
	bool has_early_waker : 1; /* It is in the machine's `early_wakers`. */
	bool is_mode_lost : 1;    /* It may have entered or left a system call unseen. */
	bool is_vouched : 1;      /* It is in the machine's `vouched`. */
	Cpu *running_on;          /* Or NULL. */
	TwAtom syscall;
	/* A copy, to compare with each event's. No kernel gives a longer one. */
	uint8_t name_length;
	char name[MAX_NAME_LENGTH];
	TwKey *keys[THREAD_KEY_COUNT];
} Thread;

/* An IRQ or a softirq. */
typedef struct {
	unsigned active; /* On how many CPUs. */
	unsigned raised;
	Status status;
	int32_t cpu; /* Or NO_ID. */
	TwBytes name;
	TwAtom as_waker;
	TwKey *status_key;
	TwKey *cpu_key;
} Interrupt;

struct Cpu {
	int32_t number;
	int32_t tid;    /* Or NO_ID. */
	Thread *thread; /* NULL if it is idle or that is unknown. */
	Status status;
	unsigned irq_count;
	Interrupt *irqs[MAX_NESTED_IRQS]; /* The open ones, innermost last. */
	Interrupt *softirq;               /* Or NULL. */
	uint32_t raised_softirqs;         /* A bit for each. */
	bool in_timer;
	unsigned irqs_around_timer;
	/* A call entered while the thread was unknown. The next switch tells whose it is. */
	TwAtom unclaimed_syscall;
	/* perf tells a new thread's process just before the event of the fork. */
	int32_t announced_tid;
	int32_t announced_pid;
	TwTime blind_until; /* Its events are missing up to this time, or up to its next one. */
	TwKey *status_key;
	TwKey *thread_key;
	TwKey *frequency_key; /* Or NULL. */
};

typedef struct {
	TwStates *states;
	const TwKey *folder;
	TwTime now;
	/* Pages of pointers to Thread: with many threads, a hash table misses the cache three times. */
	GPtrArray *thread_pages; /* By tid / TIDS_PER_PAGE, for those that a kernel can give. */
	TwArena page_memory;
	GHashTable *odd_threads; /* The rest, by tid. */
	size_t thread_count;
	TwArena thread_memory;
	GPtrArray *vouched;       /* The threads that a loss could take something from. */
	GHashTable *early_wakers; /* Of TwAtom, by Thread: who began to wake it before it had left its CPU. */
	GPtrArray *cpus;          /* By number, with NULL for those not seen. */
	GPtrArray *interrupts;    /* All the IRQs and softirqs. */
	GHashTable *irqs;         /* Those that have a number, by that. */
	Interrupt *softirqs[MAX_SOFTIRQS + 1]; /* The last stands for all others. */
	bool records_syscalls;
	bool records_waking;
	bool records_forks;
	bool has_lost_events;
	bool is_midway; /* The earlier events are left out, and with them which threads are the kernel's. */
	bool is_blind;  /* Some CPU's events are missing right now. */
	TwAtom statuses[STATUS_GONE + 1];
	TwAtom waits[WAIT_REASON_COUNT];
	TwAtom timer_as_waker;
} Machine;

Machine *machine_new(TwStates *states, const char *host);
void machine_free(Machine *machine);
TwAtom machine_word(Machine *machine, const char *word);
/* The folder "`things`/`number`", which is made if it is new. */
const TwKey *machine_numbered_folder(Machine *machine, const char *things, int32_t number);
/* NULL if the number is absurd. */
Cpu *machine_add_cpu(Machine *machine, uint32_t number);

static inline Cpu *machine_cpu(Machine *machine, uint32_t number)
{
	if (G_LIKELY(number < machine->cpus->len && machine->cpus->pdata[number]))
		return machine->cpus->pdata[number];
	return machine_add_cpu(machine, number);
}

static inline void machine_set(Machine *machine, TwKey *key, TwAtom value)
{
	tw_states_set(machine->states, key, machine->now, value);
}

/* Takes the CPU's thread off it, and leaves that thread's status to the caller. */
void cpu_vacate(Machine *machine, Cpu *cpu);
/* Makes `tid` the CPU's thread. Whatever said otherwise was stale, and becomes unknown. */
void cpu_run(Machine *machine, Cpu *cpu, int32_t tid);
/* The same, for an event that shows `tid` to have been running for a while. Does nothing for NO_ID. */
void cpu_confirm(Machine *machine, Cpu *cpu, int32_t tid);
/* What the CPU and its thread are doing is unknown. */
void cpu_lose_track(Machine *machine, Cpu *cpu);
/* Sets the status of the CPU and its thread from their other members. */
void cpu_update(Machine *machine, Cpu *cpu);
void cpu_set_frequency(Machine *machine, Cpu *cpu, int64_t hertz);
