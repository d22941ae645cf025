#include "tests/control/simulated.h"

#include <criterion/criterion.h>

#include "base/text.h"

const char *const simulated_names[] = { "irq_entry",    "irq_exit",     "sched_exit", "sched_switch",
	                                    "sched_wakeup", "sched_waking", NULL };

static const TwProbe thread_probe = { "thread", "The thread" };

/* With GLib's patterns, so as not to trust those under test. */
static bool records(const TwTracingRule *rule, TwDomain domain, const char *name)
{
	for (guint i = 0; i < rule->exclusions->len; i++)
		if (g_pattern_match_simple(rule->exclusions->pdata[i], name))
			return false;
	return rule->is_enabled && rule->domain == domain && g_pattern_match_simple(rule->pattern, name);
}

const TwTracingRule *simulated_recorder(const Simulated *simulated, TwDomain domain, const char *name)
{
	const TwTracingRule *found = NULL;
	for (guint i = 0; i < simulated->session->rules->len; i++) {
		const TwTracingRule *rule = simulated->session->rules->pdata[i];
		if (!records(rule, domain, name))
			continue;
		cr_assert(!found || g_str_equal(found->channel, rule->channel), "%s is recorded twice", name);
		if (!found || rule->filter)
			found = rule;
	}
	return found;
}

static bool finish_step(Simulated *simulated, TwDomain domain)
{
	simulated->steps++;
	for (unsigned i = 0; simulated_names[i]; i++)
		if (!simulated_recorder(simulated, domain, simulated_names[i]))
			simulated->silent |= 1U << i;
	return true;
}

static bool can_exclude(G_GNUC_UNUSED const TwSession *session, TwDomain domain)
{
	return domain == TW_DOMAIN_USER;
}

static TwTracerStatus check(G_GNUC_UNUSED Simulated *simulated, G_GNUC_UNUSED TwDomain domain,
                            G_GNUC_UNUSED GError **error)
{
	return TW_TRACER_READY;
}

static bool list_sessions(Simulated *simulated, GPtrArray *into, G_GNUC_UNUSED GError **error)
{
	const TwSession *session = simulated->session;
	if (!session)
		return true;
	TwSession *copy = tw_session_new(session->name, session->kind, session->destination);
	copy->is_recording = session->is_recording;
	g_ptr_array_add(into, copy);
	return true;
}

static bool describe(Simulated *simulated, TwSession *copy, G_GNUC_UNUSED GError **error)
{
	const TwSession *session = simulated->session;
	for (guint i = 0; i < session->channels->len; i++)
		tw_session_add_channel(copy, session->channels->pdata[i]);
	for (guint i = 0; i < session->rules->len; i++)
		tw_session_add_rule(copy, session->rules->pdata[i]);
	return true;
}

static bool list_tracepoints(Simulated *simulated, TwDomain domain, GPtrArray *into,
                             G_GNUC_UNUSED GError **error)
{
	for (const char *const *name = simulated_names; *name; name++)
		g_ptr_array_add(into, tw_tracepoint_new(domain, simulated->kind, *name));
	return true;
}

static void list_probes(G_GNUC_UNUSED Simulated *simulated, G_GNUC_UNUSED TwDomain domain, GPtrArray *into)
{
	g_ptr_array_add(into, (void *)&thread_probe);
}

static bool create(Simulated *simulated, const TwSession *plan, GError **error)
{
	if (simulated->session)
		return tw_fail(error, TW_ERROR_USAGE, "there is a session already");
	simulated->session = tw_session_new(plan->name, plan->kind, plan->destination);
	return true;
}

static bool destroy(Simulated *simulated, G_GNUC_UNUSED const TwSession *session,
                    G_GNUC_UNUSED GError **error)
{
	simulated_clear(simulated);
	return true;
}

static bool add_channel(Simulated *simulated, G_GNUC_UNUSED const TwSession *session,
                        const TwChannel *channel, G_GNUC_UNUSED GError **error)
{
	g_autoptr(TwChannel) bare = tw_channel_new(channel->domain, channel->name);
	tw_session_add_channel(simulated->session, bare);
	return true;
}

static bool attach(Simulated *simulated, G_GNUC_UNUSED const TwSession *session, const TwChannel *channel,
                   const TwProbe *probe, G_GNUC_UNUSED GError **error)
{
	const TwChannel *own = tw_session_find_channel(simulated->session, channel->domain, channel->name);
	g_ptr_array_add(own->probes, g_strdup(probe->name));
	return true;
}

static bool check_rule(G_GNUC_UNUSED Simulated *simulated, const TwTracingRule *rule, GError **error)
{
	return g_strcmp0(rule->filter, "bad") != 0 || tw_fail(error, TW_ERROR_USAGE, "a bad filter");
}

static void put_rule(Simulated *simulated, const TwTracingRule *rule)
{
	cr_assert(rule->domain == TW_DOMAIN_USER || rule->exclusions->len == 0);
	GPtrArray *rules = simulated->session->rules;
	tw_session_add_rule(simulated->session, rule);
	((TwTracingRule *)rules->pdata[rules->len - 1])->is_enabled = true;
}

static bool add_rule(Simulated *simulated, G_GNUC_UNUSED const TwSession *session, const TwTracingRule *rule,
                     G_GNUC_UNUSED GError **error)
{
	put_rule(simulated, rule);
	return finish_step(simulated, rule->domain);
}

static bool replace_rules(Simulated *simulated, G_GNUC_UNUSED const TwSession *session,
                          const TwTracingRule *like, const GPtrArray *kept, G_GNUC_UNUSED GError **error)
{
	const GPtrArray *rules = simulated->session->rules;
	for (guint i = 0; i < rules->len; i++) {
		TwTracingRule *rule = rules->pdata[i];
		if (rule->domain == like->domain && rule->kind == like->kind &&
		    g_str_equal(rule->channel, like->channel) && g_str_equal(rule->pattern, like->pattern))
			rule->is_enabled = false;
	}
	for (guint i = 0; i < kept->len; i++)
		put_rule(simulated, kept->pdata[i]);
	return finish_step(simulated, like->domain);
}

static bool set_recording(Simulated *simulated, G_GNUC_UNUSED const TwSession *session, bool is_recording,
                          G_GNUC_UNUSED GError **error)
{
	simulated->session->is_recording = is_recording;
	return true;
}

static bool poll_flushed(Simulated *simulated, G_GNUC_UNUSED const TwSession *session, bool *is_flushed,
                         G_GNUC_UNUSED GError **error)
{
	*is_flushed = simulated->polls_to_flush == 0;
	simulated->polls_to_flush -= !*is_flushed;
	return true;
}

static char *snapshot(G_GNUC_UNUSED Simulated *simulated, const TwSession *session, const char *folder,
                      G_GNUC_UNUSED GError **error)
{
	return g_strdup(folder ? folder : session->destination);
}

TwTracer *simulated_open(Simulated *simulated)
{
	static const TwTracerOps ops = {
		"simulated", can_exclude,   check,         list_sessions, list_tracepoints, list_probes,
		describe,    create,        destroy,       add_channel,   attach,           check_rule,
		add_rule,    replace_rules, set_recording, poll_flushed,  snapshot,
	};
	return tw_tracer_new(&ops, simulated);
}

void simulated_clear(Simulated *simulated)
{
	tw_session_free(simulated->session);
	simulated->session = NULL;
}
