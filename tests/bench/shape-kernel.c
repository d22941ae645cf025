/*
 * The kernel shape: a busy machine's scheduler, simulated. The CPU that is furthest behind takes the next
 * step, so the streams interleave as finely as real ones do.
 */
#include "tests/bench/kernel-events.h"

enum {
	FIRST_TID = 1000,
	THREADS_PER_PROCESS = 8,
	LONGEST_RUN_QUEUE = 3,
};

typedef struct {
	Task task;
	Syscall syscall;
	/* Of its last switch or wake-up. A CPU that has not reached this time must leave the thread alone. */
	uint64_t changed_at;
	GList link; /* In a run queue. */
} Thread;

typedef struct {
	unsigned number;
	Thread idle;
	Thread *current;
	GQueue runnable;
} Cpu;

typedef struct {
	Tracer *tracer;
	GRand *random;
	Cpu cpus[KERNEL_CPUS];
	GPtrArray *blocked;
} Machine;

static unsigned below(Machine *machine, unsigned limit)
{
	return g_rand_int(machine->random) % limit;
}

static bool chance(Machine *machine, unsigned percent)
{
	return below(machine, 100) < percent;
}

static uint64_t now(const Machine *machine, const Cpu *cpu)
{
	return tracer_now(machine->tracer, cpu->number);
}

static void wake_someone(Machine *machine, const Cpu *cpu)
{
	Cpu *target = &machine->cpus[below(machine, KERNEL_CPUS)];
	if (machine->blocked->len == 0 || target->runnable.length >= LONGEST_RUN_QUEUE)
		return;
	const unsigned chosen = below(machine, machine->blocked->len);
	Thread *thread = machine->blocked->pdata[chosen];
	if (thread->changed_at > now(machine, cpu))
		return;
	g_ptr_array_remove_index_fast(machine->blocked, chosen);
	record_wakeup(machine->tracer, cpu->number, &thread->task, target->number);
	thread->changed_at = now(machine, cpu);
	g_queue_push_tail_link(&target->runnable, &thread->link);
}

static bool has_runnable(const Machine *machine, const Cpu *cpu)
{
	const Thread *first = cpu->runnable.head ? cpu->runnable.head->data : NULL;
	return first && first->changed_at <= now(machine, cpu);
}

static void schedule(Machine *machine, Cpu *cpu, bool blocked)
{
	Thread *previous = cpu->current;
	cpu->current = has_runnable(machine, cpu) ? g_queue_pop_head_link(&cpu->runnable)->data : &cpu->idle;
	record_switch(machine->tracer, cpu->number, &previous->task, blocked, &cpu->current->task);
	previous->changed_at = now(machine, cpu);
	if (blocked)
		g_ptr_array_add(machine->blocked, previous);
	else if (previous != &cpu->idle)
		g_queue_push_tail_link(&cpu->runnable, &previous->link);
}

static void enter_syscall(Machine *machine, Cpu *cpu)
{
	static const Syscall mix[] = {
		SYSCALL_READ,  SYSCALL_READ,  SYSCALL_READ,  SYSCALL_READ,   SYSCALL_WRITE,
		SYSCALL_WRITE, SYSCALL_FUTEX, SYSCALL_FUTEX, SYSCALL_OPENAT, SYSCALL_CLOSE,
	};
	const Syscall syscall = mix[below(machine, G_N_ELEMENTS(mix))];
	cpu->current->syscall = syscall;
	record_syscall_entry(machine->tracer, cpu->number, syscall);
	if ((syscall == SYSCALL_READ || syscall == SYSCALL_FUTEX) && chance(machine, 35))
		schedule(machine, cpu, true);
	else if (syscall == SYSCALL_WRITE || syscall == SYSCALL_FUTEX)
		wake_someone(machine, cpu);
}

static void take_interrupt(Machine *machine, const Cpu *cpu)
{
	const bool timer = chance(machine, 60);
	(timer ? record_timer_entry : record_interrupt_entry)(machine->tracer, cpu->number);
	if (chance(machine, 40))
		wake_someone(machine, cpu);
	(timer ? record_timer_exit : record_interrupt_exit)(machine->tracer, cpu->number);
}

static void step(Machine *machine, Cpu *cpu)
{
	Thread *thread = cpu->current;
	const bool idle = thread == &cpu->idle;
	if (thread->syscall != SYSCALL_NONE) {
		record_syscall_exit(machine->tracer, cpu->number, thread->syscall);
		thread->syscall = SYSCALL_NONE;
	} else if (has_runnable(machine, cpu) && (idle || chance(machine, 5))) {
		schedule(machine, cpu, false);
	} else if (chance(machine, 20)) {
		take_interrupt(machine, cpu);
	} else if (!idle) {
		enter_syscall(machine, cpu);
	}
	tracer_wait(machine->tracer, cpu->number, cpu->current->syscall == SYSCALL_NONE ? 20000 : 4000);
}

static Cpu *furthest_behind(Machine *machine)
{
	Cpu *found = machine->cpus;
	for (Cpu *cpu = found + 1; cpu < machine->cpus + KERNEL_CPUS; cpu++)
		if (now(machine, cpu) < now(machine, found))
			found = cpu;
	return found;
}

/* All threads begin blocked, as the state dump says. */
static void boot(Machine *machine, Thread *threads, unsigned count)
{
	static const char *const programs[] = { "nginx", "postgres", "worker", "java", "redis" };
	for (unsigned number = 0; number < KERNEL_CPUS; number++) {
		Cpu *cpu = &machine->cpus[number];
		*cpu = (Cpu){ .number = number, .idle.syscall = SYSCALL_NONE, .current = &cpu->idle };
		g_snprintf(cpu->idle.task.comm, COMM_SIZE, "swapper/%u", number);
	}
	record_dump_start(machine->tracer, 0);
	for (unsigned i = 0; i < count; i++) {
		const unsigned process = i / THREADS_PER_PROCESS;
		Thread *thread = &threads[i];
		*thread = (Thread){
			.task = { .tid = FIRST_TID + i, .pid = FIRST_TID + process * THREADS_PER_PROCESS },
			.syscall = SYSCALL_NONE,
			.link.data = thread,
		};
		g_snprintf(thread->task.comm, COMM_SIZE, "%s-%u", programs[process % G_N_ELEMENTS(programs)], i);
		record_dump_task(machine->tracer, 0, &thread->task);
		thread->changed_at = tracer_now(machine->tracer, 0);
		g_ptr_array_add(machine->blocked, thread);
	}
	record_dump_end(machine->tracer, 0);
}

static ShapeSummary write_kernel_trace(const ShapeRequest *request)
{
	g_autofree Thread *threads = g_new(Thread, request->threads);
	g_autoptr(GPtrArray) blocked = g_ptr_array_new();
	Machine machine = { .tracer = tracer_new(request), .random = request->random, .blocked = blocked };
	boot(&machine, threads, request->threads);
	while (tracer_size(machine.tracer) < request->size)
		step(&machine, furthest_behind(&machine));
	return tracer_finish(machine.tracer);
}

const Shape kernel_shape = { .name = "kernel", .write = write_kernel_trace };
