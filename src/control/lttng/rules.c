/* Enabling and disabling rules. */
#include "control/glob.h"
#include "control/lttng/private.h"

bool ctl_check_rule(G_GNUC_UNUSED TwTracerData *self, const TwTracingRule *rule, GError **error)
{
	if (!g_utf8_validate(rule->pattern, -1, NULL) ||
	    (rule->filter && !g_utf8_validate(rule->filter, -1, NULL)))
		return tw_fail(error, TW_ERROR_USAGE, "a tracepoint's name and filter must be UTF-8");
	if (strchr(rule->pattern, '\\') || strstr(rule->pattern, "**"))
		return tw_fail(error, TW_ERROR_USAGE,
		               "'%s' is not a pattern of tracepoints; write their names, with one * for any text",
		               rule->pattern);
	if (rule->filter && tw_tracing_rule_is_dynamic(rule))
		return tw_fail(
			error, TW_ERROR_UNSUPPORTED,
			"LTTng cannot filter a dynamic tracepoint such as '%s'; record it all, and filter the trace",
			rule->pattern);
	CTL_CALL;
	g_autoptr(CtlEvent) event = ctl_event_from_rule(rule, error);
	return event && (!rule->filter || ctl_check_filter(rule->filter, error));
}

static bool enable(CtlHandle *handle, const TwTracingRule *rule, GError **error)
{
	g_autoptr(CtlEvent) event = ctl_event_from_rule(rule, error);
	if (!event)
		return false;
	const int result =
		lttng_enable_event_with_exclusions(handle, event, rule->channel, rule->filter,
	                                       (int)rule->exclusions->len, (char **)rule->exclusions->pdata);
	return result == -LTTNG_ERR_UST_EVENT_ENABLED ||
	       (result == -LTTNG_ERR_KERN_EVENT_EXIST && !tw_tracing_rule_is_dynamic(rule)) ||
	       ctl_succeeded(result, error, "enable '%s' in session '%s'", rule->pattern, handle->session_name);
}

/* Every rule of that channel with that pattern: LTTng cannot tell them apart. */
static bool disable(CtlHandle *handle, const TwTracingRule *like, const char *pattern, GError **error)
{
	g_autoptr(CtlEvent) event = lttng_event_create();
	g_strlcpy(event->name, pattern, sizeof event->name);
	event->loglevel = -1;
	event->type = LTTNG_EVENT_ALL;
	if (like->domain == TW_DOMAIN_KERNEL && !tw_tracing_rule_is_dynamic(like))
		event->type = like->kind == TW_TRACEPOINT_SYSCALL ? LTTNG_EVENT_SYSCALL : LTTNG_EVENT_TRACEPOINT;
	return ctl_succeeded(lttng_disable_event_ext(handle, event, like->channel, NULL), error,
	                     "disable '%s' in session '%s'", like->pattern, handle->session_name);
}

static CtlHandle *handle_for(const TwSession *session, const TwTracingRule *rule)
{
	const TwChannel *channel = tw_session_find_channel(session, rule->domain, rule->channel);
	return ctl_handle(session->name, rule->domain, channel ? channel->scope : TW_BUFFERS_DEFAULT);
}

bool ctl_add_rule(G_GNUC_UNUSED TwTracerData *self, const TwSession *session, const TwTracingRule *rule,
                  GError **error)
{
	CTL_CALL;
	g_autoptr(CtlHandle) handle = handle_for(session, rule);
	return enable(handle, rule, error);
}

/*
 * A bridge keeps events flowing between the disabling of a pattern and the enabling of its new rules. It is
 * those rules under another spelling, with a needless backslash. NULL if there is no such spelling.
 */
static char *bridge_pattern(const TwTracingRule *like)
{
	const char *pattern = like->pattern;
	if (like->domain != TW_DOMAIN_USER || !tw_glob_is_wide(pattern) || strchr(pattern, '\\') ||
	    strlen(pattern) + 1 >= LTTNG_SYMBOL_NAME_LEN)
		return NULL;
	const int stars = (int)strspn(pattern, "*");
	/* Every name is PROVIDER:EVENT. */
	return pattern[stars] ? g_strdup_printf("%.*s\\%s", stars, pattern, pattern + stars) : g_strdup("*\\:*");
}

bool ctl_is_spent_bridge(const TwTracingRule *rule)
{
	return !rule->is_enabled && strchr(rule->pattern, '\\');
}

static bool enable_as(CtlHandle *handle, const GPtrArray *rules, const char *pattern, GError **error)
{
	for (guint i = 0; i < rules->len; i++) {
		g_autoptr(TwTracingRule) rule = tw_tracing_rule_copy(rules->pdata[i]);
		g_free(rule->pattern);
		rule->pattern = g_strdup(pattern);
		if (!enable(handle, rule, error))
			return false;
	}
	return true;
}

bool ctl_replace_rules(G_GNUC_UNUSED TwTracerData *self, const TwSession *session, const TwTracingRule *like,
                       const GPtrArray *kept, GError **error)
{
	CTL_CALL;
	g_autoptr(CtlHandle) handle = handle_for(session, like);
	g_autofree char *bridge = kept->len > 0 ? bridge_pattern(like) : NULL;
	const bool is_replaced = (!bridge || enable_as(handle, kept, bridge, error)) &&
	                         disable(handle, like, like->pattern, error) &&
	                         enable_as(handle, kept, like->pattern, error);
	const bool is_tidy = !bridge || disable(handle, like, bridge, is_replaced ? error : NULL);
	return is_replaced && is_tidy;
}
