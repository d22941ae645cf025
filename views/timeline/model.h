/* What the timeline holds: which rows it lists, which is current, and where things go in its pane. */
#pragma once

#include "provider/rows.h"
#include "ui/browser.h"

typedef enum {
	LINE_GROUP,  /* The heading of a group. There is none if it is the only one. */
	LINE_FAMILY, /* The heading of rows that belong together: a process. */
	LINE_ROW,    /* A row of states, one depth of a stack, or one line of a graph, by its group's kind. */
} LineKind;

typedef enum {
	LINE_PLAIN, /* It cannot be folded. */
	LINE_OPEN,
	LINE_FOLDED,
} LineFold;

#define LINE_MEMBERS 32

/* A line that is on the screen. All groups share one list, so each line says what it is drawn from. */
typedef struct {
	LineKind kind;
	const TwRowGroup *group;
	/* The history, provisional states, or those of a graph of the user's. */
	const TwStates *states;
	bool is_provisional;
	TwRange known;   /* What `states` can tell of: up to its end, but not at it. */
	double progress; /* Of what builds the rest, from 0 to 1. */
	/* Of a row. In a stack, that of this line's depth. NULL for a heading. */
	const TwKey *key;
	/* This is line `part` of a graph's or a stack's `parts`, from the top. Any of them may be out of sight. */
	int part;
	int parts;

	/* The label. Every line of a row has it. */
	char *name;
	char *id; /* Goes at the right: a tid, or the number of rows in a group. May be NULL. */
	int indent;
	LineFold fold;
	bool is_pinned;
	bool is_current; /* In a graph, every line is. */

	/*
	 * What a heading or a folded stack sums up: the keys of its first rows, or of its depths from the
	 * outermost.
	 */
	const TwKey *members[LINE_MEMBERS];
	int member_count;
} Line;

/* What is kept for each group of rows. */
typedef struct {
	TwRows *rows; /* Made when the group is first shown. */
	/* The path of the row that the user chose, which stays current as rows move; NULL to stay at the top. */
	char *chosen;
} Page;

typedef struct {
	View view;
	const TwStates *states; /* NULL until the first update, and while offsets change. */
	GPtrArray *groups;      /* Of const TwRowGroup; empty if the traceset has no states. */
	guint group_index;
	Page *pages; /* One to a group. */

	GPtrArray *listed; /* Of const TwKey: the group's rows, less any that are hidden. */
	bool hides_idle_rows;
	/* What `listed` was made from. */
	const TwRows *listed_rows;
	uint64_t listed_version;
	TwRange listed_window;
	TwTime listed_until;

	GArray *lines; /* Of Line: those on the screen, from the top. */
	int current; /* Indexes into `listed`. */
	int top;
} Timeline;

/* The ruler, the marks and the legend. */
#define LINES_BESIDE_ROWS 3

/* Lines and columns of the pane. A line that there is no room for is -1. */
typedef struct {
	int ruler_line;
	int marks_line; /* In a low pane, the ruler's. */
	int legend_line;
	Rect tracks;
} Layout;

Layout timeline_layout(const Timeline *timeline);

/* The lines on the screen, as of the last update: at most the height of the tracks. Pinned ones come first. */
int timeline_line_count(const Timeline *timeline);
/* NULL if there is none at `y`, which counts from the top of the tracks. */
const Line *timeline_line(const Timeline *timeline, int y);
/* NULL if there are no lines. */
const Line *timeline_current_line(const Timeline *timeline);
/* For "4/125": the current row's number from 1, and how many are listed. */
void timeline_count_rows(const Timeline *timeline, int *number, int *count);
/* What to say when there are no lines. */
char *timeline_explain_no_lines(const Timeline *timeline);

/* Drawing needs only what is above. */
const TwRowGroup *timeline_group(const Timeline *timeline);
TwRows *timeline_rows(const Timeline *timeline);
/* NULL if there is no such row. */
const TwKey *timeline_row(const Timeline *timeline, int index);
bool timeline_is_complete(const Timeline *timeline);

/* Catches up with the states, the window and the pane's size. */
void timeline_update(Timeline *timeline);
/* Drops everything that refers to the states. */
void timeline_release(Timeline *timeline);
/* Makes the nearest row to `index` current, and scrolls to it. */
void timeline_choose(Timeline *timeline, int index);
/* The same for any row of the group, even a hidden one. */
void timeline_reveal(Timeline *timeline, const TwKey *row);
void timeline_scroll(Timeline *timeline, int lines);
void timeline_show_group(Timeline *timeline, guint index);
void timeline_hide_idle_rows(Timeline *timeline, bool hide);

/* The current row's interval at the cursor. False if there is no row, or the states do not reach that far. */
bool timeline_interval(const Timeline *timeline, TwInterval *interval);
/* From its beginning to the moment at which it ends, within the traceset and what is built. */
TwRange timeline_interval_range(const Timeline *timeline, const TwInterval *interval);
