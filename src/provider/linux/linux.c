/* Gives each host a machine, and each event to the rule for its type. */
#include "provider/linux/linux.h"

#include "provider/gaps.h"
#include "provider/linux/effect.h"
#include "provider/linux/loss.h"
#include "trace/recorded.h"

/* Fewer threads than this stay in the processor's cache. */
#define MANY_THREADS 4096

typedef struct {
	TwProvider provider;
	GPtrArray *machines;
	GHashTable *machines_by_host;
	Machine **machines_by_trace; /* NULL for a trace that is not a kernel's. */
	Rule **rules;                /* By the index of the event type; NULL for those with no effect. */
	size_t rule_count;
	bool *wakes; /* By the same index: whether it wakes a thread. */
} Linux;

static bool names_running_threads(const TwTrace *trace)
{
	/* This is asked often, and a kernel declares hundreds of system calls that are slower to judge. */
	for (size_t i = 0; i < trace->event_type_count; i++) {
		const TwEventType *type = trace->event_types[i];
		if (g_str_has_suffix(type->name, "sched_switch") && rule_names_running_thread(type))
			return tw_trace_has_clock(trace);
	}
	for (size_t i = 0; i < trace->event_type_count; i++) {
		if (rule_names_running_thread(trace->event_types[i]))
			return tw_trace_has_clock(trace);
	}
	return false;
}

static bool knows(G_GNUC_UNUSED const TwProviderType *type, const TwTraceset *traceset)
{
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		if (names_running_threads(tw_traceset_trace(traceset, i)))
			return true;
	}
	return false;
}

/* The next recording then reads as it would alone. */
static void enter_gap(Machine *machine, TwRange gap)
{
	machine->now = gap.begin;
	machine_end_losses(machine);
	machine_lose_events(machine, NULL, gap.end);
	machine_forget_threads(machine);
	machine->has_lost_events = false;
}

static void take_notice(Machine *machine, const TwEvent *event, TwTime time)
{
	if (!machine || !tw_notice_hides_events(tw_event_notice(event)))
		return;
	machine->now = time;
	const uint32_t own = tw_event_cpu_number(event);
	const uint32_t number = own != TW_NO_CPU ? own : event->chunk->stream->cpu;
	TwRange range;
	machine_lose_events(machine, machine_cpu(machine, number),
	                    tw_event_notice_range(event, &range) ? range.end : TW_TIME_MAX);
}

static void take(TwProvider *provider, const TwEvent *event, TwTime time)
{
	Linux *self = (Linux *)provider;
	for (TwGap gap; tw_gaps_take(provider->gaps, time, &gap);)
		enter_gap(self->machines_by_trace[gap.trace->index], gap.range);
	const TwEventType *type = event->record->type;
	if (G_UNLIKELY(!type)) {
		take_notice(self->machines_by_trace[tw_event_trace(event)->index], event, time);
		return;
	}
	Rule *rule = self->rules[type->index];
	if (!rule)
		return;
	rule->machine->now = time;
	Cpu *cpu = machine_cpu(rule->machine, event_cpu(event));
	if (!cpu)
		return;
	/* A user-space event says nothing of the kernel's buffers. */
	if (G_UNLIKELY(rule->machine->is_blind) && rule->effect != on_user_space_event)
		machine_regain_sight(rule->machine, cpu);
	rule->effect(rule, cpu, event);
}

static bool has_many_threads(const Linux *self)
{
	size_t count = 0;
	for (guint i = 0; i < self->machines->len; i++)
		count += ((const Machine *)self->machines->pdata[i])->thread_count;
	return count >= MANY_THREADS;
}

/* A thread that is woken has not been looked at for long. Other events are about those that have. */
static void foresee(TwProvider *provider, const TwBatch *batch)
{
	const Linux *self = (Linux *)provider;
	if (!has_many_threads(self))
		return;
	uint8_t wakeups[TW_BATCH_EVENTS] = { 0 };
	uint32_t types[TW_BATCH_EVENTS] = { 0 };
	size_t count = 0;
	for (size_t i = 0; i < batch->count; i++) {
		const TwEventType *type = batch->events[i].record->type;
		if (G_UNLIKELY(!type))
			continue;
		wakeups[count] = (uint8_t)i;
		types[count] = (uint32_t)type->index;
		count += self->wakes[type->index];
	}
	const Machine *machines[TW_BATCH_EVENTS];
	int32_t tids[TW_BATCH_EVENTS];
	for (size_t i = 0; i < count; i++) {
		const Rule *rule = self->rules[types[i]];
		machines[i] = rule->machine;
		tids[i] = read_id(rule, &batch->events[wakeups[i]], FIELD_TID);
	}
	/* In a loop of its own, so that the processor waits for all at once. */
	for (size_t i = 0; i < count; i++)
		machine_prefetch_thread(machines[i], tids[i]);
}

