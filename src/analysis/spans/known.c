/* The kinds whose events are known by name, in every generation of LTTng, in perf and in ftrace. */
#include <string.h>

#include "analysis/spans/discover.h"
#include "base/bytes.h"
#include "base/value.h"
#include "trace/recorded.h"

/* What a trace has that changes the meaning of its other events. */
typedef struct {
	bool has_scheduler; /* On its host. */
	bool has_wakeup;
	bool has_shared_exit; /* Early LTTng, whose entries are all the events named sys_*. */
	bool has_raw_syscalls;
	bool is_ftrace; /* Whose names are perf's, without the subsystem. */
} Dialect;

typedef void Recogniser(TwSpanKind *kind, const TwEventType *type, const Dialect *dialect);

static bool is_named(const TwEventType *type, const char *name)
{
	return strcmp(tw_span_kernel_name(type), name) == 0;
}

static bool declares(const TwTrace *trace, const char *name)
{
	for (size_t i = 0; i < trace->event_type_count; i++) {
		if (is_named(trace->event_types[i], name) && tw_event_type_seems_recorded(trace->event_types[i]))
			return true;
	}
	return false;
}

/* What follows `prefix` in `name`; NULL if it starts otherwise. */
static const char *after(const char *name, const char *prefix)
{
	return g_str_has_prefix(name, prefix) ? name + strlen(prefix) : NULL;
}

static uint64_t label_of(const char *name)
{
	return tw_bytes_hash(tw_bytes_of(name));
}

static TwEdge *add_about(TwSpanKind *kind, const TwEventType *type, TwEdgeRole role, const char *tid,
                         const char *perf_tid)
{
	TwEdge *edge = tw_span_kind_add_edge(kind, type, role);
	edge->subject = tw_span_bind(type, tid, perf_tid);
	return edge;
}

static bool names_its_thread(const TwEventType *type)
{
	const TwFieldType *context = type->scopes[TW_SCOPE_COMMON_CONTEXT];
	const TwFieldType *payload = type->scopes[TW_SCOPE_PAYLOAD];
	return (context && (tw_field_type_find(context, "tid") || tw_field_type_find(context, "vtid"))) ||
	       (payload && tw_field_type_find(payload, "perf_tid"));
}

static void add_call(TwSpanKind *kind, const TwEventType *type, TwEdgeRole role, const char *call)
{
	TwEdge *edge = tw_span_kind_add_edge(kind, type, role);
	edge->label = label_of(call);
	edge->name = g_strdup(call);
	if (role == TW_EDGE_BEGIN && strcmp(call, "unknown") == 0)
		edge->name_field = tw_span_bind(type, "id", NULL);
}

static void recognise_named_call(TwSpanKind *kind, const TwEventType *type, const Dialect *dialect)
{
	const char *name = after(type->name, "compat_") ? after(type->name, "compat_") : type->name;
	const struct {
		const char *prefix;
		TwEdgeRole role;
		bool applies;
	} forms[] = {
		{ "syscall_entry_", TW_EDGE_BEGIN, true },
		{ "syscall_exit_", TW_EDGE_END, true },
		{ "sys_", TW_EDGE_BEGIN, dialect->has_shared_exit },
		/* The raw events tell of the same calls again. */
		{ "syscalls:sys_enter_", TW_EDGE_BEGIN, !dialect->has_raw_syscalls },
		{ "syscalls:sys_exit_", TW_EDGE_END, !dialect->has_raw_syscalls },
		{ "sys_enter_", TW_EDGE_BEGIN, dialect->is_ftrace && !dialect->has_raw_syscalls },
		{ "sys_exit_", TW_EDGE_END, dialect->is_ftrace && !dialect->has_raw_syscalls },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
		if (forms[i].applies && after(name, forms[i].prefix))
			add_call(kind, type, forms[i].role, after(name, forms[i].prefix));
	}
}

