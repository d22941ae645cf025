/* Looking up threads and CPUs in the states. */
#include "analysis/why/host.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/text.h"
#include "provider/provider.h"
#include "state/query.h"
#include "tracewalk/live.h"

static const char *const thread_statuses[] = {
	[STATUS_UNKNOWN] = "unknown",         [STATUS_USER] = "user",         [STATUS_SYSCALL] = "syscall",
	[STATUS_INTERRUPTED] = "interrupted", [STATUS_RUNNABLE] = "runnable", [STATUS_BLOCKED] = "blocked",
};

static const TwKey *child(const TwStates *states, const TwKey *parent, const char *name)
{
	return parent ? tw_states_child(states, parent, name) : NULL;
}

static const TwKey *numbered_key(const Host *host, const char *group, int32_t number, const char *name)
{
	char text[16];
	snprintf(text, sizeof text, "%" PRId32, number);
	return child(host->states, child(host->states, child(host->states, host->folder, group), text), name);
}

const TwKey *host_thread_key(const Host *host, int32_t tid, const char *name)
{
	return numbered_key(host, "threads", tid, name);
}

static void append_name(GString *list, const char *name)
{
	g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", name);
}

/* The folders (const TwKey *) of the hosts that have states. */
static GPtrArray *list_hosts(const TwTraceset *traceset, const TwStates *states)
{
	GPtrArray *folders = g_ptr_array_new();
	const TwKey *hosts = tw_states_child(states, NULL, TW_HOSTS_FOLDER);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		g_autofree char *name = tw_provider_host_name(tw_traceset_trace(traceset, i));
		const TwKey *folder = child(states, hosts, name);
		if (folder && !g_ptr_array_find(folders, folder, NULL))
			g_ptr_array_add(folders, (gpointer)folder);
	}
	return folders;
}

static bool choose_host(Host *host, const GPtrArray *folders, const AskedThread *question, GError **error)
{
	g_autoptr(GString) all = g_string_new(NULL);
	g_autoptr(GString) having = g_string_new(NULL);
	unsigned named = 0;
	unsigned found = 0;
	for (guint i = 0; i < folders->len; i++) {
		const Host candidate = { .states = host->states, .folder = folders->pdata[i] };
		const char *name = tw_key_name(candidate.folder);
		append_name(all, name);
		if (question->host && strcmp(question->host, name) != 0)
			continue;
		named++;
		if (!host_thread_key(&candidate, question->tid, "status"))
			continue;
		found++;
		append_name(having, name);
		host->folder = candidate.folder;
		host->name = name;
	}
	if (question->host && named == 0)
		return tw_fail(error, TW_ERROR_NOT_FOUND,
		               "there is no kernel trace of host \"%s\"; there is one of: %s", question->host,
		               all->str);
	if (found == 0)
		return tw_fail(error, TW_ERROR_NOT_FOUND, "there is no thread %" PRId32 " in the kernel trace of %s",
		               question->tid, question->host ? question->host : all->str);
	if (found > 1)
		return tw_fail(error, TW_ERROR_USAGE, "several hosts have a thread %" PRId32 "; choose one of: %s",
		               question->tid, having->str);
	return true;
}

static GArray *list_cpus(const Host *host)
{
	GArray *cpus = g_array_new(false, false, sizeof(HostCpu));
	const TwKey *folder = child(host->states, host->folder, "cpus");
	const size_t count = tw_states_key_count(host->states);
	for (size_t i = 0; folder && i < count; i++) {
		const TwKey *key = tw_states_key(host->states, i);
		if (tw_key_parent(key) != folder)
			continue;
		const int32_t number = (int32_t)g_ascii_strtoll(tw_key_name(key), NULL, 10);
		const HostCpu cpu = { number, { host_cpu_at(host, number, "thread", TW_TIME_MIN).end, TW_TIME_MAX } };
		g_array_append_val(cpus, cpu);
	}
	return cpus;
}

bool host_open(Host *host, const TwTraceset *traceset, const TwStates *states, const AskedThread *question,
               GError **error)
{
	*host = (Host){ .states = states };
	if (question->tid == IDLE_TID)
		return tw_fail(error, TW_ERROR_USAGE, "thread 0 is an idle CPU, which waits for nothing");
	g_autoptr(GPtrArray) folders = list_hosts(traceset, states);
	if (!choose_host(host, folders, question, error))
		return false;
	tw_traceset_range(traceset, &host->range);
	/* Of a live traceset, the states may be a little behind, and have nothing of what was dropped. */
	host->range.begin = CLAMP(tw_traceset_kept_since(traceset), host->range.begin, host->range.end);
	if (tw_traceset_is_live(traceset) && tw_states_have_caught_up(states))
		host->range.end = CLAMP(tw_states_built_until(states) - 1, host->range.begin, host->range.end);
	host->cpus = list_cpus(host);
	return true;
}

