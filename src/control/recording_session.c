/* What a recording's session consists of. */
#include <sys/statvfs.h>
#include <unistd.h>

#include "control/recording_keeper.h"

#define LIVE_PERIOD (TW_SECOND / 10)
#define MIB (UINT64_C(1) << 20)
#define MOST_MEMORY (256 * MIB)
#define MOST_MEMORY_PER_CPU (32 * MIB)
#define LEAST_MEMORY_PER_CPU (MIB / 2)
/* Each tick of the live timer uses one up, however little it holds. */
#define BUFFER_COUNT 16
/* A monitor's relay holds this much for each CPU, which is how far its viewer may fall behind. */
#define MONITOR_FILE_SIZE (16 * MIB)
#define MONITOR_FILE_COUNT 4

static const char *const everything[] = { "*", NULL };
static const char *const user_probes[] = { "vpid", "vtid", "procname", NULL };
/* What the Linux provider and `why` read. */
static const char *const kernel_events[] = {
	"sched_switch",    "sched_wak*", "sched_process_*",   "sched_migrate_task",  "irq_*", "x86_irq_vectors_*",
	"timer_hrtimer_*", "block_rq_*", "lttng_statedump_*", "power_cpu_frequency", NULL,
};

/* User-space buffers live in /dev/shm, which is small in a container. */
static uint64_t buffer_size(void)
{
	struct statvfs shared;
	uint64_t memory = MOST_MEMORY;
	if (statvfs("/dev/shm", &shared) == 0)
		memory = MIN(memory, (uint64_t)shared.f_bavail * shared.f_frsize / 3);
	const uint64_t share = memory / (uint64_t)MAX(sysconf(_SC_NPROCESSORS_CONF), 1);
	uint64_t per_cpu = MOST_MEMORY_PER_CPU;
	while (per_cpu > share && per_cpu > LEAST_MEMORY_PER_CPU)
		per_cpu /= 2;
	return per_cpu / BUFFER_COUNT;
}

static void add_channel(TwSession *session, const TwRecordingPlan *plan, TwDomain domain,
                        const char *const *probes)
{
	g_autoptr(TwChannel) channel = tw_channel_new(domain, NULL);
	tw_channel_set_buffers(channel, buffer_size(), BUFFER_COUNT);
	if (plan->is_monitor)
		tw_channel_set_files(channel, MONITOR_FILE_SIZE, MONITOR_FILE_COUNT);
	for (; probes && *probes; probes++)
		tw_channel_add_probe(channel, *probes);
	tw_session_add_channel(session, channel);
}

/* As for lttng, a pattern may be several with commas between them. */
static void add_rules(TwSession *session, TwDomain domain, TwTracepointKind kind, const char *const *lists)
{
	for (; lists && *lists; lists++) {
		g_auto(GStrv) patterns = g_strsplit(*lists, ",", -1);
		for (GStrv pattern = patterns; *pattern; pattern++) {
			g_autoptr(TwTracingRule) rule = tw_tracing_rule_new(domain, kind, g_strstrip(*pattern));
			tw_session_add_rule(session, rule);
		}
	}
}

TwSession *tw_recording_plan_session(const TwRecordingPlan *plan, const char *name,
                                     const TwRelayDaemon *relay)
{
	g_autofree char *destination = g_strdup_printf("127.0.0.1:%u:%u", relay->control_port, relay->data_port);
	TwSession *session = tw_session_new(name, TW_SESSION_LIVE, destination);
	tw_session_set_live_period(session, LIVE_PERIOD);
	add_channel(session, plan, TW_DOMAIN_USER, user_probes);
	add_rules(session, TW_DOMAIN_USER, TW_TRACEPOINT_STATIC, plan->events ? plan->events : everything);
	if (plan->traces_kernel) {
		add_channel(session, plan, TW_DOMAIN_KERNEL, NULL);
		add_rules(session, TW_DOMAIN_KERNEL, TW_TRACEPOINT_STATIC, kernel_events);
		add_rules(session, TW_DOMAIN_KERNEL, TW_TRACEPOINT_STATIC, plan->kernel_events);
		add_rules(session, TW_DOMAIN_KERNEL, TW_TRACEPOINT_SYSCALL, everything);
	}
	return session;
}
