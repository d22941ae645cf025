/* tracewalk control: create and add-channel. */
#include "base/time_parse.h"
#include "cli/control.h"

static struct {
	char *relay;
	char *live_period;
	char *buffer_size;
	char *buffer_count;
	char *flush_period;
	GStrv probes;
	gboolean live;
	gboolean snapshot;
	gboolean start;
	gboolean per_process;
	gboolean overwrite;
	gboolean discard;
} flags;

static bool read_period(const char *flag, const char *text, TwDuration *period, GError **error)
{
	return !text || (tw_duration_from_string(text, period, NULL) && *period > 0) ||
	       fail_usage(error, "%s: '%s' is not a duration, such as 100ms", flag, text);
}

/* Buffers come in powers of two, so every unit is one too. */
static bool read_size(const char *text, uint64_t *size, GError **error)
{
	static const char *const units[][3] = {
		{ "", "B", "B" }, { "K", "KB", "KiB" }, { "M", "MB", "MiB" }, { "G", "GB", "GiB" }
	};
	if (!text)
		return true;
	g_autofree char *digits = g_strndup(text, strspn(text, G_CSET_DIGITS));
	const bool has_number = g_ascii_string_to_unsigned(digits, 10, 1, UINT32_MAX, size, NULL);
	for (size_t power = 0; has_number && power < G_N_ELEMENTS(units); power++) {
		for (size_t i = 0; i < G_N_ELEMENTS(units[power]); i++) {
			if (g_ascii_strcasecmp(text + strlen(digits), units[power][i]) == 0) {
				*size <<= 10 * power;
				return true;
			}
		}
	}
	return fail_usage(error, "--buffer-size: '%s' is not a size, such as 256K or 4M", text);
}

static bool read_count(const char *text, uint64_t *count, GError **error)
{
	return !text || g_ascii_string_to_unsigned(text, 10, 1, UINT32_MAX, count, NULL) ||
	       fail_usage(error, "--buffers: '%s' is not a number of buffers, such as 8", text);
}

static TwChannel *channel_from_flags(const char *name, GError **error)
{
	uint64_t size = 0;
	uint64_t count = 0;
	TwDuration flush_period = 0;
	if (!read_size(flags.buffer_size, &size, error) || !read_count(flags.buffer_count, &count, error) ||
	    !read_period("--flush-period", flags.flush_period, &flush_period, error))
		return NULL;
	if (flags.overwrite && flags.discard) {
		fail_usage(error, "give --overwrite or --discard, not both");
		return NULL;
	}
	TwChannel *channel = tw_channel_new(control_domain(), name);
	tw_channel_set_buffers(channel, size, count);
	tw_channel_set_flush_period(channel, flush_period);
	if (flags.per_process)
		tw_channel_set_scope(channel, TW_BUFFERS_PER_PROCESS);
	if (flags.overwrite || flags.discard)
		tw_channel_set_when_full(channel, flags.overwrite ? TW_WHEN_FULL_OVERWRITE : TW_WHEN_FULL_DISCARD);
	for (GStrv list = flags.probes; list && *list; list++) {
		g_auto(GStrv) probes = g_strsplit(*list, ",", 0);
		for (GStrv probe = probes; *probe; probe++)
			tw_channel_add_probe(channel, *probe);
	}
	return channel;
}

/* Otherwise a channel waits until it is needed, and can still be added with other buffers. */
static bool describes_channel(void)
{
	return control_flags.channel || control_flags.kernel || flags.buffer_size || flags.buffer_count ||
	       flags.flush_period || flags.probes || flags.per_process || flags.overwrite || flags.discard;
}

static bool check_create_flags(bool has_patterns, GError **error)
{
	if (flags.live && flags.snapshot)
		return fail_usage(error, "a session is --live or --snapshot, not both");
	if (control_flags.output && (flags.relay || flags.live))
		return fail_usage(error, "with %s the relay writes the trace; leave out --output",
		                  flags.relay ? "--relay" : "--live");
	if (control_flags.output && (!*control_flags.output || strstr(control_flags.output, "://")))
		return fail_usage(error, "--output needs a folder; for a relay, give --relay");
	if (!has_patterns && (flags.start || control_flags.filter))
		return fail_usage(error, "%s needs tracepoints; add a pattern, such as 'app:*'",
		                  flags.start ? "--start" : "--filter");
	return true;
}

static TwSession *new_plan(const char *name)
{
	if (flags.live)
		return tw_session_new(name, TW_SESSION_LIVE, flags.relay);
	if (!flags.relay)
		return tw_session_new(name, flags.snapshot ? TW_SESSION_SNAPSHOT : TW_SESSION_DIRECTORY,
		                      control_flags.output);
	g_autofree char *url = g_strconcat(strstr(flags.relay, "://") ? "" : "net://", flags.relay, NULL);
	return tw_session_new(name, flags.snapshot ? TW_SESSION_SNAPSHOT : TW_SESSION_NETWORK, url);
}