void host_close(Host *host)
{
	g_clear_pointer(&host->cpus, g_array_unref);
}

static TwInterval key_at(const Host *host, const TwKey *key, TwTime time)
{
	return key ? tw_states_at(host->states, key, time)
	           : (TwInterval){ .begin = TW_TIME_MIN, .end = TW_TIME_MAX };
}

TwInterval host_thread_at(const Host *host, int32_t tid, const char *name, TwTime time)
{
	return key_at(host, host_thread_key(host, tid, name), time);
}

TwInterval host_cpu_at(const Host *host, int32_t cpu, const char *name, TwTime time)
{
	return key_at(host, numbered_key(host, "cpus", cpu, name), time);
}

static const char *text_of(TwValue value)
{
	return value.kind == TW_VALUE_STRING ? value.bytes.data : NULL;
}

Stretch stretch_of(int32_t tid, TwInterval status)
{
	Stretch stretch = { tid, STATUS_GONE, status.begin, status.end };
	for (size_t i = 0; i < G_N_ELEMENTS(thread_statuses) && stretch.status == STATUS_GONE; i++) {
		if (g_strcmp0(text_of(status.value), thread_statuses[i]) == 0)
			stretch.status = (Status)i;
	}
	return stretch;
}

const char *stretch_status_name(Stretch stretch)
{
	return thread_statuses[stretch.status == STATUS_GONE ? STATUS_UNKNOWN : stretch.status];
}

bool stretch_is_on_cpu(Stretch stretch)
{
	return stretch.status == STATUS_USER || stretch.status == STATUS_SYSCALL ||
	       stretch.status == STATUS_INTERRUPTED;
}

TwRange stretch_within(Stretch stretch, TwRange window)
{
	return (TwRange){ CLAMP(stretch.begin, window.begin, window.end),
		              CLAMP(stretch.end, window.begin, window.end) };
}

Stretch host_stretch_at(const Host *host, int32_t tid, TwTime time)
{
	return stretch_of(tid, host_thread_at(host, tid, "status", time));
}

const char *host_thread_name(const Host *host, int32_t tid, TwTime time)
{
	const TwKey *key = host_thread_key(host, tid, "name");
	if (!key)
		return "";
	/* A thread may run before any event names it. */
	const TwInterval interval = tw_states_at(host->states, key, time);
	const char *name =
		text_of(tw_states_last_known(host->states, key, interval.begin == TW_TIME_MIN ? interval.end : time));
	return name ? name : "";
}

const char *host_thread_syscall(const Host *host, int32_t tid, TwTime time)
{
	return text_of(host_thread_at(host, tid, "syscall", time).value);
}

bool host_is_in_interrupt(const Host *host, int32_t cpu, TwTime time)
{
	const char *status = text_of(host_cpu_at(host, cpu, "status", time).value);
	return g_strcmp0(status, "irq") == 0 || g_strcmp0(status, "softirq") == 0;
}

static bool lacks_thread(const Host *host, const HostCpu *cpu, TwTime begin, TwTime end)
{
	const TwKey *key = numbered_key(host, "cpus", cpu->number, "thread");
	TwInterval thread = key_at(host, key, begin);
	while (thread.value.kind != TW_VALUE_NONE && thread.end < end)
		thread = key_at(host, key, thread.end);
	return thread.value.kind == TW_VALUE_NONE;
}

/* While a CPU is recorded, only a loss makes its thread unknown. Its status is quicker to ask first. */
static bool cpu_lost_events(const Host *host, const HostCpu *cpu, TwRange range)
{
	const TwTime edges[] = { MAX(range.begin, cpu->recorded.begin), MIN(range.end, cpu->recorded.end) };
	if (edges[0] >= edges[1])
		return false;
	TwSlice slice;
	tw_states_slice(host->states, numbered_key(host, "cpus", cpu->number, "status"), edges, &slice, 1);
	for (size_t i = 0; i < slice.count; i++) {
		if (g_strcmp0(text_of(slice.shares[i].value), thread_statuses[STATUS_UNKNOWN]) == 0)
			return lacks_thread(host, cpu, edges[0], edges[1]);
	}
	return false;
}

bool host_lost_events(const Host *host, TwRange range)
{
	for (guint i = 0; i < host->cpus->len; i++) {
		if (cpu_lost_events(host, &g_array_index(host->cpus, HostCpu, i), range))
			return true;
	}
	return false;
}
