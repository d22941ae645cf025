/* How threads, CPUs and interrupts look on a timeline, and which threads matter most. */
#include <inttypes.h>
#include <stdio.h>

#include "provider/linux/linux.h"
#include "provider/linux/machine.h"
#include "state/query.h"

/* Whoever traced a program most likely wants to see that first, and the tracer itself hardly at all. */
enum {
	TIER_INSTRUMENTED,
	TIER_USER,
	TIER_KERNEL,
	TIER_TRACER,
	TIER_NEVER_RAN,
};

static TwValue value_in(const TwStates *states, const TwKey *folder, const char *name, TwTime time)
{
	const TwKey *key = folder ? tw_states_child(states, folder, name) : NULL;
	return key ? tw_states_last_known(states, key, time) : (TwValue){ .kind = TW_VALUE_NONE };
}

/* "" if there is none. */
static const char *text_in(const TwStates *states, const TwKey *folder, const char *name, TwTime time)
{
	const TwValue value = value_in(states, folder, name, time);
	return value.kind == TW_VALUE_STRING ? value.bytes.data : "";
}

/* The folder "`things`/`id`" of the host of `row`, or NULL. */
static const TwKey *find_folder(const TwStates *states, const TwKey *row, const char *things, int64_t id)
{
	char name[24];
	snprintf(name, sizeof name, "%" PRId64, id);
	const TwKey *folder = tw_states_child(states, tw_key_host(row), things);
	return folder ? tw_states_child(states, folder, name) : NULL;
}

static char *thread_name(G_GNUC_UNUSED const TwRowGroup *group, const TwStates *states, const TwKey *row,
                         TwTime time)
{
	const char *name = text_in(states, row, "name", time);
	return g_strdup(*name ? name : "?");
}

/* The ordinary reasons for a wait go without saying. */
static char *describe_call_or_wait(G_GNUC_UNUSED const TwRowGroup *group,
                                   G_GNUC_UNUSED const TwStates *states, G_GNUC_UNUSED const TwKey *row,
                                   const TwInterval *detail)
{
	static const char *const ordinary[] = { "sleeping", "idle", "parked", "woken", NULL };
	const char *word = detail->value.kind == TW_VALUE_STRING ? detail->value.bytes.data : NULL;
	return word && !g_strv_contains(ordinary, word) ? g_strdup(word) : NULL;
}

static int thread_tier(const TwStates *states, const TwKey *row, int64_t pid)
{
	/* A loss makes every waiting thread unknown, which is no sign of life. */
	const uint64_t changes = tw_states_change_count(states, tw_states_child(states, row, "status"));
	if (changes <= 1 || (changes == 2 && strcmp(text_in(states, row, "status", TW_TIME_MAX), "unknown") == 0))
		return TIER_NEVER_RAN;
	const char *kind = text_in(states, find_folder(states, row, "processes", pid), "kind", TW_TIME_MAX);
	if (strcmp(kind, KIND_KERNEL) == 0)
		return TIER_KERNEL;
	/* LTTng-UST names its own threads after the program's: "shop-ust". */
	if (strcmp(kind, KIND_INSTRUMENTED) == 0)
		return g_str_has_suffix(text_in(states, row, "name", TW_TIME_MAX), "-ust") ? TIER_TRACER
		                                                                           : TIER_INSTRUMENTED;
	const char *process = text_in(states, find_folder(states, row, "threads", pid), "name", TW_TIME_MAX);
	return g_str_has_prefix(process, "lttng") ? TIER_TRACER : TIER_USER;
}

/* A thread whose process is not known stands for it. */
static int64_t pid_of(const TwStates *states, const TwKey *row)
{
	const TwValue known = value_in(states, row, "pid", TW_TIME_MAX);
	return known.kind == TW_VALUE_SIGNED ? known.signed_int : g_ascii_strtoll(tw_key_name(row), NULL, 10);
}

static TwRank rank_thread(G_GNUC_UNUSED const TwRowGroup *group, const TwStates *states, const TwKey *row)
{
	const int64_t pid = pid_of(states, row);
	return (TwRank){ thread_tier(states, row, pid), pid };
}

static char *process_name(G_GNUC_UNUSED const TwRowGroup *group, const TwStates *states, const TwKey *row,
                          TwTime time)
{
	const int64_t pid = pid_of(states, row);
	const char *name = text_in(states, find_folder(states, row, "processes", pid), "name", time);
	if (!*name)
		name = text_in(states, find_folder(states, row, "threads", pid), "name", time);
	return g_strdup(*name ? name : "process");
}

