/* Making and combining queries. */
#include "analysis/query/matcher.h"
#include "analysis/query/shadowed.h"

#include "base/text.h"
#include "state/query.h"
#include "state/states.h"
#include "traceset/times.h"

TwVocabulary tw_query_vocabulary(const TwQuerySetting *setting)
{
	const GPtrArray *types = setting->traceset->event_types;
	return (TwVocabulary){ (const TwEventType *const *)types->pdata, types->len, setting->times,
		                   tw_traceset_is_live(setting->traceset) };
}

static guint type_count(const TwQuery *query)
{
	return query->setting.traceset->event_types->len;
}

TwQuery *tw_query_new_in(const TwQuerySetting *setting, const char *filter, TwTextPart *fault, GError **error)
{
	const TwVocabulary vocabulary = tw_query_vocabulary(setting);
	TwExpression *expression = tw_expression_parse(filter ? filter : "", &vocabulary, fault, error);
	if (!expression)
		return NULL;
	TwQuery *query = g_atomic_rc_box_new(TwQuery);
	*query = (TwQuery){
		.setting = { setting->traceset, setting->states, setting->index, NULL, setting->user_states },
		.expressions = g_ptr_array_new(),
		.verdicts = g_new(TwVerdict, vocabulary.type_count),
		.needs_states = tw_expression_needs_states(expression, setting),
		.own = expression,
	};
	g_ptr_array_add(query->expressions, expression);
	g_autoptr(TwBinding) binding = tw_binding_new(setting, expression, TW_OWNERS_EXACT);
	for (size_t i = 0; i < vocabulary.type_count; i++)
		query->verdicts[i] = tw_evaluator_verdict(binding->evaluator, vocabulary.types[i]);
	tw_query_enlist(query);
	return query;
}

TwQuery *tw_query_new(const TwTraceset *traceset, const TwStates *states, const char *filter, GError **error)
{
	return tw_query_new_with(traceset, states, NULL, filter, error);
}

TwQuery *tw_query_new_with(const TwTraceset *traceset, const TwStates *states, const TwStates *user_states,
                           const char *filter, GError **error)
{
	g_return_val_if_fail(traceset, NULL);
	const TwTracesetTimes times = tw_traceset_times(traceset, TW_ZONE_LOCAL, NULL);
	const TwQuerySetting setting = {
		.traceset = traceset, .states = states, .times = &times.base, .user_states = user_states
	};
	g_autoptr(TwQuery) query = tw_query_new_in(&setting, filter, NULL, error);
	/* It would quietly pick the wrong events. */
	if (query && !states &&
	    (user_states ? tw_expression_can_use_owners(query->own, traceset)
	                 : tw_expression_can_use_states(query->own, traceset))) {
		tw_fail(error, TW_ERROR_USAGE, "the filter uses state(), pid or comm, but was given no states");
		return NULL;
	}
	return g_steal_pointer(&query);
}

TwQuery *tw_query_derive(const TwQuery *source)
{
	TwQuery *query = g_atomic_rc_box_new(TwQuery);
	*query = (TwQuery){
		.setting = source->setting,
		.expressions = g_ptr_array_copy(source->expressions, NULL, NULL),
		.verdicts = g_memdup2(source->verdicts, type_count(source) * sizeof *source->verdicts),
		.hidden = g_memdup2(source->hidden, type_count(source) * sizeof *source->hidden),
		.needs_states = source->needs_states,
		.has_lost_states = source->has_lost_states,
		.is_void = source->is_void,
		.sources = { tw_query_ref(source) },
	};
	tw_query_enlist(query);
	return query;
}

static void hide(TwQuery *query, size_t type)
{
	if (!query->hidden)
		query->hidden = g_new0(bool, type_count(query));
	query->hidden[type] = true;
	query->verdicts[type] = TW_VERDICT_NEVER;
}

TwQuery *tw_query_without(const TwQuery *query, const TwEventType *const *types, size_t count)
{
	for (size_t i = 0; i < count; i++)
		g_return_val_if_fail(
			types[i] && tw_traceset_event_type(query->setting.traceset, types[i]->index) == types[i], NULL);
	TwQuery *narrower = tw_query_derive(query);
	for (size_t i = 0; i < count; i++)
		hide(narrower, types[i]->index);
	return narrower;
}

