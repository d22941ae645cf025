/* Answers as rows of values. One list of columns gives aligned text with units, JSON lines, or CSV. */
#pragma once

#include "base/time_format.h"
#include "export/output.h"

typedef enum {
	TW_TABLE_TEXT,
	TW_TABLE_JSON,
	TW_TABLE_CSV,
} TwTableFormat;

/* What a column's values mean. Any value may be TW_VALUE_NONE, or a string that stands in for it. */
typedef enum {
	TW_COLUMN_PLAIN,
	TW_COLUMN_COUNT,    /* Unsigned. */
	TW_COLUMN_SIZE,     /* Unsigned, in bytes. */
	TW_COLUMN_TIME,     /* From tw_cell_time(). */
	TW_COLUMN_DURATION, /* Signed, in nanoseconds. */
	TW_COLUMN_JSON,     /* A string that holds an object or an array. */
} TwColumnKind;

typedef struct {
	const char *key;   /* In JSON and CSV; NULL to leave the column out of them. */
	const char *title; /* Likewise in text. */
	TwColumnKind kind;
} TwColumn;

typedef struct {
	const TwColumn *columns;
	size_t count;
} TwColumns;

#define TW_COLUMNS(array) ((TwColumns){ array, G_N_ELEMENTS(array) })

typedef struct TwTable TwTable;

/* Borrows `output` and the columns. Text with no rows has no titles either. */
TwTable *tw_table_new(TwOutput *output, TwTableFormat format, TwColumns columns, TwTimeFormatter times);
/* `row` has a value for each column. */
void tw_table_add(TwTable *table, const TwValue *row);
/* Writes the rows that were held back to be aligned, and frees the table. */
void tw_table_finish(TwTable *table);

/* One row as text, with a line for each column that has a value. */
void tw_text_record(TwOutput *output, TwColumns columns, const TwValue *row, TwTimeFormatter times);
/* One row as an object, with no line end. */
void tw_json_record(TwOutput *output, TwColumns columns, const TwValue *row);

/* No value if `text` is NULL or empty. Borrows it. */
TwValue tw_cell_text(const char *text);
/* No value unless `is_known`. */
TwValue tw_cell_number(int64_t number, bool is_known);
TwValue tw_cell_flag(bool flag);
/* No value if the time is infinite. */
TwValue tw_cell_time(TwTime time);
/* No value if an end is infinite. */
TwValue tw_cell_duration(TwRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwTable, tw_table_finish)
