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
	STATUS_GONE, /* The key has no value. */
} Status;

/* What "processes/PID/kind" can be. An ordinary process has none. */
#define KIND_KERNEL "kernel"
#define KIND_INSTRUMENTED "instrumented" /* It has events in a user-space trace. */

typedef enum {
	THREAD_STATUS,
	THREAD_NAME,
	THREAD_PID,
	THREAD_CPU,
	THREAD_SYSCALL,
} ThreadKey;
#define THREAD_KEY_COUNT 5

#define NO_ID (-1)
/* Each CPU has an idle thread of its own with this id. They get no keys. */
#define IDLE_TID 0

typedef struct Cpu Cpu;

typedef struct {
	int32_t tid;
	int32_t pid; /* Or NO_ID. */
	int32_t cpu; /* Where it runs, waits or last ran; or NO_ID. */
	Status status;
	Cpu *running_on; /* Or NULL. */
	TwBytes name;
	TwAtom syscall;
	bool is_kernel;
	bool is_instrumented;
	bool is_exiting;
	TwKey *keys[THREAD_KEY_COUNT]; /* Made when first set, but for the status. */
} Thread;

struct Cpu {
	int32_t number;
	int32_t tid;    /* Or NO_ID. */
	Thread *thread; /* NULL if it is idle or that is unknown. */
	Status status;
	unsigned irqs; /* Open ones. */
	bool in_softirq;
	bool in_timer;
	/* A call entered while the thread was unknown. The next switch tells whose it is. */
	TwAtom unclaimed_syscall;
	TwKey *status_key;
	TwKey *thread_key;
};

typedef struct {
	TwStates *states;
	const TwKey *folder;
	const TwKey *threads_folder;
	TwTime now;
	GHashTable *threads; /* Of Thread, by its tid. */
	GPtrArray *cpus;     /* By number, with NULL for those not seen. */
	TwAtom statuses[STATUS_GONE + 1];
} Machine;

Machine *machine_new(TwStates *states, const char *host);
void machine_free(Machine *machine);

/* NULL if the number is absurd. */
Cpu *machine_cpu(Machine *machine, uint32_t number);
/* NULL if it is not known. */
Thread *machine_find_thread(const Machine *machine, int32_t tid);
/* Adds the thread if it is new. NULL for the idle thread and for NO_ID. */
Thread *machine_thread(Machine *machine, int32_t tid);

void thread_set_status(Machine *machine, Thread *thread, Status status);
/* Does nothing unless `name` is a string. */
void thread_set_name(Machine *machine, Thread *thread, TwValue name);
/* These two do nothing for NO_ID. */
void thread_set_pid(Machine *machine, Thread *thread, int32_t pid);
void thread_set_cpu(Machine *machine, Thread *thread, int32_t cpu);
void thread_set_syscall(Machine *machine, Thread *thread, TwAtom syscall);
/* One of KIND_*, or NULL. */
void thread_set_process_kind(Machine *machine, const Thread *thread, const char *kind);
/* It keeps its name and process until it is forgotten. */
void thread_end(Machine *machine, Thread *thread);
/* Frees it. */
void thread_forget(Machine *machine, Thread *thread);

/* Takes the CPU's thread off it, and leaves that thread's status to the caller. */
void cpu_vacate(Cpu *cpu);
/* Makes `tid` the CPU's thread. Whatever said otherwise was stale, and becomes unknown. */
void cpu_run(Machine *machine, Cpu *cpu, int32_t tid);
/* Events of this CPU are missing: what it and its thread are doing is unknown. */
void cpu_lose_track(Machine *machine, Cpu *cpu);
/* Sets the status of the CPU and its thread from their other members. */
void cpu_update(Machine *machine, Cpu *cpu);
