#include "analysis/query/shadowed.h"

#include "analysis/query/owners.h"
#include "tracewalk/live.h"

static bool has_payload_field(const TwTraceset *traceset, const char *name)
{
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++) {
		const TwFieldType *payload = tw_traceset_event_type(traceset, i)->scopes[TW_SCOPE_PAYLOAD];
		if (payload && tw_field_type_find(payload, name))
			return true;
	}
	return false;
}

char *tw_shadowed_field_advice(const TwExpression *expression, const TwTraceset *traceset)
{
	static const char *const names[] = {
		[TW_BUILTIN_TID] = "tid", [TW_BUILTIN_PID] = "pid", [TW_BUILTIN_COMM] = "comm"
	};
	for (TwBuiltin builtin = TW_BUILTIN_TID; builtin <= TW_BUILTIN_COMM; builtin++) {
		if (tw_expression_uses(expression, builtin) && !tw_traceset_is_live(traceset) &&
		    has_payload_field(traceset, names[builtin]) && !tw_owners_may_be_known(traceset))
			return g_strdup_printf(
				"write payload.%s for the field; %s alone is the event's thread's, which is not recorded",
				names[builtin], names[builtin]);
	}
	return NULL;
}
