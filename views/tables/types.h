/* What the types view shares with its rows. */
#pragma once

#include "views/tables/table.h"

/* Types of one name share a row. */
typedef struct {
	GPtrArray *types; /* Of const TwEventType. The first speaks for all. */
	char *level;      /* NULL if the trace does not say; likewise the source. */
	char *source;
	char *fields;
	uint64_t events;
} TypeRow;

typedef struct {
	Table table;
	GPtrArray *rows;  /* Of TypeRow; NULL until the view is first shown. */
	GPtrArray *found; /* Those that are listed. */
	char *wanted;     /* What their names hold, or NULL. */
	uint64_t counted; /* The index's total when the rows were counted. */
	uint64_t most;
	bool is_complete;
	bool is_renewed; /* The rows are to be made again, as `outlook` says. */
	Outlook outlook;
} Types;

extern const TableType types_type;

const char *types_name(const TypeRow *row);
/* Makes the rows if there are none, and brings their counts up to date. */
void types_catch_up(Types *types);
/* Lists the rows whose names hold `wanted`, or all of them for NULL. */
void types_list_wanted(Types *types, const char *wanted);
