/* Where a switch contradicts what was known, the switch wins. */
#include "analysis/spans/schedule.h"

#include "analysis/spans/fields.h"
#include "base/value.h"

typedef struct Thread Thread;

typedef struct {
	uint64_t key; /* First, as the table hashes it. */
	Thread *thread;
} Cpu;

struct Thread {
	uint64_t key; /* First, as the table hashes it. */
	Cpu *cpu;     /* NULL while it does not run. */
	TwTime since;
	TwDuration ran;
	char comm[32];
};

/* The fields of a sched_switch, or of a sched_process_free. */
typedef struct {
	TwAccessor *next_tid;
	TwAccessor *next_comm;
	TwAccessor *freed_tid;
} Binding;

struct TwSchedule {
	GHashTable *threads;
	GHashTable *cpus;
	Binding *bindings; /* By event type. */
	size_t binding_count;
	uint32_t *hosts; /* By trace. */
	bool *traces;
};

static void number_hosts(TwSchedule *schedule, const TwTraceset *traceset)
{
	for (uint32_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		uint32_t first = 0;
		while (strcmp(tw_traceset_trace(traceset, first)->host, tw_traceset_trace(traceset, i)->host) != 0)
			first++;
		schedule->hosts[i] = first;
	}
}

TwSchedule *tw_schedule_new(const TwTraceset *traceset)
{
	const size_t type_count = tw_traceset_event_type_count(traceset);
	TwSchedule *schedule = g_new(TwSchedule, 1);
	*schedule = (TwSchedule){
		.threads = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
		.cpus = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
		.bindings = g_new0(Binding, type_count),
		.binding_count = type_count,
		.hosts = g_new(uint32_t, tw_traceset_trace_count(traceset)),
		.traces = g_new0(bool, tw_traceset_trace_count(traceset)),
	};
	number_hosts(schedule, traceset);
	for (size_t i = 0; i < type_count; i++) {
		const TwEventType *type = tw_traceset_event_type(traceset, i);
		if (strcmp(tw_span_kernel_name(type), "sched_switch") == 0) {
			schedule->bindings[i].next_tid = tw_span_bind(type, "next_tid", "next_pid");
			schedule->bindings[i].next_comm = tw_span_bind(type, "next_comm", NULL);
			schedule->traces[type->trace->index] = true;
		} else if (strcmp(tw_span_kernel_name(type), "sched_process_free") == 0) {
			schedule->bindings[i].freed_tid = tw_span_bind(type, "tid", "pid");
		}
	}
	return schedule;
}

void tw_schedule_free(TwSchedule *schedule)
{
	if (!schedule)
		return;
	for (size_t i = 0; i < schedule->binding_count; i++) {
		tw_accessor_free(schedule->bindings[i].next_tid);
		tw_accessor_free(schedule->bindings[i].next_comm);
		tw_accessor_free(schedule->bindings[i].freed_tid);
	}
	g_hash_table_unref(schedule->threads);
	g_hash_table_unref(schedule->cpus);
	g_free(schedule->bindings);
	g_free(schedule->hosts);
	g_free(schedule->traces);
	g_free(schedule);
}

uint32_t tw_schedule_host(const TwSchedule *schedule, const TwTrace *trace)
{
	return schedule->hosts[trace->index];
}

const bool *tw_schedule_traces(const TwSchedule *schedule)
{
	return schedule->traces;
}

static uint64_t key_of(uint32_t host, int64_t number)
{
	return (uint64_t)host << 32 | (uint32_t)number;
}

/* The entry for `key`, which is a new one of `size` bytes if need be. */
static gpointer find_or_add(GHashTable *table, uint64_t key, size_t size)
{
	uint64_t *entry = g_hash_table_lookup(table, &key);
	if (!entry) {
		entry = g_malloc0(size);
		*entry = key;
		g_hash_table_add(table, entry);
	}
	return entry;
}

static TwDuration ran_until(const Thread *thread, TwTime now)
{
	return tw_time_add(thread->ran, tw_time_between(thread->since, now));
}

static void vacate(Cpu *cpu, TwTime now)
{
	if (!cpu || !cpu->thread)
		return;
	cpu->thread->ran = ran_until(cpu->thread, now);
	cpu->thread->cpu = NULL;
	cpu->thread = NULL;
}

static void take_switch(TwSchedule *schedule, const Binding *binding, const TwEvent *event, uint32_t host)
{
	const TwTime now = tw_event_sort_time(event);
	Cpu *cpu = find_or_add(schedule->cpus, key_of(host, tw_event_cpu_number(event)), sizeof *cpu);
	vacate(cpu, now);
	const int64_t tid = tw_span_read_tid(binding->next_tid, event);
	if (tid <= 0)
		return;
	Thread *thread = find_or_add(schedule->threads, key_of(host, tid), sizeof *thread);
	vacate(thread->cpu, now);
	thread->cpu = cpu;
	thread->since = now;
	cpu->thread = thread;
	tw_span_read_text(binding->next_comm, event, thread->comm, sizeof thread->comm);
}

static void forget_thread(TwSchedule *schedule, uint64_t key)
{
	/* If the id is on a CPU, it is a new thread's by now. */
	const Thread *thread = g_hash_table_lookup(schedule->threads, &key);
	if (thread && !thread->cpu)
		g_hash_table_remove(schedule->threads, &key);
}

void tw_schedule_take(TwSchedule *schedule, const TwEvent *event)
{
	const TwEventType *type = event->record->type;
	if (!type)
		return;
	const Binding *binding = &schedule->bindings[type->index];
	if (binding->next_tid)
		take_switch(schedule, binding, event, tw_schedule_host(schedule, type->trace));
	else if (binding->freed_tid)
		forget_thread(schedule, key_of(tw_schedule_host(schedule, type->trace),
		                               tw_span_read_tid(binding->freed_tid, event)));
}

bool tw_schedule_running(const TwSchedule *schedule, uint32_t host, int64_t tid, TwTime now,
                         TwRunning *running)
{
	const uint64_t key = key_of(host, tid);
	const Thread *thread = g_hash_table_lookup(schedule->threads, &key);
	if (!thread || !thread->cpu)
		return false;
	*running = (TwRunning){ ran_until(thread, now), thread->comm };
	return true;
}
