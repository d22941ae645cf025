/*
 * The Linux provider against a simulated machine, which knows the truth at each moment and shares no code
 * with it. A whole trace must give exactly that; one with holes may give less, but nothing else.
 */
#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdio.h>

#include "tests/provider/expect.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"

enum {
	CPUS = 3,
	TIDS = 8,
	STEPS = 1200,
	SEEDS = 8,
	IRQ = 27,
	NET_RX = 3
};

typedef enum {
	WHOLE,
	LOSSY,
	BEGUN_LATE
} Recording;

/* Each is a key's value as text: "-" for none. */
typedef struct {
	const char *status, *wait, *waker, *syscall, *name, *pid;
	int cpu; /* -1 if it is on none. */
} Task;

typedef struct {
	int tid;
	bool in_irq, in_softirq;
	bool is_seen; /* A switch was recorded, and nothing lost since. */
} Core;

typedef struct {
	Task tasks[TIDS]; /* By tid; the first is unused. */
	Core cores[CPUS];
} World;

typedef struct {
	GRand *random;
	GStringChunk *texts;
	Recording recording;
	TestStream *streams[CPUS];
	int to_drop[CPUS];
	uint64_t dropped[CPUS];
	bool has_gap[CPUS];
	int time;
	World world;
	World past[STEPS];
} Simulation;

static const Task no_task = { "-", "-", "-", "-", "-", "-", -1 };

static int below(Simulation *sim, int limit)
{
	return g_rand_int_range(sim->random, 0, limit);
}

static const char *numbered(Simulation *sim, const char *prefix, int number)
{
	g_autofree char *text = g_strdup_printf("%s%d", prefix, number);
	return g_string_chunk_insert_const(sim->texts, text);
}

static bool is(const char *text, const char *other)
{
	return g_str_equal(text, other);
}

G_GNUC_PRINTF(4, 5) static void emit(Simulation *sim, int cpu, const char *name, const char *format, ...)
{
	Core *core = &sim->world.cores[cpu];
	if (sim->recording == BEGUN_LATE && sim->time < STEPS / 3)
		return;
	if (sim->to_drop[cpu] > 0) {
		sim->to_drop[cpu]--;
		sim->dropped[cpu]++;
		sim->has_gap[cpu] = true;
		return;
	}
	if (sim->has_gap[cpu]) {
		test_stream_set_discarded(sim->streams[cpu], sim->dropped[cpu]);
		test_stream_end_packet(sim->streams[cpu], (uint64_t)sim->time);
		sim->has_gap[cpu] = false;
	}
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *values = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	test_stream_event(sim->streams[cpu], (uint64_t)sim->time, name, "%s", values);
	core->is_seen |= is(name, "sched_switch");
	if (sim->recording == LOSSY && sim->time < STEPS - 300 && below(sim, 80) == 0) {
		sim->to_drop[cpu] = 1 + below(sim, 15);
		core->is_seen = false;
	}
}

/* 0 if there is none. */
static int pick(Simulation *sim, const char *status)
{
	const int start = below(sim, TIDS);
	for (int i = 0; i < TIDS; i++) {
		const int tid = (start + i) % TIDS;
		if (tid != 0 && is(sim->world.tasks[tid].status, status))
			return tid;
	}
	return 0;
}

static void schedule(Simulation *sim, int cpu, int state, const char *status, const char *wait)
{
	Core *core = &sim->world.cores[cpu];
	const int next = pick(sim, "runnable");
	Task *out = &sim->world.tasks[core->tid];
	Task *in = &sim->world.tasks[next];
	emit(sim, cpu, "sched_switch", "prev_tid=%d prev_comm=%s prev_state=%d next_tid=%d next_comm=%s",
	     core->tid, out->name, state, next, in->name);
	*out = (Task){ status, wait, "-", is(status, "-") ? "-" : out->syscall, out->name, out->pid, -1 };
	*in = (Task){ "user", "-", "-", in->syscall, in->name, in->pid, cpu };
	core->tid = next;
}

static void wake(Simulation *sim, int cpu, const char *waker)
{
	const int tid = pick(sim, "blocked");
	Task *task = &sim->world.tasks[tid];
	if (tid == 0)
		return;
	emit(sim, cpu, "sched_waking", "tid=%d comm=%s", tid, task->name);
	*task = (Task){ "runnable", "woken", waker, task->syscall, task->name, task->pid, -1 };
}

