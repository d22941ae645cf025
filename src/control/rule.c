#include "control/model.h"

TwTracingRule *tw_tracing_rule_new(TwDomain domain, TwTracepointKind kind, const char *pattern)
{
	TwTracingRule *rule = g_new0(TwTracingRule, 1);
	rule->domain = domain;
	rule->kind = kind;
	rule->pattern = g_strdup(pattern ? pattern : "");
	rule->exclusions = g_ptr_array_new_with_free_func(g_free);
	rule->level = TW_LEVEL_UNKNOWN;
	rule->is_enabled = true;
	return rule;
}

TwTracingRule *tw_tracing_rule_new_dynamic(TwTracepointKind kind, const char *name, const char *location)
{
	TwTracingRule *rule = tw_tracing_rule_new(TW_DOMAIN_KERNEL, kind, name);
	rule->location = g_strdup(location);
	return rule;
}

TwTracingRule *tw_tracing_rule_copy(const TwTracingRule *rule)
{
	TwTracingRule *copy = g_memdup2(rule, sizeof *rule);
	copy->pattern = g_strdup(rule->pattern);
	copy->location = g_strdup(rule->location);
	copy->channel = g_strdup(rule->channel);
	copy->filter = g_strdup(rule->filter);
	copy->exclusions = g_ptr_array_new_with_free_func(g_free);
	for (guint i = 0; i < rule->exclusions->len; i++)
		g_ptr_array_add(copy->exclusions, g_strdup(rule->exclusions->pdata[i]));
	return copy;
}

void tw_tracing_rule_free(TwTracingRule *rule)
{
	if (!rule)
		return;
	g_free(rule->pattern);
	g_free(rule->location);
	g_free(rule->channel);
	g_free(rule->filter);
	g_ptr_array_unref(rule->exclusions);
	g_free(rule);
}

GPtrArray *tw_tracing_rules_new(void)
{
	return g_ptr_array_new_with_free_func((GDestroyNotify)tw_tracing_rule_free);
}

/* Empty text is none. */
static void set_text(char **member, const char *text)
{
	char *copy = text && *text ? g_strdup(text) : NULL;
	g_free(*member);
	*member = copy;
}

void tw_tracing_rule_set_channel(TwTracingRule *rule, const char *channel)
{
	set_text(&rule->channel, channel);
}

void tw_tracing_rule_set_filter(TwTracingRule *rule, const char *filter)
{
	set_text(&rule->filter, filter);
}

TwDomain tw_tracing_rule_domain(const TwTracingRule *rule)
{
	return rule->domain;
}

TwTracepointKind tw_tracing_rule_kind(const TwTracingRule *rule)
{
	return rule->kind;
}

const char *tw_tracing_rule_pattern(const TwTracingRule *rule)
{
	return rule->pattern;
}

bool tw_tracing_rule_is_enabled(const TwTracingRule *rule)
{
	return rule->is_enabled;
}

const char *tw_tracing_rule_channel(const TwTracingRule *rule)
{
	return rule->channel;
}

const char *tw_tracing_rule_filter(const TwTracingRule *rule)
{
	return rule->filter;
}

const char *tw_tracing_rule_location(const TwTracingRule *rule)
{
	return rule->location;
}

const char *tw_tracing_rule_exclusion(const TwTracingRule *rule, size_t index)
{
	return tw_array_item(rule->exclusions, index);
}

bool tw_tracing_rule_is_dynamic(const TwTracingRule *rule)
{
	return rule->kind >= TW_TRACEPOINT_KPROBE;
}
