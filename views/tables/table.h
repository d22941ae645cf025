/*
 * A view that is a table: a job that works out the rows, columns that fit the pane, sorting, and a current
 * row. Put a Table first in the view's struct, and TABLE_OPERATIONS in its ViewType.
 */
#pragma once

#include "views/phrase.h"
#include "views/scroller.h"
#include "views/tables/entry.h"

enum {
	MOST_COLUMNS = 12,
	UNSORTED = -1,
	TABLE_WIDTH = 100, /* With less, a table takes the side pane's room. */
};

typedef enum {
	COLUMN_TEXT,   /* On the left; sorted upwards at first. */
	COLUMN_NAME,   /* The same, but it loses its middle: names often differ only at their ends. */
	COLUMN_ID,     /* On the right; sorted upwards at first. */
	COLUMN_AMOUNT, /* On the right; the largest first. */
	COLUMN_CHART,  /* Takes spare room; the largest first. */
} ColumnKind;

/* A column whose entries are all blank is not shown. */
typedef struct {
	const char *title;
	ColumnKind kind;
	int drop_rank; /* In a narrow pane, the highest goes first. Those of 0 stay. */
	int least;     /* What text or a chart may shrink to; 0 if it may not. */
	int most;      /* What a chart may grow to. */
	bool is_extra; /* It goes before any text shrinks. */
} Column;

typedef struct Table Table;

/* One set of rows. A row is known by its index in the view's own data. */
typedef struct {
	Column columns[MOST_COLUMNS]; /* Up to the first with no title. */
	int sorted_by;                /* A column, or UNSORTED for the order given. */
	Entry (*entry)(const Table *table, size_t row, int column);
	/* Optional. What goes above the rows. */
	void (*write_heading)(const Table *table, Phrase *heading);
	/* Optional. What goes below them, about the current row. */
	void (*write_details)(const Table *table, size_t row, Phrase *details);
	/* Optional. Drawn between the two if the rows leave room. */
	void (*draw_chart)(const Table *table, size_t row, const Canvas *canvas);
} Sheet;

/* A table that needs no job has only `drop` and `open`. */
typedef struct {
	const char *activity; /* "Counting events". */
	const char *purpose;  /* What Enter does while there are no results: "counts the events." */
	/* Optional. Whether `begin` must wait for the states. */
	bool (*needs_states)(const Table *table);
	TwJob *(*begin)(Table *table, GError **error);
	/* The job is done: call table_show() or table_explain(). In a refresh, the former results go only now. */
	void (*finish)(Table *table);
	/* Frees what `begin` and `finish` made, if they did. */
	void (*drop)(Table *table);
	bool (*open)(Table *table, size_t row, GError **error);
	/* For a table that is refreshed as events come: frees what `begin` made, unless `finish` has taken it. */
	void (*abandon)(Table *table);
	/* For table_take_outlook(): text that is the same for the same row of other results. */
	char *(*identify)(const Table *table, size_t row);
} TableType;

typedef enum {
	TABLE_EMPTY, /* Not started, stopped or failed. */
	TABLE_WORKING,
	TABLE_READY,
} TableStatus;

/* Working the rows out again, while the former ones are shown. */
typedef struct {
	TwWorker *worker; /* NULL unless it is under way. */
	Lease *lease;
	uint64_t version; /* Of the data that the last job began with. */
	int64_t began;
	int64_t rests_until;
} Refresh;

/* How the user has a table, in terms that hold for other rows. */
typedef struct {
	const Sheet *sheet;
	int sorted_by;
	bool is_descending;
	Scroller scroller;
	char *row; /* NULL to stay at the top. */
	int widths[MOST_COLUMNS];
} Outlook;

struct Table {
	View base;
	const TableType *type;
	TableStatus status;
	char *explanation; /* Why there are no rows; or NULL. */

	Lease *lease; /* On what the results refer to; NULL if there are none. */
	bool is_of_live_trace;
	Refresh refresh;

	const Sheet *sheet;
	GArray *order; /* Of size_t: the rows as shown. */
	int sorted_by;
	bool is_descending;
	int widths[MOST_COLUMNS]; /* Of the widest entry seen. */
	Scroller scroller;
};

/* table.c */
/* For ViewType's `create`. `size` is that of the view's struct. */
View *table_new(size_t size, const TableType *type);
/* Shows `count` rows, with the first current. */
void table_show(Table *table, const Sheet *sheet, size_t count);
/* Shows `text`, which it takes, in place of rows. */
void table_explain(Table *table, char *text);
/* Drops the results, and what a job that is not running had made. */
void table_empty(Table *table);
Outlook table_take_outlook(const Table *table);
/* After table_show(). Frees what `outlook` holds. */
void table_apply_outlook(Table *table, Outlook *outlook);
/* Goes to `place`, which is of the results, and so perhaps of a former traceset. */
void table_go_to(const Table *table, TwPlace place);
/* False if there are no rows. */
bool table_current(const Table *table, size_t *row);
void table_pick(Table *table, size_t row);
/* The row at `position` from the top. */
size_t table_row_at(const Table *table, int position);
int table_length(const Table *table);
/* Gives the table the focus, if it lacks it. */
void table_focus(Table *table);
/* Appends "KEY `text`", with the key that runs `command` here. */
void table_append_key(Table *table, GString *line, const char *command, const char *text);

/* sort.c */
/* The first row becomes current. */
void table_sort(Table *table, int column, bool is_descending);
/* By that column in its usual direction, or the other way if it is sorted so already. */
void table_sort_by(Table *table, int column);
bool table_run_sort(const Call *call, GError **error);
void table_complete_sort(const Call *call, GPtrArray *candidates);
bool table_run_reverse_sort(const Call *call, GError **error);

/* work.c */
/* Drops the rows, takes the focus and works them out again. See browser_start_work(). */
void table_start(Table *table);

/* Starts or finishes a refresh, if the table is on the screen and events have come. */
void table_refresh(Table *table);
void table_stop_refreshing(Table *table);

/* layout.c */
/* Where the parts of a table go in its pane. What is not shown has no width or height. */
typedef struct {
	Rect heading;
	Rect titles;
	Rect rows;
	Rect chart;
	Rect details;
	int x[MOST_COLUMNS];
	int widths[MOST_COLUMNS];
} TableLayout;

TableLayout table_lay_out(const Table *table);
/* Widens the columns for the rows at those positions. */
void table_measure(Table *table, int first, int count);
/* Whether the pane is too narrow for all of that entry. */
bool table_cuts(const Table *table, size_t row, int column);
Phrase *table_heading(const Table *table);
Phrase *table_details(const Table *table);
/* Draws `phrase` wrapped, with a margin, and returns the rows that all of it takes. */
int table_draw_wrapped(const Table *table, const Phrase *phrase, const Canvas *canvas);

/* As in ViewType. */
void table_free(View *view);
void table_update(View *view);
void table_draw(View *view, const Canvas *canvas);
void table_release(View *view);
void table_renew(View *view);
void table_describe(View *view, GString *title, GString *aside);
void table_move(View *view, Move move);
bool table_open(View *view, GError **error);
bool table_is_busy(View *view);
void table_mouse(View *view, const Mouse *mouse);

#define TABLE_OPERATIONS                                                                                     \
	.is_busy = table_is_busy, .draw = table_draw, .release = table_release, .mouse = table_mouse
