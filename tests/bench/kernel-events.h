/* The kernel shape's tracer: records what shape-kernel.c says has happened on a CPU, as LTTng would. */
#pragma once

#include "tests/bench/shape.h"

enum {
	KERNEL_CPUS = 8,
	COMM_SIZE = 16,
};

typedef enum {
	SYSCALL_READ,
	SYSCALL_WRITE,
	SYSCALL_OPENAT,
	SYSCALL_CLOSE,
	SYSCALL_FUTEX,
	SYSCALL_NONE,
} Syscall;

typedef struct {
	uint32_t tid;
	uint32_t pid;
	char comm[COMM_SIZE];
} Task;

typedef struct Tracer Tracer;

Tracer *tracer_new(const ShapeRequest *request);
ShapeSummary tracer_finish(Tracer *tracer);
uint64_t tracer_size(const Tracer *tracer);

/* Each CPU has its own time, which every event recorded on it moves on a little. */
uint64_t tracer_now(const Tracer *tracer, unsigned cpu);
void tracer_wait(Tracer *tracer, unsigned cpu, unsigned most_ns);

void record_dump_start(Tracer *tracer, unsigned cpu);
void record_dump_task(Tracer *tracer, unsigned cpu, const Task *task);
void record_dump_end(Tracer *tracer, unsigned cpu);
void record_switch(Tracer *tracer, unsigned cpu, const Task *previous, bool blocked, const Task *next);
void record_wakeup(Tracer *tracer, unsigned cpu, const Task *task, unsigned target_cpu);
void record_syscall_entry(Tracer *tracer, unsigned cpu, Syscall syscall);
void record_syscall_exit(Tracer *tracer, unsigned cpu, Syscall syscall);
/* A device's interrupt, and the start of the softirq that it raises. */
void record_interrupt_entry(Tracer *tracer, unsigned cpu);
void record_interrupt_exit(Tracer *tracer, unsigned cpu);
void record_timer_entry(Tracer *tracer, unsigned cpu);
void record_timer_exit(Tracer *tracer, unsigned cpu);
