/* How threads and CPUs look on a timeline, and which threads matter most. */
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

static int thread_tier(const TwStates *states, const TwKey *row, int64_t pid)
{
	if (tw_states_change_count(states, tw_states_child(states, row, "status")) <= 1)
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

static TwRank rank_thread(G_GNUC_UNUSED const TwRowGroup *group, const TwStates *states, const TwKey *row)
{
	const TwValue known = value_in(states, row, "pid", TW_TIME_MAX);
	const int64_t pid =
		known.kind == TW_VALUE_SIGNED ? known.signed_int : g_ascii_strtoll(tw_key_name(row), NULL, 10);
	return (TwRank){ thread_tier(states, row, pid), pid };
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

static const TwRowGroup threads = {
	.title = "threads",
	.folder = "threads",
	.state = "status",
	.detail = "syscall",
	.styles = thread_styles,
	.shows_id = true,
	.name = thread_name,
	.rank = rank_thread,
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

const TwRowGroup *const tw_linux_row_groups[] = { &threads, &cpus, NULL };