static void give_birth(Simulation *sim, int cpu, int parent_tid)
{
	const Task *parent = &sim->world.tasks[parent_tid];
	const int tid = pick(sim, "-");
	if (tid == 0)
		return;
	const char *pid = below(sim, 2) ? parent->pid : numbered(sim, "", tid);
	emit(sim, cpu, "sched_process_fork",
	     "parent_tid=%d parent_pid=%s child_tid=%d child_pid=%s child_comm=%s", parent_tid, parent->pid, tid,
	     pid, parent->name);
	sim->world.tasks[tid] =
		(Task){ "runnable", "new", numbered(sim, "", parent_tid), parent->syscall, parent->name, pid, -1 };
}

static void act_in_call(Simulation *sim, int cpu, int tid)
{
	Task *task = &sim->world.tasks[tid];
	const int choice = below(sim, 20);
	if (choice < 3) {
		schedule(sim, cpu, 1, "blocked", "sleeping");
	} else if (choice < 4) {
		schedule(sim, cpu, 2, "blocked", "uninterruptible");
	} else if (choice < 5 && tid > CPUS) {
		schedule(sim, cpu, 32, "-", "-");
	} else if (choice < 7) {
		give_birth(sim, cpu, tid);
	} else if (choice < 11) {
		wake(sim, cpu, numbered(sim, "", tid));
	} else if (choice < 12 && is(task->pid, numbered(sim, "", tid))) {
		task->name = numbered(sim, "program", sim->time);
		emit(sim, cpu, "sched_process_exec", "tid=%d old_tid=%d filename=/bin/%s", tid, tid, task->name);
	} else {
		emit(sim, cpu, is(task->syscall, "read") ? "syscall_exit_read" : "syscall_exit_futex", "ret=0");
		task->syscall = "-";
	}
}

static void act(Simulation *sim, int cpu)
{
	Core *core = &sim->world.cores[cpu];
	Task *task = &sim->world.tasks[core->tid];
	const int choice = below(sim, 20);
	if ((core->in_irq || core->in_softirq) && choice >= 12) {
		wake(sim, cpu, core->in_irq ? "irq 27" : "softirq NET_RX");
	} else if (core->in_irq || choice < 2) {
		emit(sim, cpu, core->in_irq ? "irq_handler_exit" : "irq_handler_entry", "irq=%d", IRQ);
		core->in_irq = !core->in_irq;
	} else if (core->in_softirq || choice < 3) {
		emit(sim, cpu, core->in_softirq ? "irq_softirq_exit" : "irq_softirq_entry", "vec=%d", NET_RX);
		core->in_softirq = !core->in_softirq;
	} else if (core->tid != 0 && !is(task->syscall, "-")) {
		act_in_call(sim, cpu, core->tid);
	} else if (core->tid == 0 || choice < 7) {
		schedule(sim, cpu, 256, "runnable", "preempted");
	} else {
		task->syscall = choice % 2 ? "read" : "futex";
		emit(sim, cpu, choice % 2 ? "syscall_entry_read" : "syscall_entry_futex", "%s", "");
	}
}

static const char *core_status(const World *world, int cpu)
{
	const Core *core = &world->cores[cpu];
	if (core->in_irq || core->in_softirq)
		return core->in_irq ? "irq" : "softirq";
	if (core->tid == 0)
		return "idle";
	return is(world->tasks[core->tid].syscall, "-") ? "user" : "syscall";
}

static void simulate(Simulation *sim)
{
	World *world = &sim->world;
	for (int tid = 0; tid < TIDS; tid++)
		world->tasks[tid] = no_task;
	for (int tid = 1; tid <= CPUS; tid++) {
		world->tasks[tid] = (Task){ "runnable", "-", "-", "-", "init", numbered(sim, "", tid), -1 };
		emit(sim, 0, "lttng_statedump_process_state", "tid=%d pid=%d name=init status=2", tid, tid);
	}
	for (sim->time = 1; sim->time < STEPS; sim->time++) {
		if (sim->time <= CPUS)
			schedule(sim, sim->time - 1, 0, "runnable", "-");
		else
			act(sim, below(sim, CPUS));
		world->tasks[0] = no_task;
		for (int cpu = 0; cpu < CPUS; cpu++) {
			const Core *core = &world->cores[cpu];
			if (core->tid != 0)
				world->tasks[core->tid].status =
					core->in_irq || core->in_softirq ? "interrupted" : core_status(world, cpu);
		}
		sim->past[sim->time] = *world;
	}
}

typedef struct {
	Simulation *sim;
	const TwStates *states;
	GHashTable *keys;
	guint32 seed;
	int time;
} Check;

