/* Each command makes an errand. One for a session that was not made here waits until the user allows it. */
#include "ui/fail.h"
#include "views/tracing/tracing.h"

#define LIVE_PERIOD (TW_SECOND / 10)
#define BUFFER_SIZE (UINT64_C(1) << 20)
#define BUFFER_COUNT 8

static const struct {
	const char *intent;
	const char *done;
} words[] = {
	[ERRAND_LOOK] = { "look at", "Looked at" },   [ERRAND_CREATE] = { "create", "Created" },
	[ERRAND_ENABLE] = { "turn on", "Turned on" }, [ERRAND_DISABLE] = { "turn off", "Turned off" },
	[ERRAND_ATTACH] = { "add", "Added" },         [ERRAND_START] = { "start", "Started" },
	[ERRAND_PAUSE] = { "pause", "Paused" },       [ERRAND_STOP] = { "stop", "Stopped" },
	[ERRAND_SNAPSHOT] = { "snapshot", "Wrote" },  [ERRAND_DESTROY] = { "destroy", "Destroyed" },
};

static const char *object_of(const Errand *errand)
{
	if (errand->rule)
		return tw_tracing_rule_pattern(errand->rule);
	if (errand->snapshot)
		return errand->snapshot;
	return errand->probe ? errand->probe : errand->session;
}

char *tracing_describe_done(const Tracing *tracing, const Errand *errand)
{
	const View *view = &tracing->base;
	if (errand->kind == ERRAND_CREATE) {
		g_autofree char *start = browser_key_for(view->browser, view, "start-session");
		g_autofree char *watch = browser_key_for(view->browser, view, "watch-session");
		return g_strdup_printf("Created %s: turn tracepoints on, then %s starts it and %s watches it",
		                       errand->session, start, watch);
	}
	const char *filter = errand->rule ? tw_tracing_rule_filter(errand->rule) : NULL;
	return g_strconcat(words[errand->kind].done, " ", object_of(errand), filter ? " if " : NULL, filter,
	                   NULL);
}

static void offer(const Tracing *tracing, const char *command, const char *session)
{
	g_autofree char *line = g_strconcat(command, " ", session, NULL);
	browser_prompt(tracing->base.browser, line);
}

/* Takes over `errand`. */
static bool request(Tracing *tracing, Errand *errand)
{
	g_clear_pointer(&tracing->unconfirmed, errand_free);
	if (g_hash_table_contains(tracing->allowed, errand->session)) {
		tracing_send(tracing, errand);
	} else {
		tracing->unconfirmed = errand;
		offer(tracing, "allow-changes", errand->session);
	}
	return true;
}

static bool allow_changes(const Call *call, G_GNUC_UNUSED GError **error)
{
	Tracing *tracing = (Tracing *)call->view;
	g_hash_table_add(tracing->allowed, g_strdup(call->argument));
	if (tracing->unconfirmed && g_str_equal(tracing->unconfirmed->session, call->argument))
		tracing_send(tracing, g_steal_pointer(&tracing->unconfirmed));
	return true;
}

char *tracing_advise(View *view, const Command *command)
{
	const Errand *errand = ((Tracing *)view)->unconfirmed;
	if (command->run != allow_changes || !errand)
		return NULL;
	return g_strdup_printf("Not made here: Enter to %s %s, Esc to leave it", words[errand->kind].intent,
	                       object_of(errand));
}

static const TracingRow *need_row(const Tracing *tracing, GError **error)
{
	const TracingRow *row = tracing_current(tracing);
	if (!row && tracing->survey && tracing->survey->advice)
		fail(error, "%s", tracing->survey->advice);
	else if (!row)
		fail(error, "%s",
		     tracing->survey ? "there is no tracing session" : "pick a session in :tracing first");
	return row;
}

static Errand *errand_for_row(ErrandKind kind, const TracingRow *row, TwTracingRule *rule)
{
	Errand *errand = errand_new(kind, tw_session_name(row->session));
	errand->rule = rule;
	return errand;
}

static TwTracingRule *need_rule(const TracingRow *row, GError **error)
{
	TwTracingRule *rule = row ? tracing_row_rule(row) : NULL;
	if (row && !rule)
		fail(error, "move to a tracepoint first");
	return rule;
}

