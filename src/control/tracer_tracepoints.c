/* Listing tracepoints, and which of them a session records. */
#include "control/glob.h"
#include "control/tracer.h"

static int compare_tracepoints(const void *a, const void *b)
{
	const TwTracingRule *first = (*(const TwTracepoint *const *)a)->rule;
	const TwTracingRule *second = (*(const TwTracepoint *const *)b)->rule;
	return first->kind != second->kind ? (int)first->kind - (int)second->kind
	                                   : strcmp(first->pattern, second->pattern);
}

static void add_if_missing(GPtrArray *tracepoints, const TwTracingRule *rule, const char *name)
{
	if (tw_glob_is_wide(name))
		return;
	for (guint i = 0; i < tracepoints->len; i++) {
		const TwTracepoint *known = tracepoints->pdata[i];
		if (known->rule->kind == rule->kind && g_str_equal(known->rule->pattern, name))
			return;
	}
	TwTracepoint *tracepoint = tw_tracepoint_new(rule->domain, rule->kind, name);
	tracepoint->rule->location = g_strdup(rule->location);
	g_ptr_array_add(tracepoints, tracepoint);
}

/* Dynamic tracepoints, and those of programs that are not running. */
static void add_named(GPtrArray *tracepoints, const TwSession *session, TwDomain domain)
{
	for (guint i = 0; i < session->rules->len; i++) {
		const TwTracingRule *rule = session->rules->pdata[i];
		if (rule->domain != domain)
			continue;
		add_if_missing(tracepoints, rule, rule->pattern);
		for (guint j = 0; j < rule->exclusions->len; j++)
			add_if_missing(tracepoints, rule, rule->exclusions->pdata[j]);
	}
}

/* How much a rule has to say about a tracepoint's filter. */
typedef enum {
	UNRELATED,
	ONCE_MATCHED,
	ONCE_NAMED,
	LEAVES_OUT,
	RECORDS,
} Bearing;

static Bearing bearing_of(const TwTracingRule *rule, const TwSession *session, const TwTracepoint *tracepoint)
{
	const TwTracingRule *own = tracepoint->rule;
	if (rule->domain != own->domain || rule->kind != own->kind ||
	    !tw_glob_includes(rule->pattern, own->pattern))
		return UNRELATED;
	if (tw_rule_is_in_force(rule, session))
		return tw_rule_takes(rule, tracepoint) ? RECORDS : LEAVES_OUT;
	return tw_glob_is_wide(rule->pattern) ? ONCE_MATCHED : ONCE_NAMED;
}

/* Its own rule gets the filter that it has or had, so that turning it off and on again changes nothing. */
static void mark(TwTracepoint *tracepoint, const TwSession *session)
{
	Bearing best = UNRELATED;
	const char *filter = NULL;
	for (guint i = 0; i < session->rules->len; i++) {
		const TwTracingRule *rule = session->rules->pdata[i];
		const Bearing bearing = bearing_of(rule, session, tracepoint);
		if (bearing > best)
			filter = rule->filter;
		else if (bearing == best && g_strcmp0(filter, rule->filter) != 0)
			filter = NULL;
		best = MAX(best, bearing);
	}
	tracepoint->rule->is_enabled = best == RECORDS;
	tw_tracing_rule_set_filter(tracepoint->rule, filter);
}

TwTracingList *tw_tracer_list_tracepoints(TwTracer *tracer, TwDomain domain, const char *session,
                                          GError **error)
{
	TW_TRACER_TURN(tracer);
	g_autoptr(TwSession) found = session ? tw_tracer_get_session(tracer, session, error) : NULL;
	g_autoptr(TwTracingList) list = tw_tracing_list_new(TW_LIST_OF_TRACEPOINTS);
	if ((session && !found) || !tracer->ops->list_tracepoints(tracer->self, domain, list->items, error))
		return NULL;
	if (found) {
		add_named(list->items, found, domain);
		for (guint i = 0; i < list->items->len; i++)
			mark(list->items->pdata[i], found);
	}
	g_ptr_array_sort(list->items, compare_tracepoints);
	return g_steal_pointer(&list);
}
