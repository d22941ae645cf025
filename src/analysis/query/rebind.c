/* Keeping queries sound when their live traceset is renewed. */
#include "analysis/query/matcher.h"
#include "tracewalk/live.h"

/* Works out `needs_states` and the verdicts afresh, from the setting, the expressions and what is hidden. */
static void judge(TwQuery *query)
{
	const GPtrArray *types = query->setting.traceset->event_types;
	query->needs_states = false;
	query->verdicts = g_renew(TwVerdict, query->verdicts, types->len);
	for (guint i = 0; i < types->len; i++)
		query->verdicts[i] =
			query->is_void || (query->hidden && query->hidden[i]) ? TW_VERDICT_NEVER : TW_VERDICT_ALWAYS;
	for (guint i = 0; i < query->expressions->len; i++) {
		const TwExpression *expression = query->expressions->pdata[i];
		query->needs_states |= tw_expression_needs_states(expression, &query->setting);
		g_autoptr(TwBinding) binding = tw_binding_new(&query->setting, expression, TW_OWNERS_EXACT);
		for (guint j = 0; j < types->len; j++)
			query->verdicts[j] = tw_verdict_of_both(
				query->verdicts[j], tw_evaluator_verdict(binding->evaluator, types->pdata[j]));
	}
}

static bool would_use_states(const TwQuery *query)
{
	for (guint i = 0; i < query->expressions->len; i++)
		if (tw_expression_uses(query->expressions->pdata[i], TW_BUILTIN_STATE) ||
		    tw_expression_can_use_states(query->expressions->pdata[i], query->setting.traceset))
			return true;
	return false;
}

static void rebind_query(TwDependent *dependent, const TwSuccession *succession)
{
	TwQuery *query = (TwQuery *)dependent;
	const TwTraceset *traceset = query->setting.traceset;
	g_autofree bool *was_hidden = query->hidden;
	query->hidden = was_hidden ? g_new0(bool, traceset->event_types->len) : NULL;
	for (size_t i = 0; was_hidden && i < succession->former_type_count; i++)
		if (succession->heirs[i] != TW_NO_HEIR)
			query->hidden[succession->heirs[i]] = was_hidden[i];
	query->has_lost_states |= query->setting.states || query->setting.user_states;
	query->setting = (TwQuerySetting){ .traceset = traceset };
	query->is_void = query->has_lost_states && would_use_states(query);
	judge(query);
}

void tw_query_enlist(TwQuery *query)
{
	static const TwDependentOps ops = { .rebind = rebind_query };
	if (tw_traceset_is_live(query->setting.traceset))
		tw_dependent_add(&query->dependent, &ops, query->setting.traceset);
}

bool tw_query_is_void(const TwQuery *query)
{
	return query->is_void;
}

TwQuery *tw_query_with_states(const TwQuery *query, const TwStates *states, const TwStates *user_states)
{
	TwQuery *fresh = tw_query_derive(query);
	fresh->setting.states = states;
	fresh->setting.user_states = user_states;
	fresh->is_void = fresh->has_lost_states = false;
	judge(fresh);
	return fresh;
}