static bool run_create(Invocation *invocation, GError **error)
{
	flags.live |= flags.live_period != NULL;
	TwDuration live_period = 0;
	g_autoptr(TwTracer) tracer = control_open(invocation, &control_create_subcommand, 1, UINT_MAX, error);
	if (!tracer || !check_create_flags(control_rest(invocation)[0] != NULL, error) ||
	    !read_period("--live-period", flags.live_period, &live_period, error))
		return false;
	g_autoptr(TwChannel) channel = channel_from_flags(control_flags.channel, error);
	if (!channel)
		return false;
	const char *name = control_session(invocation);
	g_autoptr(TwSession) plan = new_plan(name);
	tw_session_set_live_period(plan, live_period);
	if (describes_channel())
		tw_session_add_channel(plan, channel);
	for (const char *const *pattern = control_rest(invocation); *pattern; pattern++) {
		g_autoptr(TwTracingRule) rule = control_rule(TW_TRACEPOINT_STATIC, *pattern);
		tw_session_add_rule(plan, rule);
	}
	if (!tw_tracer_create(tracer, plan, error))
		return false;
	if (!flags.start || tw_tracer_start(tracer, name, error))
		return control_show_session(invocation, tracer, name, error);
	tw_tracer_destroy(tracer, name, NULL);
	return false;
}

static bool run_add_channel(Invocation *invocation, GError **error)
{
	g_autoptr(TwTracer) tracer = control_open(invocation, &control_add_channel_subcommand, 2, 2, error);
	g_autoptr(TwChannel) channel = tracer ? channel_from_flags(control_rest(invocation)[0], error) : NULL;
	return channel && tw_tracer_add_channel(tracer, control_session(invocation), channel, error);
}

#define PROBE_OPTION                                                                                         \
	{                                                                                                        \
		"probe", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.probes, "Attach probes, as in vtid,procname",     \
			"LIST"                                                                                           \
	}
#define CHANNEL_OPTIONS                                                                                      \
	KERNEL_OPTION,                                                                                           \
		TEXT_OPTION("buffer-size", &flags.buffer_size, "Of each buffer: a power of two, such as 256K",       \
	                "SIZE"),                                                                                 \
		TEXT_OPTION("buffers", &flags.buffer_count, "How many for each CPU: a power of two", "N"),           \
		FLAG_OPTION("per-process", &flags.per_process, "Buffers for each process, not for each user"),       \
		FLAG_OPTION("overwrite", &flags.overwrite, "When full, lose the oldest (default for snapshots)"),    \
		FLAG_OPTION("discard", &flags.discard, "When full, lose the newest (default otherwise)"),            \
		TEXT_OPTION("flush-period", &flags.flush_period, "Write buffers this often, full or not", "PERIOD"), \
		PROBE_OPTION

static const GOptionEntry create_options[] = {
	TEXT_OPTION("output", &control_flags.output, "Write here (default: under ~/lttng-traces)", "DIR"),
	TEXT_OPTION("relay", &flags.relay, "Send to the relay at HOST[:CONTROL_PORT:DATA_PORT]", "ADDRESS"),
	FLAG_OPTION("live", &flags.live, "Let it be viewed as it runs, through a relay"),
	TEXT_OPTION("live-period", &flags.live_period, "Likewise, sending this often (default: 1s)", "PERIOD"),
	FLAG_OPTION("snapshot", &flags.snapshot, "Keep events in memory until 'control snapshot'"),
	FLAG_OPTION("start", &flags.start, "Start recording at once"),
	FILTER_OPTION,
	TEXT_OPTION("channel", &control_flags.channel, "Name its first channel (default: channel0)", "NAME"),
	CHANNEL_OPTIONS,
	G_OPTION_ENTRY_NULL,
};

static const GOptionEntry channel_options[] = { CHANNEL_OPTIONS, G_OPTION_ENTRY_NULL };

const Subcommand control_create_subcommand = {
	.name = "control create",
	.operands = "SESSION [PATTERN...]",
	.summary = "Create a tracing session that records some tracepoints",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_FORMAT | OPTIONS_NO_TRACE,
	.own_options = create_options,
	.run = run_create,
};

const Subcommand control_add_channel_subcommand = {
	.name = "control add-channel",
	.operands = "SESSION CHANNEL",
	.summary = "Add a channel, with buffers of its own",
	.manual = CONTROL_MANUAL,
	.shared_options = OPTIONS_NO_TRACE,
	.own_options = channel_options,
	.run = run_add_channel,
};