static bool heeds(const TwProvider *provider, const TwEventType *type)
{
	return ((const Linux *)provider)->rules[type->index] != NULL;
}

static void free_linux(TwProvider *provider)
{
	Linux *self = (Linux *)provider;
	for (size_t i = 0; i < self->rule_count; i++)
		rule_free(self->rules[i]);
	g_free(self->rules);
	g_array_unref(provider->gaps);
	g_free(provider->recordings);
	g_free(self->wakes);
	g_ptr_array_unref(self->machines);
	g_free(self->machines_by_trace);
	g_hash_table_unref(self->machines_by_host);
	g_free(self);
}

static void add_kernel_trace(Linux *self, TwStates *states, const TwTrace *trace)
{
	g_autofree char *host = tw_provider_host_name(trace);
	Machine *machine = g_hash_table_lookup(self->machines_by_host, host);
	if (!machine) {
		machine = machine_new(states, host);
		g_ptr_array_add(self->machines, machine);
		g_hash_table_insert(self->machines_by_host, g_steal_pointer(&host), machine);
	}
	self->machines_by_trace[trace->index] = machine;
}

static void add_rules(Linux *self, const TwTrace *trace)
{
	g_autofree char *host = tw_provider_host_name(trace);
	Machine *machine = g_hash_table_lookup(self->machines_by_host, host);
	/* System calls may be in one trace, and the scheduler in another. */
	if (tw_trace_is_kernel(trace))
		self->machines_by_trace[trace->index] = machine;
	const bool is_kernel = self->machines_by_trace[trace->index] != NULL;
	for (size_t i = 0; machine && i < trace->event_type_count; i++) {
		const TwEventType *type = trace->event_types[i];
		const Rule *rule = self->rules[type->index] =
			is_kernel ? rule_new_kernel(machine, type) : rule_new_user_space(machine, type);
		self->wakes[type->index] = rule && (rule->effect == on_waking || rule->effect == on_wakeup);
	}
}

static TwProvider *start(G_GNUC_UNUSED const TwProviderType *type, TwStates *states,
                         const TwTraceset *traceset)
{
	const size_t trace_count = tw_traceset_trace_count(traceset);
	Linux *self = g_new(Linux, 1);
	self->provider = (TwProvider){ .take = take, .free = free_linux, .foresee = foresee, .heeds = heeds };
	self->machines = g_ptr_array_new_with_free_func((GDestroyNotify)machine_free);
	self->machines_by_host = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	self->machines_by_trace = g_new0(Machine *, trace_count);
	self->rule_count = tw_traceset_event_type_count(traceset);
	self->wakes = g_new0(bool, self->rule_count);
	self->rules = g_new0(Rule *, self->rule_count);
	for (size_t i = 0; i < trace_count; i++) {
		if (names_running_threads(tw_traceset_trace(traceset, i)))
			add_kernel_trace(self, states, tw_traceset_trace(traceset, i));
	}
	bool *is_kernel = self->provider.recordings = g_new(bool, trace_count);
	for (size_t i = 0; i < trace_count; i++) {
		add_rules(self, tw_traceset_trace(traceset, i));
		is_kernel[i] = self->machines_by_trace[i] != NULL;
	}
	self->provider.gaps = tw_gaps_find(traceset, is_kernel);
	return &self->provider;
}

static TwProvider *start_midway(const TwProviderType *type, TwStates *states, const TwTraceset *traceset)
{
	Linux *self = (Linux *)start(type, states, traceset);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		if (self->machines_by_trace[i])
			self->machines_by_trace[i]->is_midway = true;
	}
	return &self->provider;
}

static bool shows(G_GNUC_UNUSED const TwProviderType *type, G_GNUC_UNUSED const TwTraceset *traceset,
                  const TwTrace *trace)
{
	return tw_trace_is_kernel(trace) || names_running_threads(trace);
}

const TwProviderType tw_linux_provider = {
	.name = "linux",
	.version = "3",
	.needs = "a Linux kernel trace that has sched_switch events (lttng enable-event --kernel 'sched_*')",
	.knows = knows,
	.start = start,
	.start_midway = start_midway,
	.shows = shows,
	.row_groups = tw_linux_row_groups,
};
