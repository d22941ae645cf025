/* Listing sessions, with their channels and rules. Functions that give an int give LTTng's result. */
#include "control/lttng/private.h"

static int read_rules(TwSession *session, CtlHandle *handle, const TwChannel *channel)
{
	g_autofree CtlEvent *events = NULL;
	const int count = lttng_list_events(handle, channel->name, &events);
	for (int i = 0; i < count; i++) {
		g_autoptr(TwTracingRule) rule = ctl_rule_from_event(&events[i], channel->domain);
		if (!rule || ctl_is_spent_bridge(rule))
			continue;
		tw_tracing_rule_set_channel(rule, channel->name);
		g_ptr_array_add(session->rules, g_steal_pointer(&rule));
	}
	return count;
}

static TwChannel *read_channel(struct lttng_channel *listed, TwDomain domain, TwBufferScope scope)
{
	TwChannel *channel = tw_channel_new(domain, listed->name);
	channel->is_enabled = listed->enabled;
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
		TwChannel *channel = read_channel(&channels[i], domain, scope);
		g_ptr_array_add(session->channels, channel);
		result = read_rules(session, handle, channel);
	}
	return result;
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

bool ctl_list_sessions(G_GNUC_UNUSED void *self, const char *name, GPtrArray *into, GError **error)
{
	CTL_CALL;
	g_autofree struct lttng_session *sessions = NULL;
	const int count = lttng_list_sessions(&sessions);
	for (int i = 0; i < count; i++) {
		if (name && !g_str_equal(name, sessions[i].name))
			continue;
		g_autoptr(TwSession) session = read_session(&sessions[i]);
		session->is_recording = sessions[i].enabled;
		const int result = read_domains(session);
		if (result == -LTTNG_ERR_SESS_NOT_FOUND)
			continue;
		/* The daemon will not describe a session whose relay it cannot reach, which must still be seen and
		 * ended. */
		if (result != -LTTNG_ERR_RELAYD_CONNECT_FAIL && result != -LTTNG_ERR_RELAYD_VERSION_FAIL &&
		    !ctl_succeeded(result, error, "list the channels of session '%s'", session->name))
			return false;
		g_ptr_array_add(into, g_steal_pointer(&session));
	}
	return ctl_succeeded(count, error, "list the tracing sessions");
}
