/* Working out what a provider's terms come to for an event. Once warmed up, it allocates nothing. */
#pragma once

#include "filter/evaluator.h"
#include "provider/rules/cells.h"
#include "symbols/symbols.h"

typedef struct TermSlot TermSlot;

typedef struct {
	const TwDefinition *definition;
	TwSymbolReader *symbols;
	RuleCells *cells;
	bool is_midway;  /* The earlier events are left out. */
	TermSlot *slots; /* By term. */

	/* The caller sets these for each event. */
	const TwEvent *event;
	RuleCell *host;
	/* Set when a placeholder lacks a value because a state is unknown. The caller clears it. */
	bool met_unknown;
	/* Likewise, when a state is read that events before the first one seen may have changed. */
	bool met_unseen;
} Reckoner;

void reckoner_init(Reckoner *reckoner, RuleCells *cells, const TwTraceset *traceset, bool is_midway);
void reckoner_clear(Reckoner *reckoner);
/* Prepares a term, which may be NULL, for these event types. A field that none has will have no value. */
void reckoner_bind(Reckoner *reckoner, const Term *term, const GPtrArray *types);

/* Of a condition, which may be NULL. */
TwVerdict reckon_verdict(const Reckoner *reckoner, const Term *condition, const TwEventType *type);
bool reckon_holds(Reckoner *reckoner, const Term *condition);
/* Its bytes last until the term is next reckoned. */
TwValue reckon_value(Reckoner *reckoner, const Term *term);
TwAtom reckon_atom(Reckoner *reckoner, const Term *term);
/* The key's cell, which is made if it is new. NULL if a placeholder in it has no value. */
RuleCell *reckon_cell(Reckoner *reckoner, const Term *key);
