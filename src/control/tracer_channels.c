/* Adding channels to a session, and probes to its channels. */
#include "base/text.h"
#include "control/tracer.h"

TwTracingList *tw_tracer_list_probes(TwTracer *tracer, TwDomain domain, G_GNUC_UNUSED GError **error)
{
	TW_TRACER_TURN(tracer);
	TwTracingList *list = tw_tracing_list_new(TW_LIST_OF_PROBES);
	tracer->ops->list_probes(tracer->self, domain, list->items);
	return list;
}

static const TwProbe *find_probe(TwTracer *tracer, TwDomain domain, const char *name, GError **error)
{
	g_autoptr(TwTracingList) probes = tw_tracer_list_probes(tracer, domain, NULL);
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	for (guint i = 0; i < probes->items->len; i++) {
		const TwProbe *probe = probes->items->pdata[i];
		if (g_str_equal(probe->name, name))
			return probe;
		g_ptr_array_add(names, (void *)probe->name);
	}
	g_ptr_array_add(names, NULL);
	const char *nearest = tw_nearest_name(name, (const char *const *)names->pdata);
	if (nearest)
		tw_fail(error, TW_ERROR_NOT_FOUND, "the %s domain has no probe '%s'; did you mean '%s'?",
		        tw_domain_name(domain), name, nearest);
	else
		tw_fail(error, TW_ERROR_NOT_FOUND,
		        "the %s domain has no probe '%s'; 'tracewalk control probes' lists them",
		        tw_domain_name(domain), name);
	return NULL;
}

static bool check_power_of_two(uint64_t number, const char *what, GError **error)
{
	if ((number & (number - 1)) == 0)
		return true;
	return tw_fail(error, TW_ERROR_USAGE,
	               "the %s of buffers must be a power of two, such as %" G_GUINT64_FORMAT
	               ", and not %" G_GUINT64_FORMAT,
	               what, UINT64_C(1) << (63 - __builtin_clzll(number)), number);
}

/* All that can be known beforehand, because a channel cannot be taken back. */
static bool check_channel(TwTracer *tracer, const TwSession *session, const TwChannel *channel,
                          GError **error)
{
	if (!*channel->name)
		return tw_fail(error, TW_ERROR_USAGE, "a channel's name cannot be empty");
	if (tw_session_find_channel(session, channel->domain, channel->name))
		return tw_fail(error, TW_ERROR_USAGE,
		               "session '%s' already has a %s channel '%s'; choose another name", session->name,
		               tw_domain_name(channel->domain), channel->name);
	for (guint i = 0; i < channel->probes->len; i++)
		if (!find_probe(tracer, channel->domain, channel->probes->pdata[i], error))
			return false;
	return check_power_of_two(channel->buffer_size, "size", error) &&
	       check_power_of_two(channel->buffer_count, "number", error);
}

bool tw_tracer_add_channel(TwTracer *tracer, const char *session, const TwChannel *channel, GError **error)
{
	TW_TRACER_TURN(tracer);
	g_autoptr(TwSession) found = tw_tracer_get_session(tracer, session, error);
	if (!found || !check_channel(tracer, found, channel, error) ||
	    !tracer->ops->add_channel(tracer->self, found, channel, error))
		return false;
	for (guint i = 0; i < channel->probes->len; i++)
		if (!tw_tracer_attach(tracer, session, channel->domain, channel->name, channel->probes->pdata[i],
		                      error))
			return false;
	return true;
}

char *tw_tracer_choose_channel(TwTracer *tracer, const TwSession *session, TwDomain domain, const char *named,
                               GError **error)
{
	const TwChannel *found = tw_session_find_channel(session, domain, named);
	if (found)
		return g_strdup(found->name);
	if (named) {
		tw_fail(error, TW_ERROR_NOT_FOUND,
		        "session '%s' has no %s channel '%s'; 'tracewalk control channels' lists them", session->name,
		        tw_domain_name(domain), named);
		return NULL;
	}
	g_autoptr(TwChannel) usual = tw_channel_new(domain, NULL);
	return tw_tracer_add_channel(tracer, session->name, usual, error) ? g_strdup(usual->name) : NULL;
}

bool tw_tracer_attach(TwTracer *tracer, const char *session, TwDomain domain, const char *channel,
                      const char *probe, GError **error)
{
	TW_TRACER_TURN(tracer);
	g_autoptr(TwSession) before = tw_tracer_get_session(tracer, session, error);
	const TwProbe *found = before ? find_probe(tracer, domain, probe, error) : NULL;
	g_autofree char *first = found ? tw_tracer_choose_channel(tracer, before, domain, channel, error) : NULL;
	g_autoptr(TwSession) after = first ? tw_tracer_get_session(tracer, session, error) : NULL;
	if (!after)
		return false;
	for (guint i = 0; i < after->channels->len; i++) {
		const TwChannel *each = after->channels->pdata[i];
		if (each->domain == domain && (!channel || g_str_equal(each->name, channel)) &&
		    !tracer->ops->attach(tracer->self, after, each, found, error))
			return false;
	}
	return true;
}
