/* Listing sessions, with their channels and rules. Functions that give an int give LTTng's result. */
#include "control/lttng/private.h"

static int read_kernel_rules(TwSession *session, CtlHandle *handle, const TwChannel *channel)
{
	g_autofree CtlEvent *events = NULL;
	const int count = lttng_list_events(handle, channel->name, &events);
	for (int i = 0; i < count; i++) {
		TwTracingRule *rule = ctl_rule_from_event(&events[i]);
		if (!rule)
			continue;
		tw_tracing_rule_set_channel(rule, channel->name);
		g_ptr_array_add(session->rules, rule);
	}
	return count;
}

TwChannel *ctl_read_channel(struct lttng_channel *listed, TwDomain domain, TwBufferScope scope)
{
	TwChannel *channel = tw_channel_new(domain, listed->name);
	/* For the kernel the daemon only repeats the request that made the channel. Its own requests say "off".
	 */
	channel->is_enabled = domain == TW_DOMAIN_KERNEL || listed->enabled;
	channel->buffer_size = listed->attr.subbuf_size;
	channel->buffer_count = listed->attr.num_subbuf;
	channel->scope = scope;
	channel->when_full = listed->attr.overwrite ? TW_WHEN_FULL_OVERWRITE : TW_WHEN_FULL_DISCARD;
	channel->flush_period = (TwDuration)listed->attr.switch_timer_interval * 1000;
	lttng_channel_get_discarded_event_count(listed, &channel->lost_events);
	lttng_channel_get_lost_packet_count(listed, &channel->lost_packets);
	return channel;
}

static int read_channels(TwSession *session, TwDomain domain, TwBufferScope scope)
{
	g_autoptr(CtlHandle) handle = ctl_handle(session->name, domain, scope);
	g_autofree struct lttng_channel *channels = NULL;
	const int count = lttng_list_channels(handle, &channels);
	int result =
		count == -LTTNG_ERR_KERN_CHAN_NOT_FOUND || count == -LTTNG_ERR_UST_CHAN_NOT_FOUND ? 0 : count;
	for (int i = 0; i < count && result >= 0; i++) {
		/* The Java and Python agents keep theirs in the user domain. */
		if (g_pattern_match_simple("lttng_*_channel", channels[i].name))
			continue;
		TwChannel *channel = ctl_read_channel(&channels[i], domain, scope);
		g_ptr_array_add(session->channels, channel);
		if (domain == TW_DOMAIN_KERNEL)
			result = read_kernel_rules(session, handle, channel);
	}
	return domain == TW_DOMAIN_USER && count > 0 ? ctl_read_user_rules(session) : result;
}

/* Only those that it has: to ask about another would create it. */
static int read_domains(TwSession *session)
{
	g_autofree struct lttng_domain *domains = NULL;
	const int count = lttng_list_domains(session->name, &domains);
	int result = count;
	for (int i = 0; i < count && result >= 0; i++) {
		if (domains[i].type == LTTNG_DOMAIN_KERNEL)
			result = read_channels(session, TW_DOMAIN_KERNEL, TW_BUFFERS_GLOBAL);
		else if (domains[i].type == LTTNG_DOMAIN_UST)
			result = read_channels(session, TW_DOMAIN_USER,
			                       domains[i].buf_type == LTTNG_BUFFER_PER_PID ? TW_BUFFERS_PER_PROCESS
			                                                                   : TW_BUFFERS_PER_USER);
	}
	return result;
}

static char *snapshot_destination(const char *session)
{
	struct lttng_snapshot_output_list *outputs = NULL;
	if (lttng_snapshot_list_output(session, &outputs) < 0)
		return NULL;
	const struct lttng_snapshot_output *output = lttng_snapshot_output_list_get_next(outputs);
	const char *place = output ? lttng_snapshot_output_get_ctrl_url(output) : "";
	CtlRelay relay;
	char *destination = output && ctl_read_relay(&relay, place, lttng_snapshot_output_get_data_url(output))
	                        ? ctl_relay_url(&relay)
	                        : g_strdup(place);
	lttng_snapshot_output_list_destroy(outputs);
	return destination;
}

static TwSession *read_session(const struct lttng_session *listed)
{
	if (listed->snapshot_mode) {
		g_autofree char *destination = snapshot_destination(listed->name);
		return tw_session_new(listed->name, TW_SESSION_SNAPSHOT, destination);
	}
	CtlRelay relay;
	if (!ctl_read_relay(&relay, listed->path, NULL))
		return tw_session_new(listed->name, TW_SESSION_DIRECTORY, listed->path);
	g_autofree char *url = ctl_relay_url(&relay);
	if (listed->live_timer_interval == 0)
		return tw_session_new(listed->name, TW_SESSION_NETWORK, url);
	TwSession *session = tw_session_new(listed->name, TW_SESSION_LIVE, url);
	session->live_period = (TwDuration)listed->live_timer_interval * 1000;
	session->relay_host = g_strdup(relay.host);
	session->usual_viewer_port = (uint16_t)(relay.data_port + 1);
	return session;
}

bool ctl_list_sessions(G_GNUC_UNUSED TwTracerData *self, GPtrArray *into, GError **error)
{
	CTL_CALL;
	g_autofree struct lttng_session *sessions = NULL;
	const int count = lttng_list_sessions(&sessions);
	for (int i = 0; i < count; i++) {
		TwSession *session = read_session(&sessions[i]);
		session->is_recording = sessions[i].enabled;
		g_ptr_array_add(into, session);
	}
	return ctl_succeeded(count, error, "list the tracing sessions");
}

bool ctl_describe(G_GNUC_UNUSED TwTracerData *self, TwSession *session, GError **error)
{
	CTL_CALL;
	const int result = read_domains(session);
	/* One that has just gone, or never reached its relay, has no channels. */
	return result == -LTTNG_ERR_SESS_NOT_FOUND || result == -LTTNG_ERR_RELAYD_CONNECT_FAIL ||
	       result == -LTTNG_ERR_RELAYD_VERSION_FAIL ||
	       ctl_succeeded(result, error, "read the rules of session '%s'", session->name);
}
