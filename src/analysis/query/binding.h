/* Giving an expression what events do not say themselves: their threads, and the states. */
#pragma once

#include "analysis/query/lookup.h"
#include "analysis/query/query.h"

/* For one thread. */
typedef struct {
	TwSurroundings surroundings;
	const TwQuerySetting *setting;
	TwEvaluator *evaluator;
	TwOwnersEffort effort;
	TwOwners *owners; /* NULL until needed. */

	const char *const *keys;
	size_t key_count;
	const char **hosts;         /* By trace. */
	TwLookup *lookups;          /* By trace, then by key. */
	TwUserLookup *user_lookups; /* Likewise; NULL without user states. */

	bool was_unsure; /* Set when an event's thread was not found in time. */
} TwBinding;

/* Borrows both. */
TwBinding *tw_binding_new(const TwQuerySetting *setting, const TwExpression *expression,
                          TwOwnersEffort effort);
void tw_binding_free(TwBinding *binding);

bool tw_expression_can_use_states(const TwExpression *expression, const TwTraceset *traceset);
/* The same, but only for what they tell of an event's thread: pid and comm. */
bool tw_expression_can_use_owners(const TwExpression *expression, const TwTraceset *traceset);
bool tw_expression_needs_states(const TwExpression *expression, const TwQuerySetting *setting);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBinding, tw_binding_free)
