/* What the timeline holds: which rows it lists, which is current, and where things go in its pane. */
#pragma once

#include "provider/rows.h"
#include "ui/browser.h"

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
