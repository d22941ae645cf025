/* The values that a provider's keys have now, as the build goes. Changing one also writes its history. */
#pragma once

#include "provider/rules/definition.h"
#include "state/states.h"

#define CELLS_DEEPEST_STACK 1024

typedef struct RuleCell RuleCell;

typedef struct {
	GPtrArray *frames; /* Of RuleCell: as many as it ever had. */
	uint64_t depth;
	bool is_lost; /* It is empty, but shows the one frame "unknown". */
} CellStack;

struct RuleCell {
	RuleCell *parent; /* NULL for a host. */
	TwBytes name;     /* A NUL follows it. */
	RuleCell *first_child;
	RuleCell *next_sibling;
	TwKey *key; /* NULL until it is needed. */
	TwAtom value;
	CellStack *stack; /* NULL unless something was pushed. */
	bool is_note;     /* It has no history. */
	bool is_written;  /* Else any value that it has is another provider's. */
	bool is_kept;     /* Through losses. */
	bool is_exposed;  /* It is among those that the next loss affects. */
};

typedef struct {
	const TwDefinition *definition;
	TwStates *states;
	TwTime now;
	TwAtom unknown;
	GHashTable *all;
	GHashTable *exposed; /* A GPtrArray of cells for each host's. */
} RuleCells;

void cells_init(RuleCells *cells, const TwDefinition *definition, TwStates *states);
void cells_clear(RuleCells *cells);

/* NULL if it has not been made. */
RuleCell *cells_find(const RuleCells *cells, const RuleCell *parent, TwBytes name);
/* Makes it if it is new. With no parent, it is a host. */
RuleCell *cells_make(RuleCells *cells, RuleCell *parent, TwBytes name);

/* Its value, or the top frame of its stack. */
TwAtom cell_value(const RuleCell *cell);
void cell_set(RuleCells *cells, RuleCell *cell, TwAtom value);
/* With everything beneath it. */
void cell_clear(RuleCells *cells, RuleCell *cell);
void cell_push(RuleCells *cells, RuleCell *cell, TwAtom value);
/* The top frame or, given a `value`, the innermost that has it and those above. */
void cell_pop(RuleCells *cells, RuleCell *cell, const TwValue *value);
/* Makes its value or its stack unknown, if it has one; and likewise those beneath it, if asked. */
void cell_doubt(RuleCells *cells, RuleCell *cell, bool includes_children);
/* Makes unknown whatever lost events might have changed. */
void cells_lose_track(RuleCells *cells, const RuleCell *host);
/* Clears what a loss would make unknown, so that the next recording reads as it would alone. */
void cells_end_recording(RuleCells *cells, const RuleCell *host);