static char *cpu_name(G_GNUC_UNUSED const TwRowGroup *group, G_GNUC_UNUSED const TwStates *states,
                      const TwKey *row, G_GNUC_UNUSED TwTime time)
{
	return g_strconcat("CPU ", tw_key_name(row), NULL);
}

static char *describe_cpu_thread(G_GNUC_UNUSED const TwRowGroup *group, const TwStates *states,
                                 const TwKey *row, const TwInterval *detail)
{
	const int64_t tid = detail->value.signed_int;
	if (tid == IDLE_TID)
		return NULL;
	const char *name = text_in(states, find_folder(states, row, "threads", tid), "name", detail->end - 1);
	return g_strdup_printf("%s%s%" PRId64, name, *name ? " " : "", tid);
}

static char *describe_cpu(G_GNUC_UNUSED const TwRowGroup *group, G_GNUC_UNUSED const TwStates *states,
                          G_GNUC_UNUSED const TwKey *row, const TwInterval *detail)
{
	return g_strdup_printf("CPU %" PRId64, detail->value.signed_int);
}

/* "27 virtio0", "27" or "local_timer". */
static char *irq_name(G_GNUC_UNUSED const TwRowGroup *group, const TwStates *states, const TwKey *row,
                      TwTime time)
{
	const char *id = tw_key_name(row);
	const char *name = text_in(states, row, "name", time);
	return *name && strcmp(name, id) != 0 ? g_strconcat(id, " ", name, NULL) : g_strdup(id);
}

static const TwValueStyle thread_styles[] = {
	{ "user", "user", "user", TW_TEXTURE_SOLID, true },
	{ "syscall", "syscall", "syscall", TW_TEXTURE_DENSE, true },
	{ "interrupted", "interrupted", "interrupted", TW_TEXTURE_FALLING, true },
	{ "runnable", "runnable", "runnable", TW_TEXTURE_LIGHT, true },
	{ "blocked", "blocked", "blocked", TW_TEXTURE_DOTTED, false },
	{ "unknown", "unknown", "unknown", TW_TEXTURE_DOUBTFUL, false },
	{ 0 },
};

static const TwValueStyle cpu_styles[] = {
	{ "user", "user", "user", TW_TEXTURE_SOLID, true },
	{ "syscall", "syscall", "syscall", TW_TEXTURE_DENSE, true },
	{ "irq", "IRQ", "interrupted", TW_TEXTURE_FALLING, true },
	{ "softirq", "softirq", "softirq", TW_TEXTURE_RISING, true },
	{ "idle", "idle", "idle", TW_TEXTURE_DOTTED, false },
	{ "unknown", "unknown", "unknown", TW_TEXTURE_DOUBTFUL, false },
	{ 0 },
};

static const TwValueStyle irq_styles[] = {
	{ "active", "in the handler", "interrupted", TW_TEXTURE_SOLID, true },
	{ "unknown", "unknown", "unknown", TW_TEXTURE_DOUBTFUL, false },
	{ 0 },
};

static const TwValueStyle softirq_styles[] = {
	{ "active", "running", "softirq", TW_TEXTURE_SOLID, true },
	{ "raised", "raised", "runnable", TW_TEXTURE_LIGHT, true },
	{ "unknown", "unknown", "unknown", TW_TEXTURE_DOUBTFUL, false },
	{ 0 },
};

static const TwRowGroup threads = {
	.title = "threads",
	.folder = "threads",
	.state = "status",
	.detail = "syscall",
	.second_detail = "wait",
	.waker = "waker",
	.styles = thread_styles,
	.shows_id = true,
	.name = thread_name,
	.describe_detail = describe_call_or_wait,
	.rank = rank_thread,
	.family_name = process_name,
};

static const TwRowGroup cpus = {
	.title = "CPUs",
	.folder = "cpus",
	.state = "status",
	.detail = "thread",
	.styles = cpu_styles,
	.name = cpu_name,
	.describe_detail = describe_cpu_thread,
};

static const TwRowGroup irqs = {
	.title = "IRQs",
	.folder = "irqs",
	.state = "status",
	.detail = "cpu",
	.styles = irq_styles,
	.name = irq_name,
	.describe_detail = describe_cpu,
};

static const TwRowGroup softirqs = {
	.title = "softirqs",
	.folder = "softirqs",
	.state = "status",
	.detail = "cpu",
	.styles = softirq_styles,
	.describe_detail = describe_cpu,
};

static const TwRowGroup frequencies = {
	.title = "CPU frequencies",
	.kind = TW_ROWS_GRAPHS,
	.folder = "cpus",
	.state = "frequency",
	.unit = "Hz",
	.name = cpu_name,
};

const TwRowGroup *const tw_linux_row_groups[] = { &threads, &cpus, &irqs, &softirqs, &frequencies, NULL };