bool tracing_toggle(Tracing *tracing, GError **error)
{
	const TracingRow *row = need_row(tracing, error);
	TwTracingRule *rule = need_rule(row, error);
	if (!row || !rule)
		return false;
	const bool turns_on = row->enabled < row->members;
	request(tracing, errand_for_row(turns_on ? ERRAND_ENABLE : ERRAND_DISABLE, row, rule));
	if (!tracing->unconfirmed) {
		g_hash_table_insert(tracing->toggled, g_strdup(row->key), turns_on ? tracing : NULL);
		tracing_rows_build(tracing);
	}
	return true;
}

static bool toggle(const Call *call, GError **error)
{
	return tracing_toggle((Tracing *)call->view, error);
}

static bool filter(const Call *call, GError **error)
{
	Tracing *tracing = (Tracing *)call->view;
	const TracingRow *row = need_row(tracing, error);
	TwTracingRule *rule = need_rule(row, error);
	if (!row || !rule)
		return false;
	tw_tracing_rule_set_filter(rule, call->argument);
	return request(tracing, errand_for_row(ERRAND_ENABLE, row, rule));
}

static bool change_pattern(const Call *call, ErrandKind kind, GError **error)
{
	Tracing *tracing = (Tracing *)call->view;
	const TracingRow *row = need_row(tracing, error);
	return row && request(tracing, errand_for_row(kind, row,
	                                              tw_tracing_rule_new(row->domain, TW_TRACEPOINT_STATIC,
	                                                                  call->argument)));
}

static bool enable_tracepoints(const Call *call, GError **error)
{
	return change_pattern(call, ERRAND_ENABLE, error);
}

static bool disable_tracepoints(const Call *call, GError **error)
{
	return change_pattern(call, ERRAND_DISABLE, error);
}

static bool add_tracepoint(const Call *call, GError **error)
{
	Tracing *tracing = (Tracing *)call->view;
	const TracingRow *row = need_row(tracing, error);
	if (!row)
		return false;
	g_auto(GStrv) parts = g_regex_split_simple(" +", call->argument, G_REGEX_RAW, 0);
	for (TwTracepointKind kind = TW_TRACEPOINT_KPROBE;
	     g_strv_length(parts) == 3 && tw_tracepoint_kind_name(kind); kind++)
		if (g_str_equal(parts[0], tw_tracepoint_kind_name(kind)))
			return request(tracing, errand_for_row(ERRAND_ENABLE, row,
			                                       tw_tracing_rule_new_dynamic(kind, parts[1], parts[2])));
	return fail(error, "give kprobe, function, uprobe or sdt, a name and a place: kprobe opens do_sys_open");
}

static bool attach_probe(const Call *call, GError **error)
{
	Tracing *tracing = (Tracing *)call->view;
	const TracingRow *row = need_row(tracing, error);
	if (!row)
		return false;
	Errand *errand = errand_for_row(ERRAND_ATTACH, row, NULL);
	errand->domain = row->domain;
	errand->channel = row->channel ? g_strdup(tw_channel_name(row->channel)) : NULL;
	errand->probe = g_strdup(call->argument);
	return request(tracing, errand);
}

static void complete_probe(const Call *call, GPtrArray *candidates)
{
	const Tracing *tracing = (Tracing *)call->view;
	const TracingRow *row = tracing_current(tracing);
	const TwTracingList *probes = row ? tracing->survey->probes[row->domain] : NULL;
	for (size_t i = 0; probes && i < tw_tracing_list_count(probes); i++)
		g_ptr_array_add(candidates, g_strdup(tw_probe_name(tw_tracing_list_probe(probes, i))));
}

static void complete_session(const Call *call, GPtrArray *candidates)
{
	const TracerSurvey *survey = ((Tracing *)call->view)->survey;
	for (size_t i = 0; survey && survey->sessions && i < tw_tracing_list_count(survey->sessions); i++)
		g_ptr_array_add(candidates, g_strdup(tw_session_name(tw_tracing_list_session(survey->sessions, i))));
}

static bool change_session(const Call *call, ErrandKind kind, GError **error)
{
	const TracingRow *row = need_row((Tracing *)call->view, error);
	return row && request((Tracing *)call->view, errand_for_row(kind, row, NULL));
}

static bool start(const Call *call, GError **error)
{
	return change_session(call, ERRAND_START, error);
}

static bool pause_session(const Call *call, GError **error)
{
	return change_session(call, ERRAND_PAUSE, error);
}

static bool stop(const Call *call, GError **error)
{
	return change_session(call, ERRAND_STOP, error);
}

static bool snapshot(const Call *call, GError **error)
{
	return change_session(call, ERRAND_SNAPSHOT, error);
}

