/* Probes, which LTTng calls contexts. The daemon cannot list them. */
#include <linux/perf_event.h>

#include "control/lttng/private.h"

enum {
	IN_USER = 1 << TW_DOMAIN_USER,
	IN_KERNEL = 1 << TW_DOMAIN_KERNEL,
	IN_BOTH = IN_USER | IN_KERNEL,
};

typedef struct {
	TwProbe probe; /* First, so that a probe leads back to its context. */
	unsigned domains;
	enum lttng_event_context_type type;
	uint32_t counter_type;
	uint64_t counter;
} Context;

#define CONTEXT(name, summary, domains, type)                                                                \
	{                                                                                                        \
		{ name, summary }, domains, LTTNG_EVENT_CONTEXT_##type, 0, 0                                         \
	}
#define COUNTER(name, summary, type, counter)                                                                \
	{ { "perf:thread:" name, summary " of the thread" },                                                     \
	  IN_USER,                                                                                               \
	  LTTNG_EVENT_CONTEXT_PERF_THREAD_COUNTER,                                                               \
	  PERF_TYPE_##type,                                                                                      \
	  PERF_COUNT_##counter },                                                                                \
	{                                                                                                        \
		{ "perf:cpu:" name, summary " of the CPU" }, IN_KERNEL, LTTNG_EVENT_CONTEXT_PERF_CPU_COUNTER,        \
			PERF_TYPE_##type, PERF_COUNT_##counter                                                           \
	}

static const Context contexts[] = {
	CONTEXT("procname", "The name of the thread", IN_BOTH, PROCNAME),
	CONTEXT("vpid", "The process id, in its own namespace", IN_BOTH, VPID),
	CONTEXT("vtid", "The thread id, in its own namespace", IN_BOTH, VTID),
	CONTEXT("pid", "The process id", IN_KERNEL, PID),
	CONTEXT("tid", "The thread id", IN_KERNEL, TID),
	CONTEXT("ppid", "The parent's process id", IN_KERNEL, PPID),
	CONTEXT("vppid", "The parent's process id, in its own namespace", IN_KERNEL, VPPID),
	CONTEXT("pthread_id", "The POSIX thread", IN_USER, PTHREAD_ID),
	CONTEXT("ip", "The address of the tracepoint in the code", IN_USER, IP),
	CONTEXT("prio", "The thread's priority", IN_KERNEL, PRIO),
	CONTEXT("nice", "The thread's nice value", IN_KERNEL, NICE),
	CONTEXT("hostname", "The host name, as the process sees it", IN_KERNEL, HOSTNAME),
	CONTEXT("callstack-kernel", "The kernel's call stack", IN_KERNEL, CALLSTACK_KERNEL),
	CONTEXT("callstack-user", "The program's call stack", IN_KERNEL, CALLSTACK_USER),
	CONTEXT("interruptible", "Whether interrupts are on", IN_KERNEL, INTERRUPTIBLE),
	CONTEXT("preemptible", "Whether the thread can be preempted", IN_KERNEL, PREEMPTIBLE),
	CONTEXT("need_reschedule", "Whether the thread is due to give way", IN_KERNEL, NEED_RESCHEDULE),
	CONTEXT("migratable", "Whether the thread can move to another CPU", IN_KERNEL, MIGRATABLE),
	CONTEXT("uid", "The real user id", IN_KERNEL, UID),
	CONTEXT("vuid", "The real user id, in its own namespace", IN_BOTH, VUID),
	CONTEXT("gid", "The real group id", IN_KERNEL, GID),
	CONTEXT("vgid", "The real group id, in its own namespace", IN_BOTH, VGID),
	CONTEXT("euid", "The effective user id", IN_KERNEL, EUID),
	CONTEXT("veuid", "The effective user id, in its own namespace", IN_BOTH, VEUID),
	CONTEXT("egid", "The effective group id", IN_KERNEL, EGID),
	CONTEXT("vegid", "The effective group id, in its own namespace", IN_BOTH, VEGID),
	CONTEXT("suid", "The saved user id", IN_KERNEL, SUID),
	CONTEXT("vsuid", "The saved user id, in its own namespace", IN_BOTH, VSUID),
	CONTEXT("sgid", "The saved group id", IN_KERNEL, SGID),
	CONTEXT("vsgid", "The saved group id, in its own namespace", IN_BOTH, VSGID),
	CONTEXT("cgroup_ns", "The control group namespace", IN_BOTH, CGROUP_NS),
	CONTEXT("ipc_ns", "The IPC namespace", IN_BOTH, IPC_NS),
	CONTEXT("mnt_ns", "The mount namespace", IN_BOTH, MNT_NS),
	CONTEXT("net_ns", "The network namespace", IN_BOTH, NET_NS),
	CONTEXT("pid_ns", "The process id namespace", IN_BOTH, PID_NS),
	CONTEXT("time_ns", "The time namespace", IN_BOTH, TIME_NS),
	CONTEXT("user_ns", "The user namespace", IN_BOTH, USER_NS),
	CONTEXT("uts_ns", "The host name namespace", IN_BOTH, UTS_NS),
	COUNTER("cpu-cycles", "Cycles", HARDWARE, HW_CPU_CYCLES),
	COUNTER("instructions", "Instructions", HARDWARE, HW_INSTRUCTIONS),
	COUNTER("cache-references", "Cache references", HARDWARE, HW_CACHE_REFERENCES),
	COUNTER("cache-misses", "Cache misses", HARDWARE, HW_CACHE_MISSES),
	COUNTER("branches", "Branches", HARDWARE, HW_BRANCH_INSTRUCTIONS),
	COUNTER("branch-misses", "Mispredicted branches", HARDWARE, HW_BRANCH_MISSES),
	COUNTER("task-clock", "Running time", SOFTWARE, SW_TASK_CLOCK),
	COUNTER("page-fault", "Page faults", SOFTWARE, SW_PAGE_FAULTS),
	COUNTER("major-faults", "Major page faults", SOFTWARE, SW_PAGE_FAULTS_MAJ),
	COUNTER("context-switches", "Context switches", SOFTWARE, SW_CONTEXT_SWITCHES),
	COUNTER("cpu-migrations", "Migrations", SOFTWARE, SW_CPU_MIGRATIONS),
};

void ctl_list_probes(G_GNUC_UNUSED TwTracerData *self, TwDomain domain, GPtrArray *into)
{
	for (size_t i = 0; i < G_N_ELEMENTS(contexts); i++)
		if (contexts[i].domains & (1U << domain))
			g_ptr_array_add(into, (void *)&contexts[i].probe);
}

bool ctl_attach(G_GNUC_UNUSED TwTracerData *self, const TwSession *session, const TwChannel *channel,
                const TwProbe *probe, GError **error)
{
	const Context *context = (const Context *)probe;
	struct lttng_event_context request = { .ctx = context->type };
	if (g_str_has_prefix(probe->name, "perf:")) {
		request.u.perf_counter.type = context->counter_type;
		request.u.perf_counter.config = context->counter;
		g_strlcpy(request.u.perf_counter.name, probe->name, sizeof request.u.perf_counter.name);
		g_strdelimit(request.u.perf_counter.name, ":-", '_');
	}
	CTL_CALL;
	g_autoptr(CtlHandle) handle = ctl_handle(session->name, channel->domain, channel->scope);
	const int result = lttng_add_context(handle, &request, NULL, channel->name);
	return result == -LTTNG_ERR_UST_CONTEXT_EXIST ||
	       ctl_succeeded(result, error, "attach '%s' in session '%s'", probe->name, session->name);
}