static void recognise_syscall(TwSpanKind *kind, const TwEventType *type, const Dialect *dialect)
{
	if (!dialect->has_scheduler && !names_its_thread(type))
		return;
	/* A thread's last call never returns, and the next thread with its id first returns from a clone. */
	if (is_named(type, "sched_process_exit"))
		add_about(kind, type, TW_EDGE_ABANDON, "tid", "pid");
	else if (is_named(type, "sched_process_fork"))
		add_about(kind, type, TW_EDGE_ABANDON, "child_tid", "child_pid");
	else if (dialect->has_raw_syscalls &&
	         is_named(type, dialect->is_ftrace ? "sys_enter" : "raw_syscalls:sys_enter"))
		add_call(kind, type, TW_EDGE_BEGIN, "unknown");
	else if (is_named(type, dialect->is_ftrace && dialect->has_raw_syscalls ? "sys_exit"
	                                                                        : "raw_syscalls:sys_exit") ||
	         is_named(type, "exit_syscall"))
		tw_span_kind_add_edge(kind, type, TW_EDGE_END)->label = TW_ANY_LABEL;
	else
		recognise_named_call(kind, type, dialect);
}

static void recognise_wakeup(TwSpanKind *kind, const TwEventType *type, const Dialect *dialect)
{
	if (is_named(type, dialect->has_wakeup ? "sched_wakeup" : "sched_waking") ||
	    is_named(type, "sched_wakeup_new")) {
		add_about(kind, type, TW_EDGE_BEGIN, "tid", "pid")->subject_name = tw_span_bind(type, "comm", NULL);
	} else if (is_named(type, "sched_switch")) {
		add_about(kind, type, TW_EDGE_ABANDON, "prev_tid", "prev_pid");
		add_about(kind, type, TW_EDGE_END, "next_tid", "next_pid");
	}
}

/* If `name` is STEM_entry or STEM_exit, adds that edge, with STEM as its name and label. Else NULL. */
static TwEdge *add_entry_or_exit(TwSpanKind *kind, const TwEventType *type, const char *name)
{
	const bool is_entry = g_str_has_suffix(name, "_entry");
	if (!is_entry && !g_str_has_suffix(name, "_exit"))
		return NULL;
	TwEdge *edge = tw_span_kind_add_edge(kind, type, is_entry ? TW_EDGE_BEGIN : TW_EDGE_END);
	edge->name = g_strndup(name, strrchr(name, '_') - name);
	edge->label = label_of(edge->name);
	return edge;
}

static void recognise_irq(TwSpanKind *kind, const TwEventType *type, const Dialect *dialect)
{
	const char *name = tw_span_kernel_name(type);
	const bool is_bare_vector =
		dialect->is_ftrace &&
		(g_str_has_prefix(name, "local_timer_") || g_str_has_prefix(name, "reschedule_") ||
	     g_str_has_prefix(name, "call_function_") || g_str_has_prefix(name, "irq_work_"));
	if (is_named(type, "irq_handler_entry") || is_named(type, "irq_handler_exit")) {
		TwEdge *edge = add_entry_or_exit(kind, type, name);
		edge->label_field = tw_span_bind(type, "irq", NULL);
		edge->name_field = tw_span_bind(type, "name", "irq");
	} else if (is_named(type, "ipi_entry") || is_named(type, "ipi_exit") || is_bare_vector) {
		add_entry_or_exit(kind, type, name);
	} else if (after(name, "x86_irq_vectors_")) {
		add_entry_or_exit(kind, type, after(name, "x86_irq_vectors_"));
	} else if (after(name, "irq_vectors:")) {
		add_entry_or_exit(kind, type, after(name, "irq_vectors:"));
	}
}

static void recognise_softirq(TwSpanKind *kind, const TwEventType *type, G_GNUC_UNUSED const Dialect *dialect)
{
	const char *name = tw_span_kernel_name(type);
	TwEdge *edge =
		after(name, "softirq_") || after(name, "irq_softirq_") ? add_entry_or_exit(kind, type, name) : NULL;
	if (!edge)
		return;
	edge->label_field = tw_span_bind(type, "vec", NULL);
	edge->name_field = tw_span_bind(type, "vec", NULL);
	edge->naming = TW_NAMING_SOFTIRQ;
}

