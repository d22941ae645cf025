/* What the timeline holds: which rows it lists, which is current, and where things go in its pane. */
#pragma once

#include "views/timeline/roster.h"

typedef enum {
	LINE_HOST,   /* The heading of the groups of a host. There is none if it is the only one. */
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
	bool is_whole;   /* There is no rest, or only what a live trace has just brought. */
	/* Of a row. In a stack, that of this line's depth. NULL for a heading. */
	const TwKey *key;
	/* This is line `part` of a graph's or a stack's `parts`, from the top. Any of them may be out of sight.
	 */
	int part;
	int parts;

	/* The label. Every line of a row has it. */
	char *name;
	const char *host; /* NULL unless there are several, and the name does not say which. */
	char *id;         /* Goes at the right: a tid, or the number of rows in a group. May be NULL. */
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

/* A line of the whole list, of which the screen shows some. */
typedef struct {
	const TwRowGroup *group;
	const TwStates *states;
	const TwKey *key; /* Of the row; of a stack's outermost depth; of a heading's first row. */
	uint32_t row;     /* That one's index among the rows, unless this is a pin. */
	uint16_t part;
	uint16_t parts;
	uint8_t kind; /* A LineKind. */
	uint8_t fold; /* A LineFold. */
	uint8_t indent;
	bool heads_family; /* A family's heading, or the row that leads it and serves as one. */
	bool is_pin;       /* It stands above the groups. */
} ListEntry;

/* What the user has picked. Things are known by address (see address.h), which outlasts any states. */
struct Choices {
	TwRowOrder order;
	bool hides_idle_rows;
	char *text;        /* That the rows' names must hold; NULL for all rows. */
	GPtrArray *pins;   /* Of addresses. */
	bool folds_all;    /* Families, stacks and graphs. */
	GHashTable *folds; /* The addresses of what is folded, or of what `folds_all` leaves open. */
	char *chosen;      /* It stays current as rows move. NULL to stay at the top. */
	int chosen_part;
	bool is_pin_chosen;
	GHashTable *hidden;      /* The addresses of the groups that only hidden traces make. It never changes. */
	uint64_t hidden_version; /* As browser_hidden_traces_version(). */
};

typedef struct {
	View view;
	GPtrArray *groups;         /* Of const TwRowGroup; empty if the traceset has no states. */
	GPtrArray *graphs;         /* Of UserGraph: those that the user asked for. */
	GPtrArray *own_rows;       /* Of OwnRow, for keys of `user_states`. */
	guint rowless_state_count; /* The other keys of those. */
	const TwStates *user_states;
	char *symbols_advice; /* For a stack of bare addresses. NULL until it may be wanted. */
	Choices choices;
	Roster roster;

	GArray *pins; /* Of ListEntry: graphs and pinned rows. The entries of the roster's outline follow. */
	bool are_entries_stale;
	int most_entries; /* The most that there have been, had no row been hidden. */
	uint64_t version; /* Of the data, when the entries were last made from final rows. */
	int current;      /* Indexes of entries. */
	int top;          /* The first below those that keep still. */
	/* After a renewal, the current entry goes back to `kept_line` once the rows are final. */
	bool keeps_line;
	int kept_line;
	int last_height;      /* Of the pane, at the last update. */
	int wanted_margin;    /* For long names. It only grows, so that the tracks keep still. */
	size_t keys_measured; /* That the states had when it was worked out. */
	GArray *lines;        /* Of Line: those on the screen, from the top. */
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

/* How many lines pins may take and keep still. */
int timeline_room_for_pins(const Timeline *timeline);

/* The lines on the screen, as of the last update: at most the height of the tracks. Pinned ones come first.
 */
int timeline_line_count(const Timeline *timeline);
/* NULL if there is none at `y`, which counts from the top of the tracks. */
const Line *timeline_line(const Timeline *timeline, int y);
/* NULL if there are no lines. */
const Line *timeline_current_line(const Timeline *timeline);
/* For "4/125": the current row's number from 1, and how many are listed. */
void timeline_count_rows(const Timeline *timeline, int *number, int *count);
/* What to say when there are no lines. */
char *timeline_explain_no_lines(const Timeline *timeline);

/* Catches up with the states, the window, the choices and the pane's size. */
void timeline_update(Timeline *timeline);
/* The same, after a change of pins, folds or graphs. */
void timeline_rearrange(Timeline *timeline);
/* Drops everything that refers to the states. */
void timeline_release(Timeline *timeline);

/* The entries that come before those of the outline. */
int timeline_pin_count(const Timeline *timeline);
int timeline_entry_count(const Timeline *timeline);
/* It has no group if there is no such entry. */
ListEntry timeline_entry(const Timeline *timeline, int index);
/* The entry that line `y` of the tracks shows. */
int timeline_index_at(const Timeline *timeline, int y);
/* How many lines scroll. */
int timeline_page_height(const Timeline *timeline);
/* Makes the nearest entry to `index` current, and scrolls to it. */
void timeline_choose(Timeline *timeline, int index);
/* The same for any of the rows, even one that is hidden or folded away. */
void timeline_reveal(Timeline *timeline, size_t row);
void timeline_scroll(Timeline *timeline, int lines);
