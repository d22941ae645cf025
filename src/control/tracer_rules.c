/* Turning tracepoints on and off: which rules a session should have afterwards. */
#include "base/text.h"
#include "control/glob.h"
#include "control/location.h"
#include "control/rework.h"

static bool check_pattern(const TwTracingRule *rule, GError **error)
{
	if (!*rule->pattern)
		return tw_fail(error, TW_ERROR_USAGE, "a tracepoint's name cannot be empty; '*' stands for them all");
	if (rule->kind != TW_TRACEPOINT_STATIC && rule->domain != TW_DOMAIN_KERNEL)
		return tw_fail(error, TW_ERROR_USAGE, "tracepoints of kind %s belong to the kernel domain",
		               tw_tracepoint_kind_name(rule->kind));
	return true;
}

/* Whoever asks for a tracepoint by name need not know that it is dynamic. */
static bool is_of_kind(const TwTracingRule *rule, const TwTracingRule *request)
{
	return rule->domain == request->domain &&
	       (rule->kind == request->kind ||
	        (request->kind == TW_TRACEPOINT_STATIC && tw_tracing_rule_is_dynamic(rule)));
}

static const TwTracingRule *find_dynamic(const TwSession *session, const TwTracingRule *request)
{
	for (guint i = 0; request->kind != TW_TRACEPOINT_SYSCALL && i < session->rules->len; i++) {
		const TwTracingRule *rule = session->rules->pdata[i];
		if (rule->domain == request->domain && tw_tracing_rule_is_dynamic(rule) &&
		    g_str_equal(rule->pattern, request->pattern))
			return rule;
	}
	return NULL;
}

static bool respell_location(TwTracingRule *rule, GError **error)
{
	g_auto(TwLocation) location = { 0 };
	if (!tw_location_parse(&location, rule->kind, rule->location ? rule->location : "", error))
		return false;
	g_free(rule->location);
	rule->location = tw_location_text(&location);
	return true;
}

static bool settle_channel(TwTracer *tracer, const TwSession *session, TwTracingRule *rule, GError **error)
{
	g_autofree char *channel = tw_tracer_choose_channel(tracer, session, rule->domain, rule->channel, error);
	tw_tracing_rule_set_channel(rule, channel);
	return channel != NULL;
}

static bool enable_dynamic(TwTracer *tracer, const TwSession *session, TwTracingRule *request, GError **error)
{
	if (tw_glob_is_wide(request->pattern))
		return tw_fail(error, TW_ERROR_USAGE,
		               "the name of a dynamic tracepoint cannot contain '*', as '%s' does", request->pattern);
	const TwTracingRule *old = find_dynamic(session, request);
	if ((request->location || !old) && !respell_location(request, error))
		return false;
	if (!old)
		return tracer->ops->check_rule(tracer->self, request, error) &&
		       settle_channel(tracer, session, request, error) &&
		       tracer->ops->add_rule(tracer->self, session, request, error);
	if (!is_of_kind(old, request) ||
	    (request->location && g_strcmp0(old->location, request->location) != 0) ||
	    (request->channel && !g_str_equal(old->channel, request->channel)) ||
	    (request->filter && g_strcmp0(old->filter, request->filter) != 0))
		return tw_fail(error, TW_ERROR_USAGE,
		               "session '%s' already has a tracepoint '%s' (%s at %s), which cannot be changed; "
		               "choose another name",
		               session->name, old->pattern, tw_tracepoint_kind_name(old->kind), old->location);
	return old->is_enabled || tracer->ops->add_rule(tracer->self, session, old, error);
}

/* The channel that records all of the request's tracepoints, or else one that did; or NULL. */
static const char *home_of(const TwSession *session, const TwTracingRule *request)
{
	const TwTracingRule *home = NULL;
	for (guint i = 0; i < session->rules->len; i++) {
		const TwTracingRule *rule = session->rules->pdata[i];
		if (rule->domain != request->domain || rule->kind != request->kind ||
		    !tw_glob_includes(rule->pattern, request->pattern) ||
		    !tw_session_find_channel(session, rule->domain, rule->channel)->is_enabled)
			continue;
		if (rule->is_enabled && !tw_rule_excludes(rule, request->pattern))
			return rule->channel;
		if (!home || (tw_glob_includes(home->pattern, rule->pattern) &&
		              !tw_glob_includes(rule->pattern, home->pattern)))
			home = rule;
	}
	return home ? home->channel : NULL;
}

/* Takes back the exclusions that the request undoes. True if `rule` then does all that is asked. */
static bool widen(TwTracingRule *rule, const TwTracingRule *request)
{
	bool suffices = tw_glob_includes(rule->pattern, request->pattern);
	for (guint i = rule->exclusions->len; i-- > 0;) {
		if (tw_glob_includes(request->pattern, rule->exclusions->pdata[i]))
			g_ptr_array_remove_index(rule->exclusions, i);
		else if (tw_glob_overlaps(request->pattern, rule->exclusions->pdata[i]))
			suffices = false;
	}
	return suffices;
}

static bool lies_within(const TwTracingRule *rule, const char *const *patterns)
{
	for (; *patterns; patterns++)
		if (tw_glob_includes(*patterns, rule->pattern))
			return true;
	return false;
}

