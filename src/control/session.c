#include "control/model.h"

TwSession *tw_session_new(const char *name, TwSessionKind kind, const char *destination)
{
	TwSession *session = g_new0(TwSession, 1);
	session->name = g_strdup(name ? name : "");
	session->kind = kind;
	session->destination = g_strdup(destination ? destination : "");
	session->channels = g_ptr_array_new_with_free_func((GDestroyNotify)tw_channel_free);
	session->rules = tw_tracing_rules_new();
	return session;
}

void tw_session_free(TwSession *session)
{
	if (!session)
		return;
	g_free(session->name);
	g_free(session->destination);
	g_free(session->relay_host);
	g_ptr_array_unref(session->channels);
	g_ptr_array_unref(session->rules);
	g_free(session);
}

void tw_session_set_live_period(TwSession *session, TwDuration period)
{
	session->live_period = period;
}

void tw_session_add_channel(TwSession *session, const TwChannel *channel)
{
	g_ptr_array_add(session->channels, tw_channel_copy(channel));
}

void tw_session_add_rule(TwSession *session, const TwTracingRule *rule)
{
	g_ptr_array_add(session->rules, tw_tracing_rule_copy(rule));
}

const char *tw_session_name(const TwSession *session)
{
	return session->name;
}

TwSessionKind tw_session_kind(const TwSession *session)
{
	return session->kind;
}

bool tw_session_is_recording(const TwSession *session)
{
	return session->is_recording;
}

const char *tw_session_destination(const TwSession *session)
{
	return session->destination;
}

TwDuration tw_session_live_period(const TwSession *session)
{
	return session->live_period;
}

char *tw_session_source(const TwSession *session, uint16_t viewer_port)
{
	if (session->relay_host)
		return g_strdup_printf("net://%s:%u/host/%s/%s", session->relay_host,
		                       viewer_port ? viewer_port : session->usual_viewer_port, g_get_host_name(),
		                       session->name);
	return g_path_is_absolute(session->destination) ? g_strdup(session->destination) : NULL;
}

size_t tw_session_channel_count(const TwSession *session)
{
	return session->channels->len;
}

const TwChannel *tw_session_channel(const TwSession *session, size_t index)
{
	return tw_array_item(session->channels, index);
}

size_t tw_session_rule_count(const TwSession *session)
{
	return session->rules->len;
}

const TwTracingRule *tw_session_rule(const TwSession *session, size_t index)
{
	return tw_array_item(session->rules, index);
}

const TwChannel *tw_session_find_channel(const TwSession *session, TwDomain domain, const char *name)
{
	for (guint i = 0; i < session->channels->len; i++) {
		const TwChannel *channel = session->channels->pdata[i];
		if (channel->domain == domain && (name ? g_str_equal(channel->name, name) : channel->is_enabled))
			return channel;
	}
	return NULL;
}