/* Without a name it only offers the command, so that Enter confirms. */
static bool destroy(const Call *call, GError **error)
{
	Tracing *tracing = (Tracing *)call->view;
	if (*call->argument) {
		tracing_send(tracing, errand_new(ERRAND_DESTROY, call->argument));
		return true;
	}
	const TracingRow *row = need_row(tracing, error);
	if (row)
		offer(tracing, "destroy-session", tw_session_name(row->session));
	return row != NULL;
}

static bool create(const Call *call, GError **error)
{
	Tracing *tracing = (Tracing *)call->view;
	g_auto(GStrv) parts = g_regex_split_simple(" +", call->argument, G_REGEX_RAW, 0);
	if (g_strv_length(parts) > 2)
		return fail(error, "give a name, and perhaps a relay as HOST:CONTROL_PORT:DATA_PORT");
	Errand *errand = errand_new(ERRAND_CREATE, parts[0]);
	errand->plan = tw_session_new(parts[0], TW_SESSION_LIVE, parts[1]);
	tw_session_set_live_period(errand->plan, LIVE_PERIOD);
	g_autoptr(TwChannel) channel = tw_channel_new(TW_DOMAIN_USER, NULL);
	tw_channel_set_buffers(channel, BUFFER_SIZE, BUFFER_COUNT);
	tw_channel_add_probe(channel, "vpid");
	tw_channel_add_probe(channel, "vtid");
	tw_channel_add_probe(channel, "procname");
	tw_session_add_channel(errand->plan, channel);
	tracing_send(tracing, errand);
	browser_show(call->browser, call->view);
	return true;
}

static bool watch(const Call *call, GError **error)
{
	Tracing *tracing = (Tracing *)call->view;
	const TracingRow *row = need_row(tracing, error);
	guint64 port = 0;
	if (!row)
		return false;
	if (*call->argument && !g_ascii_string_to_unsigned(call->argument, 10, 1, UINT16_MAX, &port, NULL))
		return fail(error, "'%s' is not a port; give the one on which the relay serves viewers",
		            call->argument);
	if (tracing_is_watched(tracing, row->session))
		return fail(error, "%s is open already", tw_session_name(row->session));
	g_autofree char *source = tw_session_source(row->session, (uint16_t)port);
	if (!source)
		return fail(error, "%s is not live, so its trace is only on the relay's disk",
		            tw_session_name(row->session));
	const bool guesses_port = port == 0 && tw_session_kind(row->session) == TW_SESSION_LIVE;
	g_autoptr(GError) cause = NULL;
	return browser_add_traces(call->browser, source, &cause) ||
	       fail(error, "%s%s", cause->message,
	            guesses_port ? "; :watch-session PORT tries another port" : "");
}

static bool show(const Call *call, G_GNUC_UNUSED GError **error)
{
	if (!call->view->focused)
		tracing_send((Tracing *)call->view, errand_new(ERRAND_LOOK, NULL));
	browser_toggle(call->browser, call->view);
	return true;
}

const Command tracing_commands[] = {
	{ "tracing", NULL, "Show or close this machine's tracing sessions", show, NULL },
	{ "toggle-tracepoint", NULL, "Turn the tracepoint or group on or off", toggle, NULL },
	{ "filter-tracepoint", "CONDITION", "Record it only if this holds, as in size > 100", filter, NULL },
	{ "enable-tracepoints", "PATTERN", "Turn on the tracepoints that match, now or later", enable_tracepoints,
	  NULL },
	{ "disable-tracepoints", "PATTERN", "Turn off the tracepoints that match", disable_tracepoints, NULL },
	{ "add-tracepoint", "KIND NAME PLACE", "Add a kprobe, function, uprobe or sdt tracepoint", add_tracepoint,
	  NULL },
	{ "attach-probe", "NAME", "Record this with every event", attach_probe, complete_probe },
	{ "create-session", "NAME [RELAY]", "Create a live tracing session", create, NULL },
	{ "watch-session", "[PORT]", "Add the session's events to those that are open", watch, NULL },
	{ "start-session", NULL, "Start the session, or carry on", start, NULL },
	{ "pause-session", NULL, "Pause the session", pause_session, NULL },
	{ "stop-session", NULL, "Stop the session, and complete its trace", stop, NULL },
	{ "snapshot-session", NULL, "Write out a snapshot session's buffers", snapshot, NULL },
	{ "destroy-session", "[NAME]", "End it for good; its files stay; Enter confirms", destroy,
	  complete_session },
	{ "allow-changes", "NAME", "Let keys change a session that was not made here", allow_changes,
	  complete_session },
	{ 0 },
};
