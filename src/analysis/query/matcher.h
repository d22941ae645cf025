/* Inside queries and matchers. */
#pragma once

#include "analysis/query/binding.h"
#include "traceset/dependent.h"
#include "traceset/traceset.h"

/* A GLib reference-counted box. */
struct TwQuery {
	TwDependent dependent;
	TwQuerySetting setting;
	GPtrArray *expressions; /* All must hold. The first gives the query its text. */
	TwVerdict *verdicts;    /* By event type. */
	bool *hidden;           /* By event type; NULL if it leaves none out. */
	bool needs_states;
	bool has_lost_states; /* To a renewal. */
	bool is_void;

	/* It owns its one expression, or else keeps alive the queries that own them. */
	TwExpression *own;
	TwQuery *sources[2];
};

struct TwMatcher {
	TwDependent dependent;
	TwQuery *query;
	TwOwnersEffort effort;
	GPtrArray *bindings; /* One to an expression. */
};

typedef enum {
	TW_MATCH_NO,
	TW_MATCH_YES,
	TW_MATCH_UNSURE, /* Only with TW_OWNERS_QUICK. Asking again gets further. */
} TwMatch;

/* The verdict of two conditions that must both hold. */
static inline TwVerdict tw_verdict_of_both(TwVerdict first, TwVerdict second)
{
	return first == TW_VERDICT_NEVER || second == TW_VERDICT_ALWAYS ? first : second;
}

/* A copy that its maker may still change. */
TwQuery *tw_query_derive(const TwQuery *source);
/* The last step in making one: it then lasts through renewals. */
void tw_query_enlist(TwQuery *query);

bool tw_query_picks_all(const TwQuery *query);
bool tw_query_may_match_in(const TwQuery *query, const TwTrace *trace);
/* NULL if the query has no index. */
TwSieve *tw_query_sieve(const TwQuery *query, TwSearchStops stops);

TwMatcher *tw_matcher_new_with(const TwQuery *query, TwOwnersEffort effort);
TwMatch tw_matcher_evaluate(TwMatcher *matcher, const TwEvent *event);

/* Not for a notice. */
static inline TwMatch tw_matcher_test(TwMatcher *matcher, const TwEvent *event)
{
	const TwVerdict verdict = matcher->query->verdicts[event->record->type->index];
	if (verdict == TW_VERDICT_DEPENDS)
		return tw_matcher_evaluate(matcher, event);
	return verdict == TW_VERDICT_ALWAYS ? TW_MATCH_YES : TW_MATCH_NO;
}
