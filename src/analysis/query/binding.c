#include "analysis/query/binding.h"

#include "analysis/query/switches.h"
#include "provider/linux/linux.h"

static const TwValue no_value = { .kind = TW_VALUE_NONE };

static TwValue id_value(int64_t id)
{
	return id == TW_NO_ID ? no_value : tw_value_signed(id);
}

static TwValue read_owner(TwSurroundings *surroundings, const TwEvent *event, TwBuiltin builtin)
{
	TwBinding *binding = (TwBinding *)surroundings;
	if (G_UNLIKELY(!binding->owners))
		binding->owners =
			tw_owners_new(binding->setting->traceset, binding->setting->states, binding->effort);
	if (builtin == TW_BUILTIN_TID) {
		const TwOwner owner = *tw_owners_find_tid(binding->owners, event);
		binding->was_unsure |= owner.is_cut_short;
		return id_value(owner.tid);
	}
	const TwOwner owner = *tw_owners_find(binding->owners, event);
	binding->was_unsure |= owner.is_cut_short;
	if (builtin == TW_BUILTIN_PID)
		return id_value(owner.pid);
	return owner.comm.length > 0 ? tw_value_text(owner.comm) : no_value;
}

static TwValue read_state(TwSurroundings *surroundings, const TwEvent *event, size_t key)
{
	const TwBinding *binding = (TwBinding *)surroundings;
	const uint32_t trace = event->chunk->stream->trace->index;
	if (binding->user_lookups) {
		const TwValue value = tw_user_lookup_read(&binding->user_lookups[trace * binding->key_count + key],
		                                          binding->setting->user_states, tw_event_sort_time(event));
		if (value.kind != TW_VALUE_NONE)
			return value;
	}
	if (!binding->setting->states)
		return no_value;
	return tw_lookup_read(&binding->lookups[trace * binding->key_count + key], binding->setting->states,
	                      binding->hosts[trace], binding->keys[key], tw_event_sort_time(event),
	                      TW_LOOKUP_AS_RECORDED);
}

/* NULL if the user has set none of the keys. */
static TwUserLookup *find_user_keys(const TwBinding *binding)
{
	const GPtrArray *traces = binding->setting->traceset->traces;
	const size_t count = binding->setting->user_states ? binding->key_count * traces->len : 0;
	g_autofree TwUserLookup *lookups = g_new(TwUserLookup, count);
	bool has_any = false;
	for (size_t i = 0; i < count; i++) {
		lookups[i] = tw_user_lookup_find(binding->setting->user_states, traces->pdata[i / binding->key_count],
		                                 binding->keys[i % binding->key_count]);
		has_any |= lookups[i].of_trace.key || lookups[i].of_traceset.key;
	}
	return has_any ? g_steal_pointer(&lookups) : NULL;
}

TwBinding *tw_binding_new(const TwQuerySetting *setting, const TwExpression *expression,
                          TwOwnersEffort effort)
{
	const GPtrArray *traces = setting->traceset->traces;
	TwBinding *binding = g_new(TwBinding, 1);
	*binding = (TwBinding){
		.surroundings = { read_owner, read_state },
		.setting = setting,
		.effort = effort,
		.keys = tw_expression_state_keys(expression),
		.hosts = g_new(const char *, traces->len),
	};
	while (binding->keys[binding->key_count])
		binding->key_count++;
	for (guint i = 0; i < traces->len; i++)
		binding->hosts[i] = tw_host_of(traces->pdata[i]);
	binding->lookups = g_new0(TwLookup, binding->key_count * traces->len);
	binding->user_lookups = find_user_keys(binding);
	binding->evaluator = tw_evaluator_new(expression, &binding->surroundings);
	return binding;
}

void tw_binding_free(TwBinding *binding)
{
	if (!binding)
		return;
	tw_evaluator_free(binding->evaluator);
	tw_owners_free(binding->owners);
	g_free(binding->hosts);
	g_free(binding->lookups);
	g_free(binding->user_lookups);
	g_free(binding);
}

bool tw_expression_can_use_owners(const TwExpression *expression, const TwTraceset *traceset)
{
	return (tw_expression_uses(expression, TW_BUILTIN_PID) ||
	        tw_expression_uses(expression, TW_BUILTIN_COMM)) &&
	       tw_linux_states_available(traceset);
}

bool tw_expression_can_use_states(const TwExpression *expression, const TwTraceset *traceset)
{
	if (tw_expression_uses(expression, TW_BUILTIN_STATE))
		return tw_traceset_has_states(traceset);
	return tw_expression_can_use_owners(expression, traceset);
}

bool tw_expression_needs_states(const TwExpression *expression, const TwQuerySetting *setting)
{
	return setting->states && tw_expression_can_use_states(expression, setting->traceset);
}