/* Has the request's channel, and no other, record what it matches but for the `settled` patterns. */
static bool claim(TwTracer *tracer, const char *name, const TwTracingRule *request,
                  const char *const *settled, GError **error)
{
	g_autoptr(TwSession) session = tw_tracer_get_session(tracer, name, error);
	if (!session)
		return false;
	g_auto(TwRework) rework = tw_rework_begin(tracer, session, request->domain);
	const char *const claimed[] = { request->pattern, NULL };
	bool is_met = false;
	for (guint i = 0; i < rework.current->len; i++) {
		g_autoptr(TwTracingRule) rule = tw_tracing_rule_copy(rework.current->pdata[i]);
		if (rule->kind != request->kind || lies_within(rule, settled)) {
			tw_rework_keep(&rework, rule);
		} else if (g_str_equal(rule->channel, request->channel) &&
		           g_strcmp0(rule->filter, request->filter) == 0 && rule->levels == TW_LEVELS_ALL &&
		           tw_glob_includes(rule->pattern, request->pattern)) {
			is_met |= widen(rule, request);
			if (!tw_rework_keep_without(&rework, rule, settled, error))
				return false;
		} else if (!tw_rework_keep_without(&rework, rule, claimed, error)) {
			return false;
		}
	}
	return (is_met || tw_rework_keep_without(&rework, request, settled, error)) &&
	       tw_rework_apply(&rework, request->channel, error);
}

static bool is_narrower_elsewhere(const TwTracingRule *rule, const TwTracingRule *request)
{
	return rule->domain == request->domain && rule->kind == request->kind &&
	       !g_str_equal(rule->channel, request->channel) &&
	       tw_glob_includes(request->pattern, rule->pattern) &&
	       !tw_glob_includes(rule->pattern, request->pattern);
}

static bool enable_static(TwTracer *tracer, const TwSession *session, TwTracingRule *request, GError **error)
{
	const bool has_channel = request->channel != NULL;
	if (!has_channel)
		tw_tracing_rule_set_channel(request, home_of(session, request));
	if (!tracer->ops->check_rule(tracer->self, request, error) ||
	    !settle_channel(tracer, session, request, error))
		return false;
	/* Unless a channel was named, what other channels record stays with them. */
	g_autoptr(GPtrArray) settled = g_ptr_array_new();
	for (guint i = 0; !has_channel && i < session->rules->len; i++) {
		const TwTracingRule *rule = session->rules->pdata[i];
		if (tw_rule_is_in_force(rule, session) && is_narrower_elsewhere(rule, request))
			g_ptr_array_add(settled, rule->pattern);
	}
	g_ptr_array_add(settled, NULL);
	if (!claim(tracer, session->name, request, (const char *const *)settled->pdata, error))
		return false;
	for (guint i = 0; settled->pdata[i]; i++) {
		g_autoptr(TwTracingRule) part =
			tw_tracing_rule_new(request->domain, request->kind, settled->pdata[i]);
		tw_tracing_rule_set_filter(part, request->filter);
		if (!tw_tracer_enable(tracer, session->name, part, error))
			return false;
	}
	return true;
}

bool tw_tracer_enable(TwTracer *tracer, const char *session, const TwTracingRule *rule, GError **error)
{
	TW_TRACER_TURN(tracer);
	g_autoptr(TwSession) found =
		check_pattern(rule, error) ? tw_tracer_get_session(tracer, session, error) : NULL;
	if (!found)
		return false;
	g_autoptr(TwTracingRule) request = tw_tracing_rule_copy(rule);
	if (tw_tracing_rule_is_dynamic(request) || find_dynamic(found, request))
		return enable_dynamic(tracer, found, request, error);
	return enable_static(tracer, found, request, error);
}

/* A name that neither a rule nor the tracer knows is probably a slip. */
static bool check_known(TwTracer *tracer, const TwSession *session, const TwTracingRule *request,
                        GError **error)
{
	for (guint i = 0; i < session->rules->len; i++) {
		const TwTracingRule *rule = session->rules->pdata[i];
		if (is_of_kind(rule, request) && tw_glob_overlaps(rule->pattern, request->pattern))
			return true;
	}
	g_autoptr(TwTracingList) known = tw_tracer_list_tracepoints(tracer, request->domain, NULL, error);
	if (!known)
		return false;
	for (guint i = 0; i < known->items->len; i++)
		if (tw_rule_takes(request, known->items->pdata[i]))
			return true;
	return tw_fail(
		error, TW_ERROR_NOT_FOUND,
		"no %s tracepoint or rule of session '%s' matches '%s'; 'tracewalk control tracepoints' lists them",
		tw_domain_name(request->domain), session->name, request->pattern);
}

bool tw_tracer_disable(TwTracer *tracer, const char *session, const TwTracingRule *rule, GError **error)
{
	TW_TRACER_TURN(tracer);
	g_autoptr(TwSession) found =
		check_pattern(rule, error) ? tw_tracer_get_session(tracer, session, error) : NULL;
	if (!found || !check_known(tracer, found, rule, error))
		return false;
	g_autofree char *channel =
		rule->channel ? tw_tracer_choose_channel(tracer, found, rule->domain, rule->channel, error) : NULL;
	if (rule->channel && !channel)
		return false;
	g_auto(TwRework) rework = tw_rework_begin(tracer, found, rule->domain);
	const char *const unwanted[] = { rule->pattern, NULL };
	const TwTracingRule *dynamic = find_dynamic(found, rule);
	for (guint i = 0; i < rework.current->len; i++) {
		const TwTracingRule *each = rework.current->pdata[i];
		if (!is_of_kind(each, dynamic ? dynamic : rule) || (channel && !g_str_equal(each->channel, channel)))
			tw_rework_keep(&rework, each);
		else if (!tw_rework_keep_without(&rework, each, unwanted, error))
			return false;
	}
	return tw_rework_apply(&rework, NULL, error);
}
