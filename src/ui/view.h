/*
 * A view fills one pane. It is a file in views/ with a constant ViewType, and a line in views/views.c. Its
 * own struct starts with a View.
 *
 * A burst of keys is drawn only once, so what a command does must not depend on `draw` having run: keep
 * scrolling and the like in `update`.
 */
#pragma once

#include "tracewalk/time.h"
#include "ui/canvas.h"
#include "ui/command.h"
#include "workspace/position.h"

typedef struct ViewType ViewType;
typedef struct Wait Wait;

/* Where on the screen a view goes. Views that share a slot take turns; the first in the table starts. */
typedef enum {
	SLOT_STRIP, /* One row under the header, with no title. It never has the focus. */
	SLOT_TOP,   /* The full width, above the list. */
	SLOT_LIST,  /* The main pane. */
	SLOT_SIDE,  /* Beside the list. */
	SLOT_FULL,  /* Covers the other panes until it is closed. */
	SLOT_COUNT
} Slot;

typedef enum {
	MOVE_UP,
	MOVE_DOWN,
	MOVE_LEFT,
	MOVE_RIGHT,
	MOVE_PAGE_UP,
	MOVE_PAGE_DOWN,
	MOVE_FIRST,
	MOVE_LAST,
} Move;

typedef enum {
	MOUSE_PRESS,
	MOUSE_DOUBLE_CLICK, /* Follows the second press. */
	MOUSE_DRAG,         /* Goes to the view that got the press, even from outside it. */
	MOUSE_RELEASE,      /* Likewise. */
	MOUSE_WHEEL_UP,
	MOUSE_WHEEL_DOWN,
} MouseAction;

/* How many rows a notch of the wheel scrolls. */
enum {
	MOUSE_WHEEL_STEP = 3
};

/* In the view's own coordinates. */
typedef struct {
	MouseAction action;
	int x;
	int y;
	int press_x; /* Where a drag began. */
	int press_y;
	bool control; /* Ctrl is held. */
} Mouse;

/* A state interval, as a view offers it for bookmarking. The receiver frees the strings. */
typedef struct {
	char *key;
	char *value;   /* In words. */
	TwRange range; /* Both ends included. */
} StateOffer;

/* A thread, as a view or an event offers it. The strings last until the next command. */
typedef struct {
	int64_t tid;
	const char *host; /* As in state keys; NULL if it is unknown. */
} ThreadOffer;

/*
 * The command line that gives what a view shows. The browser adds the paths and how they were opened, and
 * quotes every word.
 */
typedef struct {
	const char *subcommand;
	GStrvBuilder *flags; /* The view's own, a word at a time and unquoted: "--by", "thread". */
} Equivalent;

void equivalent_add_time(Equivalent *line, const char *flag, TwTime time);
/* As --begin and --end. */
void equivalent_add_range(Equivalent *line, TwRange range);
/* Adds nothing for "". */
void equivalent_add_filter(Equivalent *line, const char *filter);

/* The browser fills this in after `create`, and keeps it current. */
struct View {
	const ViewType *type;
	Browser *browser;
	/* Of the canvas that `draw` gets. A hidden view keeps its last size; both are always at least 1. */
	int width;
	int height;
	bool focused;
	Wait *work; /* What it lacks its rows for: see browser_start_work(). Or NULL. */
};

/* Only `create`, `free` and `draw` are required. */
struct ViewType {
	const char *name;  /* For `:view` and keymaps: "timeline". */
	const char *title; /* "Timeline". */
	Slot slot;
	int least_width;         /* In SLOT_LIST: the side pane gives way if the view would have fewer columns. */
	bool needs_whole_trace;  /* Once old events have been dropped, its title says what it covers. */
	const Command *commands; /* They can be run from any pane. */
	const char *hints;       /* What the key bar teaches in this pane: "COMMAND=LABEL,COMMAND=LABEL". */

	View *(*create)(Browser *browser);
	void (*free)(View *view);
	/* Before each command and each `draw`: catches up with the shared state and the size. Keep it cheap. */
	void (*update)(View *view);
	/* The canvas is blank. */
	void (*draw)(View *view, const Canvas *canvas);
	/* Offsets are about to change: drop every cursor, event, time and state held. `update` comes next. */
	void (*release)(View *view);
	/*
	 * The browser has another traceset: a live one was outgrown, or traces were added or removed. The view
	 * lives on, and carries its place over; the former traceset can be read until this returns. Without this,
	 * `release` is called.
	 */
	void (*renew)(View *view);
	/* What the view keeps for the next time that the traceset is opened: see tw_position_set_setting(). */
	void (*save)(View *view, TwPosition *position);
	void (*restore)(View *view, const TwPosition *position);

	/* Adds to `title`, which holds the type's, and to `aside`, which goes at the right of the border. */
	void (*describe)(View *view, GString *title, GString *aside);
	/* In SLOT_TOP: the most rows that it has a use for. The list gets the rest. */
	int (*wanted_height)(View *view);

	void (*move)(View *view, Move move);
	/* The `open` command: Enter. */
	bool (*open)(View *view, GError **error);
	void (*mouse)(View *view, const Mouse *mouse);
	/* The state interval under the cursor. False if there is none. */
	bool (*offer_state)(View *view, StateOffer *offer);
	/* True while that interval is still being worked out. Its row stays current meanwhile. */
	bool (*await_state)(View *view);
	/* Shows the row of a state key, if the view has one. It may start a wait. */
	void (*reveal_state)(View *view, const char *key);
	/* The thread of the current row. False if it has none. */
	bool (*offer_thread)(View *view, ThreadOffer *thread);
	/* Makes a thread's row current, if the view has such rows. It neither waits nor moves the focus. */
	void (*reveal_thread)(View *view, const ThreadOffer *thread);
	/* Adds the traces (const TwTrace *) that the current row stands for. */
	void (*offer_traces)(View *view, GPtrArray *traces);
	/* Fills in `equivalent`, which starts empty. Without this, the command line is that of the list. */
	void (*equivalent)(View *view, Equivalent *equivalent);
	/* True while a worker of the view's own runs. */
	bool (*is_busy)(View *view);
	/* What one of the view's commands would do now, for the prompt; NULL for its usual help. */
	char *(*advise)(View *view, const Command *command);
};

/* The overlay for the view's current row. */
static inline Role view_row_overlay(const View *view)
{
	return view->focused ? ROLE_CURRENT_ROW : ROLE_UNFOCUSED_ROW;
}
