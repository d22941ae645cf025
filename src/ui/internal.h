/* The inside of a browser, shared by the files of ui/. Views use browser.h instead. */
#pragma once

#include "ui/driver.h"
#include "ui/layout.h"
#include "ui/prompt.h"

/* Somewhere that `back` or `forward` goes. */
typedef struct {
	TwTime time;
	TwPlace place;
	const TwTrace *trace; /* Of the event at `place`. */
	TwRange window;
} Visit;

typedef struct {
	TwCursor *cursor;
	TwTime time;
	bool is_zoomed; /* Otherwise the window is the whole traceset, even as more of it is read. */
	TwRange window;
	bool has_selection;
	bool is_selecting; /* The selection runs from `selection_start` to wherever the cursor goes. */
	bool is_selection_fresh;
	TwTime selection_start;
	TwRange selection;
	GArray *back; /* Of Visit; the last is the nearest. */
	GArray *forward;
	/* A position still to be restored, or NULL. Until the cursor moves, it is where the user is. */
	TwPosition *unreached;
} Navigation;

typedef struct {
	GPtrArray *views; /* Of View, in the order of the table. */
	View *shown[SLOT_COUNT];
	LayoutRequest request;
	Layout layout;
	Slot previous_focus; /* Where closing a view goes back to. */
} Panes;

typedef struct {
	GQueue queue; /* Of Input, held up by `wait`. */
	Wait *wait;
	Chord chord; /* The start of a binding of several keys. */
	/* While a mouse button is down. */
	View *dragged_view;
	Rect dragged_area;
	int press_x;
	int press_y;
} Dispatch;

typedef struct {
	GPtrArray *showing; /* Of Message. */
	bool were_drawn;
	GPtrArray *log; /* Of Message. */
} Messages;

struct Browser {
	TwWorkspace *workspace;
	const Settings *settings;
	GHashTable *trace_labels;
	Navigation navigation;
	Panes panes;
	Dispatch dispatch;
	Messages messages;
	Prompt *prompt;
	Request request;
};

/* navigation.c */
void navigation_start(Browser *browser);
void navigation_clear(Navigation *navigation);
/* Makes a new cursor on the first event. Only the jumps are kept. */
void navigation_rewind(Browser *browser);
/* Goes back or forward: takes a visit off `from`, and adds the present one to `to`. False if `from` is empty.
 */
bool navigation_travel(Browser *browser, GArray *from, GArray *to);

/* jump.c */
#define READING_ACTIVITY "Reading the trace"
/* `cursor` is what + and - count from; NULL for a time from the command line. */
bool jump_to_text(Browser *browser, const char *text, const TwTime *cursor, GError **error);
/* Whether seeking to `time` is quick. */
bool jump_can_reach(const Browser *browser, TwTime time);

/* resume.c */
/* Takes over `position`. Its cursor gives way to `go_to`, unless that is NULL. */
bool resume_position(Browser *browser, TwPosition *position, const char *go_to, GError **error);
/* The offset of each trace, in order. */
TwDuration *resume_list_offsets(const TwTraceset *traceset);
/* Sets the offset of the traces that `name` picks, and finds the user's place again. */
bool resume_with_offset(Browser *browser, const char *name, TwDuration offset, GError **error);

/* panes.c */
void panes_start(Browser *browser);
void panes_clear(Panes *panes);
/* Lays the panes out, and lets every view catch up. */
void panes_update(Browser *browser);
View *panes_find(const Panes *panes, const ViewType *type);
View *panes_focused(const Panes *panes);
/* Has the views on the screen show the row of a state key. */
void panes_reveal_state(Panes *panes, const char *key);
/* Whether `view` covers another. */
bool panes_can_close(const Panes *panes, const View *view);
/* Brings back the view that `view` covers. False if it covers none. */
bool panes_close(Browser *browser, View *view);

/* dispatch.c */
void dispatch_clear(Dispatch *dispatch);
/* How a command would be called now. */
Call dispatch_call(Browser *browser, const CatalogueEntry *entry, const char *argument);

/* mouse.c */
void mouse_dispatch(Browser *browser, Mouse mouse);

/* messages.c */
void messages_start(Messages *messages);
void messages_clear(Messages *messages);
/* At a key. A warning stays until it has been on the screen. */
void messages_dismiss(Messages *messages);

/* header.c and status.c */
void header_draw(Browser *browser, const Canvas *row);
/* Draws on the last row of `screen`, and on those above it if it must. */
void status_draw(Browser *browser, const Canvas *screen);
