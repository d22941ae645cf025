/* Testing events against a query, on one thread. */
#include "analysis/query/matcher.h"

#include "tracewalk/live.h"

static void release_matcher(TwDependent *dependent, const TwSuccession *succession G_GNUC_UNUSED)
{
	g_ptr_array_set_size(((TwMatcher *)dependent)->bindings, 0);
}

static void add_bindings(TwMatcher *matcher)
{
	const TwQuery *query = matcher->query;
	for (guint i = 0; i < query->expressions->len; i++)
		g_ptr_array_add(matcher->bindings,
		                tw_binding_new(&query->setting, query->expressions->pdata[i], matcher->effort));
}

static void rebind_matcher(TwDependent *dependent, const TwSuccession *succession G_GNUC_UNUSED)
{
	add_bindings((TwMatcher *)dependent);
}

static void bind_and_enlist(TwMatcher *matcher)
{
	static const TwDependentOps ops = { .release = release_matcher, .rebind = rebind_matcher };
	add_bindings(matcher);
	if (tw_traceset_is_live(matcher->query->setting.traceset))
		tw_dependent_add(&matcher->dependent, &ops, matcher->query->setting.traceset);
}

TwMatcher *tw_matcher_new_with(const TwQuery *query, TwOwnersEffort effort)
{
	TwMatcher *matcher = g_new(TwMatcher, 1);
	*matcher = (TwMatcher){
		.query = tw_query_ref(query),
		.effort = effort,
		.bindings = g_ptr_array_new_with_free_func((GDestroyNotify)tw_binding_free),
	};
	bind_and_enlist(matcher);
	return matcher;
}

TwMatcher *tw_matcher_new(const TwQuery *query)
{
	return tw_matcher_new_with(query, TW_OWNERS_EXACT);
}

void tw_matcher_free(TwMatcher *matcher)
{
	if (!matcher)
		return;
	tw_dependent_remove(&matcher->dependent);
	g_ptr_array_unref(matcher->bindings);
	tw_query_unref(matcher->query);
	g_free(matcher);
}

bool tw_matcher_may_match(TwMatcher *matcher, const TwEventType *type)
{
	return matcher->query->verdicts[type->index] != TW_VERDICT_NEVER;
}

TwMatch tw_matcher_evaluate(TwMatcher *matcher, const TwEvent *event)
{
	for (guint i = 0; i < matcher->bindings->len; i++) {
		TwBinding *binding = matcher->bindings->pdata[i];
		binding->was_unsure = false;
		const bool matches = tw_evaluator_matches(binding->evaluator, event);
		if (binding->was_unsure)
			return TW_MATCH_UNSURE;
		if (!matches)
			return TW_MATCH_NO;
	}
	return TW_MATCH_YES;
}

bool tw_matcher_matches(TwMatcher *matcher, const TwEvent *event)
{
	return event->record->type && tw_matcher_test(matcher, event) == TW_MATCH_YES;
}