static const char *shown(const Check *check, const char *folder, int number, const char *name)
{
	char path[64];
	snprintf(path, sizeof path, "%s/%d/%s", folder, number, name);
	const TwKey *key = g_hash_table_lookup(check->keys, path);
	const TwValue value = key ? tw_states_at(check->states, key, check->time).value : (TwValue){ 0 };
	if (value.kind == TW_VALUE_SIGNED)
		return numbered(check->sim, "", (int)value.signed_int);
	return value.kind == TW_VALUE_STRING ? value.bytes.data : "-";
}

static void compare(const Check *check, const char *folder, int number, const char *name, const char *truth,
                    bool must_know)
{
	const char *value = shown(check, folder, number, name);
	if (is(value, truth) || (!must_know && (is(value, "unknown") || is(value, "-"))))
		return;
	/* A call that began before the trace did cannot be seen. */
	if (check->sim->recording == BEGUN_LATE && is(value, "user") && is(truth, "syscall"))
		return;
	cr_assert_fail("seed %u, time %d: %s/%d/%s is %s, not %s", check->seed, check->time, folder, number, name,
	               value, truth);
}

static void compare_all(const Check *check, const World *world)
{
	const bool is_whole = check->sim->recording == WHOLE;
	bool in_irq = false;
	bool in_softirq = false;
	for (int cpu = 0; cpu < CPUS; cpu++) {
		const Core *core = &world->cores[cpu];
		compare(check, "cpus", cpu, "thread", numbered(check->sim, "", core->tid), core->is_seen);
		if (core->is_seen)
			compare(check, "cpus", cpu, "status", core_status(world, cpu), is_whole || core->tid == 0);
		in_irq |= core->in_irq;
		in_softirq |= core->in_softirq;
	}
	compare(check, "irqs", IRQ, "status", in_irq ? "active" : "-", is_whole);
	compare(check, "softirqs", NET_RX, "status", in_softirq ? "active" : "-", is_whole);
	for (int tid = 1; tid < TIDS; tid++) {
		const Task *task = &world->tasks[tid];
		const bool is_seen = task->cpu >= 0 && world->cores[task->cpu].is_seen;
		compare(check, "threads", tid, "status", task->status,
		        is_whole || (is_seen && is(task->status, "interrupted")));
		compare(check, "threads", tid, "wait", task->wait, is_whole);
		compare(check, "threads", tid, "syscall", task->syscall, is_whole);
		if (is_seen)
			compare(check, "threads", tid, "cpu", numbered(check->sim, "", task->cpu), true);
		if (!is_whole)
			continue;
		compare(check, "threads", tid, "waker", task->waker, true);
		compare(check, "threads", tid, "name", task->name, true);
		compare(check, "threads", tid, "pid", task->pid, true);
	}
}

static void check_seed(Recording recording, guint32 seed)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);
	g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
	g_autofree Simulation *sim = g_new0(Simulation, 1);
	sim->random = random;
	sim->texts = texts;
	sim->recording = recording;
	const char *folder = test_path(test_folder(), numbered(sim, "seed", (int)seed));
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .packet_size = 1 << 16, .padding = 1 });
	test_trace_declare_kernel(trace);
	for (uint32_t cpu = 0; cpu < CPUS; cpu++)
		sim->streams[cpu] = test_trace_add_stream(trace, cpu);
	simulate(sim);
	test_trace_finish(trace);
	cr_assert_eq(sim->dropped[0] + sim->dropped[1] + sim->dropped[2] > 0, recording == LOSSY);

	g_autoptr(TwStates) states = build_states(folder);
	g_autoptr(GPtrArray) found = tw_states_find_keys(states, "*");
	g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (guint i = 0; i < found->len; i++)
		g_hash_table_insert(keys, tw_states_key_name(states, found->pdata[i]), found->pdata[i]);
	for (Check check = { sim, states, keys, seed, CPUS }; check.time < STEPS; check.time++)
		compare_all(&check, &sim->past[check.time]);
}

Test(linux_model, a_whole_trace_gives_the_truth)
{
	for (guint32 seed = 1; seed <= SEEDS; seed++)
		check_seed(WHOLE, seed);
}

Test(linux_model, losses_leave_the_truth_or_unknown)
{
	for (guint32 seed = 1; seed <= SEEDS; seed++)
		check_seed(LOSSY, seed);
}

Test(linux_model, a_late_start_gives_the_truth_or_unknown)
{
	for (guint32 seed = 1; seed <= SEEDS; seed++)
		check_seed(BEGUN_LATE, seed);
}