static void recognise_function(TwSpanKind *kind, const TwEventType *type,
                               G_GNUC_UNUSED const Dialect *dialect)
{
	const bool is_profile = after(type->name, "lttng_ust_cyg_profile:func_") ||
	                        after(type->name, "lttng_ust_cyg_profile_fast:func_");
	TwEdge *edge = is_profile ? add_entry_or_exit(kind, type, strchr(type->name, ':') + 1) : NULL;
	if (!edge)
		return;
	/* The fast variant's exit has no address. */
	edge->label = TW_ANY_LABEL;
	edge->label_field = tw_span_bind(type, "addr", NULL);
	edge->name_field = tw_span_bind(type, "addr", NULL);
	edge->naming = TW_NAMING_ADDRESS;
}

static const struct {
	const char *name;
	TwPairing pairing;
	TwKindRank rank;
	Recogniser *recognise;
	const char *description;
} known_kinds[] = {
	{ "function", TW_PAIR_THREAD, TW_RANK_FUNCTION, recognise_function, "function calls, callees included" },
	{ "syscall", TW_PAIR_CALL, TW_RANK_SYSCALL, recognise_syscall, "system calls, from entry to exit" },
	{ "wakeup", TW_PAIR_WAKEUP, TW_RANK_WAKEUP, recognise_wakeup, "from a thread's wake-up until it runs" },
	{ "irq", TW_PAIR_CPU, TW_RANK_IRQ, recognise_irq, "interrupt handlers" },
	{ "softirq", TW_PAIR_CPU, TW_RANK_SOFTIRQ, recognise_softirq, "soft interrupt handlers" },
};

const char *tw_known_span_name(size_t index)
{
	return index < G_N_ELEMENTS(known_kinds) ? known_kinds[index].name : NULL;
}

static Dialect dialect_of(const TwTrace *trace, GHashTable *scheduled_hosts)
{
	const bool is_ftrace = g_strcmp0(tw_trace_env_string(trace, "tracer_name"), "ftrace") == 0;
	return (Dialect){
		.has_scheduler = g_hash_table_contains(scheduled_hosts, trace->host),
		.has_wakeup = declares(trace, "sched_wakeup"),
		.has_shared_exit = declares(trace, "exit_syscall"),
		.has_raw_syscalls = declares(trace, is_ftrace ? "sys_enter" : "raw_syscalls:sys_enter"),
		.is_ftrace = is_ftrace,
	};
}

static Dialect *dialects_of(const TwTraceset *traceset)
{
	const size_t count = tw_traceset_trace_count(traceset);
	g_autoptr(GHashTable) scheduled_hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (size_t i = 0; i < count; i++) {
		if (declares(tw_traceset_trace(traceset, i), "sched_switch"))
			g_hash_table_add(scheduled_hosts, g_strdup(tw_traceset_trace(traceset, i)->host));
	}
	Dialect *dialects = g_new(Dialect, count);
	for (size_t i = 0; i < count; i++)
		dialects[i] = dialect_of(tw_traceset_trace(traceset, i), scheduled_hosts);
	return dialects;
}

void tw_discover_known_kinds(const TwTraceset *traceset, GPtrArray *kinds)
{
	g_autofree Dialect *dialects = dialects_of(traceset);
	for (size_t k = 0; k < G_N_ELEMENTS(known_kinds); k++) {
		g_autoptr(TwSpanKind) kind =
			tw_span_kind_new(traceset, known_kinds[k].name, known_kinds[k].pairing, known_kinds[k].rank);
		kind->description = g_strdup(known_kinds[k].description);
		for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++) {
			const TwEventType *type = tw_traceset_event_type(traceset, i);
			if (tw_trace_has_clock(type->trace))
				known_kinds[k].recognise(kind, type, &dialects[type->trace->index]);
		}
		for (guint i = 0; i < kind->edges->len; i++) {
			TwEdge *edge = kind->edges->pdata[i];
			if (edge->naming == TW_NAMING_ADDRESS)
				edge->symbols = tw_symbol_reader_new(traceset, TW_SYMBOLS_EXACT);
		}
		if (tw_span_kind_has_role(kind, TW_EDGE_BEGIN) && tw_span_kind_has_role(kind, TW_EDGE_END))
			g_ptr_array_add(kinds, g_steal_pointer(&kind));
	}
}