TwQuery *tw_query_within(const TwQuery *query, const TwQuery *other)
{
	g_return_val_if_fail(query->setting.traceset == other->setting.traceset, NULL);
	TwQuery *both = tw_query_derive(query);
	both->sources[1] = tw_query_ref(other);
	both->needs_states |= other->needs_states;
	both->has_lost_states |= other->has_lost_states;
	both->is_void |= other->is_void;
	if (!both->setting.states)
		both->setting.states = other->setting.states;
	if (!both->setting.user_states)
		both->setting.user_states = other->setting.user_states;
	g_ptr_array_extend(both->expressions, other->expressions, NULL, NULL);
	for (guint i = 0; i < type_count(both); i++) {
		both->verdicts[i] = tw_verdict_of_both(both->verdicts[i], other->verdicts[i]);
		if (other->hidden && other->hidden[i])
			hide(both, i);
	}
	return both;
}

TwQuery *tw_query_ref(const TwQuery *query)
{
	return g_atomic_rc_box_acquire((TwQuery *)query);
}

static void clear_query(gpointer data)
{
	TwQuery *query = data;
	tw_dependent_remove(&query->dependent);
	tw_query_unref(query->sources[0]);
	tw_query_unref(query->sources[1]);
	tw_expression_free(query->own);
	g_ptr_array_unref(query->expressions);
	g_free(query->verdicts);
	g_free(query->hidden);
}

void tw_query_unref(TwQuery *query)
{
	if (query)
		g_atomic_rc_box_release_full(query, clear_query);
}

char *tw_query_warning(const TwQuery *query)
{
	const TwExpression *expression = tw_query_expression(query);
	const char *warning = tw_expression_warning(expression);
	return warning ? g_strdup(warning) : tw_shadowed_field_advice(expression, query->setting.traceset);
}

const TwExpression *tw_query_expression(const TwQuery *query)
{
	return query->expressions->pdata[0];
}

const TwQuerySetting *tw_query_setting(const TwQuery *query)
{
	return &query->setting;
}

const char *tw_query_text(const TwQuery *query)
{
	return tw_expression_text(tw_query_expression(query));
}

bool tw_query_needs_states(const TwQuery *query)
{
	return query->needs_states;
}

bool tw_query_is_ready(const TwQuery *query)
{
	const TwStates *states = query->setting.states;
	if (!query->needs_states || tw_states_built_until(states) == TW_TIME_MAX)
		return true;
	/* Once the traceset has ended, states that follow it are about to be complete. */
	return states->pace == TW_STATES_HALTED ||
	       (states->pace == TW_STATES_FOLLOWING && tw_traceset_is_live(query->setting.traceset));
}

void tw_query_expect_states(const TwQuery *query, TwTime time)
{
	if (query->needs_states)
		tw_states_expect_built(query->setting.states, time);
}

TwTime tw_query_horizon(const TwQuery *query)
{
	const TwTime horizon = query->setting.traceset->horizon;
	if (!query->needs_states || query->setting.states->pace == TW_STATES_BEHIND)
		return horizon;
	const TwTime built_until = tw_states_built_until(query->setting.states);
	return built_until == TW_TIME_MAX ? horizon : MIN(horizon, built_until - 1);
}

bool tw_query_picks_all(const TwQuery *query)
{
	for (guint i = 0; i < type_count(query); i++) {
		if (query->verdicts[i] != TW_VERDICT_ALWAYS)
			return false;
	}
	return true;
}

bool tw_query_may_match_in(const TwQuery *query, const TwTrace *trace)
{
	for (size_t i = 0; i < trace->event_type_count; i++) {
		if (query->verdicts[trace->event_types[i]->index] != TW_VERDICT_NEVER)
			return true;
	}
	return false;
}

TwSieve *tw_query_sieve(const TwQuery *query, TwSearchStops stops)
{
	if (!query->setting.index)
		return NULL;
	g_autofree bool *wanted = g_new(bool, type_count(query));
	for (guint i = 0; i < type_count(query); i++)
		wanted[i] = query->verdicts[i] != TW_VERDICT_NEVER;
	return tw_sieve_new(query->setting.index, wanted, stops == TW_SEARCH_WITH_NOTICES);
}
