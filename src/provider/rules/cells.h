/* The values that a provider's keys have now, as the build goes. Changing one also writes its history. */
#pragma once

#include "provider/rules/definition.h"
#include "state/states.h"

#define CELLS_DEEPEST_STACK 1024

typedef struct Cell Cell;

typedef struct {
	GPtrArray *frames; /* Of Cell: as many as it ever had. */
	uint64_t depth;
	bool is_lost; /* It is empty, but shows the one frame "unknown". */
} CellStack;

struct Cell {
	Cell *parent; /* NULL for a host. */
	TwBytes name; /* A NUL follows it. */
	Cell *first_child;
	Cell *next_sibling;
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
} Cells;

void cells_init(Cells *cells, const TwDefinition *definition, TwStates *states);
void cells_clear(Cells *cells);

/* NULL if it has not been made. */
Cell *cells_find(const Cells *cells, const Cell *parent, TwBytes name);
/* Makes it if it is new. With no parent, it is a host. */
Cell *cells_make(Cells *cells, Cell *parent, TwBytes name);

/* Its value, or the top frame of its stack. */
TwAtom cell_value(const Cell *cell);
void cell_set(Cells *cells, Cell *cell, TwAtom value);
/* With everything beneath it. */
void cell_clear(Cells *cells, Cell *cell);
void cell_push(Cells *cells, Cell *cell, TwAtom value);
/* The top frame or, given a `value`, the innermost that has it and those above. */
void cell_pop(Cells *cells, Cell *cell, const TwValue *value);
/* Makes its value or its stack unknown, if it has one; and likewise those beneath it, if asked. */
void cell_doubt(Cells *cells, Cell *cell, bool includes_children);
/* Makes unknown whatever lost events might have changed. */
void cells_lose_track(Cells *cells, const Cell *host);
