#include "control/rework.h"

#include "base/text.h"
#include "control/glob.h"

TwRework tw_rework_begin(TwTracer *tracer, const TwSession *session, TwDomain domain)
{
	const TwRework rework = { tracer, session, domain, g_ptr_array_new(), tw_tracing_rules_new(), NULL };
	for (guint i = 0; i < session->rules->len; i++) {
		TwTracingRule *rule = session->rules->pdata[i];
		if (rule->domain == domain && tw_rule_is_in_force(rule, session))
			g_ptr_array_add(rework.current, rule);
	}
	return rework;
}

void tw_rework_clear(TwRework *rework)
{
	g_ptr_array_unref(rework->current);
	g_ptr_array_unref(rework->wanted);
	tw_tracing_list_free(rework->known);
}

/* Such rules can only be replaced together. */
static bool are_namesakes(const TwTracingRule *a, const TwTracingRule *b)
{
	return a->kind == b->kind && g_str_equal(a->channel, b->channel) && g_str_equal(a->pattern, b->pattern);
}

static gboolean are_same(const void *first, const void *second)
{
	const TwTracingRule *a = first;
	const TwTracingRule *b = second;
	if (!are_namesakes(a, b) || g_strcmp0(a->filter, b->filter) != 0 || a->levels != b->levels ||
	    (a->levels != TW_LEVELS_ALL && a->level != b->level) || a->exclusions->len != b->exclusions->len)
		return false;
	for (guint i = 0; i < a->exclusions->len; i++)
		if (!g_ptr_array_find_with_equal_func(b->exclusions, a->exclusions->pdata[i], g_str_equal, NULL))
			return false;
	return true;
}

static bool has_rule(GPtrArray *rules, const TwTracingRule *rule)
{
	return g_ptr_array_find_with_equal_func(rules, rule, are_same, NULL);
}

void tw_rework_keep(TwRework *rework, const TwTracingRule *rule)
{
	if (!has_rule(rework->wanted, rule))
		g_ptr_array_add(rework->wanted, tw_tracing_rule_copy(rule));
}

/* Unless a program that has the exclusion is running, a split would lose its other tracepoints too. */
static bool check_splittable(const TwRework *rework, const TwTracingRule *rule, const char *exclusion,
                             GError **error)
{
	for (guint i = 0; i < rework->known->items->len; i++)
		if (tw_glob_includes(exclusion, tw_tracepoint_name(rework->known->items->pdata[i])))
			return true;
	return tw_fail(
		error, TW_ERROR_NOT_FOUND,
		"cannot set '%s' apart from '%s', since there is no such tracepoint now; check the name, %s",
		exclusion, rule->pattern,
		rule->domain == TW_DOMAIN_USER ? "or start its program first" : "or load its module first");
}

static bool stays_within(const TwTracingRule *rule, const char *pattern)
{
	for (guint i = 0; i < rule->exclusions->len; i++)
		if (tw_glob_overlaps(pattern, rule->exclusions->pdata[i]))
			return false;
	return tw_glob_includes(rule->pattern, pattern);
}

/*
 * System calls go by their shortest prefixes. The kernel tries every rule on every call each time that one is
 * added, so hundreds of rules are slow to make.
 */
static char *part_for(const TwTracingRule *rule, const char *name)
{
	for (int length = 1; rule->kind == TW_TRACEPOINT_SYSCALL && name[length - 1]; length++) {
		g_autofree char *pattern = g_strdup_printf("%.*s*", length, name);
		if (stays_within(rule, pattern))
			return g_steal_pointer(&pattern);
	}
	return g_strdup(name);
}

/* Rules without exclusions for the tracepoints that `rule` takes. */
static bool keep_split(TwRework *rework, const TwTracingRule *rule, GError **error)
{
	if (!rework->known)
		rework->known = tw_tracer_list_tracepoints(rework->tracer, rework->domain, NULL, error);
	if (!rework->known)
		return false;
	for (guint i = 0; i < rule->exclusions->len; i++)
		if (!check_splittable(rework, rule, rule->exclusions->pdata[i], error))
			return false;
	for (guint i = 0; i < rework->known->items->len; i++) {
		const TwTracepoint *tracepoint = rework->known->items->pdata[i];
		if (!tw_rule_takes(rule, tracepoint))
			continue;
		g_autofree char *part = part_for(rule, tracepoint->rule->pattern);
		g_autoptr(TwTracingRule) single = tw_tracing_rule_new(rule->domain, rule->kind, part);
		tw_tracing_rule_set_channel(single, rule->channel);
		tw_tracing_rule_set_filter(single, rule->filter);
		tw_rework_keep(rework, single);
	}
	return true;
}

static void exclude(TwTracingRule *rule, const char *pattern)
{
	if (!tw_glob_overlaps(rule->pattern, pattern) || tw_rule_excludes(rule, pattern))
		return;
	for (guint i = rule->exclusions->len; i-- > 0;)
		if (tw_glob_includes(pattern, rule->exclusions->pdata[i]))
			g_ptr_array_remove_index(rule->exclusions, i);
	g_ptr_array_add(rule->exclusions, g_strdup(pattern));
}

bool tw_rework_keep_without(TwRework *rework, const TwTracingRule *rule, const char *const *patterns,
                            GError **error)
{
	g_autoptr(TwTracingRule) rest = tw_tracing_rule_copy(rule);
	for (; *patterns; patterns++) {
		if (tw_glob_includes(*patterns, rule->pattern))
			return true;
		exclude(rest, *patterns);
	}
	if (rest->exclusions->len > 0 && !rework->tracer->ops->can_exclude(rework->session, rework->domain))
		return keep_split(rework, rest, error);
	tw_rework_keep(rework, rest);
	return true;
}

/* The first namesake of `like` that is in force but not wanted; or NULL. */
static const TwTracingRule *first_unwanted(const TwRework *rework, const TwTracingRule *like)
{
	for (guint i = 0; i < rework->current->len; i++) {
		const TwTracingRule *rule = rework->current->pdata[i];
		if (are_namesakes(rule, like) && !has_rule(rework->wanted, rule))
			return rule;
	}
	return NULL;
}

static bool replace(const TwRework *rework, const TwTracingRule *like, GError **error)
{
	g_autoptr(GPtrArray) kept = g_ptr_array_new();
	for (guint i = 0; i < rework->wanted->len; i++)
		if (are_namesakes(rework->wanted->pdata[i], like))
			g_ptr_array_add(kept, rework->wanted->pdata[i]);
	return rework->tracer->ops->replace_rules(rework->tracer->self, rework->session, like, kept, error);
}

/* New rules come before old ones go, so that what both take never stops. */
static bool apply_where(const TwRework *rework, const char *channel, bool is_inside, GError **error)
{
	for (guint i = 0; i < rework->wanted->len; i++) {
		const TwTracingRule *rule = rework->wanted->pdata[i];
		if ((g_strcmp0(rule->channel, channel) == 0) == is_inside && !has_rule(rework->current, rule) &&
		    !first_unwanted(rework, rule) &&
		    !rework->tracer->ops->add_rule(rework->tracer->self, rework->session, rule, error))
			return false;
	}
	for (guint i = 0; i < rework->current->len; i++) {
		const TwTracingRule *rule = rework->current->pdata[i];
		if ((g_strcmp0(rule->channel, channel) == 0) == is_inside && first_unwanted(rework, rule) == rule &&
		    !replace(rework, rule, error))
			return false;
	}
	return true;
}

bool tw_rework_apply(const TwRework *rework, const char *last_channel, GError **error)
{
	return apply_where(rework, last_channel, false, error) && apply_where(rework, last_channel, true, error);
}
