/* The inside of a browser, shared by the files of ui/. Views use browser.h instead. */
#pragma once

#include "tracewalk/member.h"
#include "ui/driver.h"
#include "ui/layout.h"
#include "ui/listing.h"
#include "ui/prompt.h"
#include "ui/sieve.h"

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
	/* Of the events at which the user began and ended it; NULL for an end that is on no event. */
	const TwTrace *selection_traces[2];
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
	bool has_fault; /* The command that is running has blamed part of its argument. */
	TwTextPart fault;
	bool is_asking; /* The prompt was opened for the argument of a command. */
	Chord chord;    /* The start of a binding of several keys. */
	/* While a mouse button is down. */
	View *dragged_view;
	Rect dragged_area;
	int press_x;
	int press_y;
	char *held_line; /* The command that runs once the wait is over; or NULL. */
} Dispatch;

typedef struct {
	GPtrArray *showing; /* Of Message. */
	bool were_drawn;
	GPtrArray *log; /* Of Message. */
} Messages;

typedef struct Narrowing Narrowing;

/* What happens if the list's current row, once it is found, is not the event that the cursor went to. */
typedef enum {
	ARRIVE_QUIETLY,
	ARRIVE_WITH_EXCUSE,
	ARRIVE_WITH_CURSOR,
} Arrival;

typedef struct {
	Listing *listing; /* NULL if nothing narrows the list. */
	Arrival arrival;
	bool is_stopped;
	uint64_t earlier_versions; /* Of the listings before this one. */
} List;

typedef struct {
	char *text; /* NULL before the first search. */
	Side side;
	/* These are empty while the matches are not shown. */
	Sieve sieve;
	TwMatcher *matcher;
} Search;

/* The filter that following a thread last set, and the one that it took the place of. */
typedef struct {
	char *filter;
	char *displaced;
} Following;

/* The first of two events that are the same moment. */
typedef struct {
	const TwTrace *trace; /* NULL if none is marked. */
	TwTime own_time;
} Moment;

/* What is open. Both hold strings, and end with NULL. */
typedef struct {
	GPtrArray *paths;
	GPtrArray *left_out; /* The paths of traces under those that the user has removed. */
	bool follows;
} Sources;

/* How the browser keeps up with a traceset that grows. */
typedef struct {
	bool was_live;     /* At any time: there is then something to say even when it has ended. */
	bool is_following; /* The cursor sticks to the newest event. */
	bool is_behind;    /* It has yet to go there. */
	bool
		is_window_pinned; /* The user had not zoomed, but a window that grew would shift all that it shows. */
	char *pending_goto;   /* --goto, until there are events to go to. */
	uint64_t version;
	uint64_t late_arrivals;
	int64_t alarm; /* When a view wants to be updated, news or not; or 0. */
	TwHold *hold;
	int64_t outgrown_since; /* 0 unless a renewal is due. */
	int64_t rests_until;    /* No renewal is tried before this. */
	int64_t renewed_at;
	char *renewal_error; /* Why the last one failed, or NULL. */
} Live;

struct Browser {
	TwListener listener; /* Of its own workers, and those of views. */
	TwListener *driver;
	BrowserOptions options;
	TwWorkspace *workspace;
	const Settings *settings;
	Lease *lease; /* On what `workspace` has open now. */
	Live live;
	Sources sources;
	Roll roll;
	Moment moment;
	Navigation navigation;
	Narrowing *narrowing;
	List list;
	Search search;
	Following following;
	TwOwners *owners;  /* NULL until they are needed. */
	bool lacks_owners; /* What was drawn since the last tick has gaps that reading on would fill. */
	Panes panes;
	Dispatch dispatch;
	Messages messages;
	size_t measured_types;
	int widest_type_name;
	Prompt *prompt;
	Request request;
	char *copied;
};

#define STATES_ACTIVITY "Building states"

/* When a scan on the thread that reads keys must give it back. */
static inline TwDeadline slice_deadline(void)
{
	return g_get_monotonic_time() + 2 * G_TIME_SPAN_MILLISECOND;
}

/* browser.c */
/* Drops every query, scan and worker, as a change of offsets needs. */
void browser_release(Browser *browser);

/* navigation.c */
void navigation_start(Browser *browser);
void navigation_clear(Navigation *navigation);
/* Makes a new cursor on the first event. Only the jumps are kept. */
void navigation_rewind(Browser *browser);
/* Goes back or forward: takes a visit off `from`, and adds the present one to `to`. False if `from` is empty.
 */
bool navigation_travel(Browser *browser, GArray *from, GArray *to);
/* Once a selection has been restored as a bare range, ties it to the traces that it joined in `former`. */
void navigation_keep_selection_ends(Navigation *navigation, const Navigation *former);
/* Goes to the newest event, with a zoomed window, but is no move of the user's. */
void navigation_move_along(Browser *browser);
/* The trace of the event that the cursor is on; NULL between events. */
const TwTrace *navigation_exact_trace(const Browser *browser);

/* narrowing.c */
Narrowing *narrowing_new(void);
void narrowing_free(Narrowing *narrowing);
/* The filter less the hidden types; empty if that is everything. */
Sieve *narrowing_sieve(const Browser *browser);
/* Brings the sieve, the list and the search up to date with the hidden types. */
void narrowing_apply(Browser *browser);
/* Shows the expression's warning if it `is_new`, or blames its fault. */
TwQuery *narrowing_parse(Browser *browser, const char *text, bool is_new, GError **error);
/* Before offsets change, and after. */
void narrowing_release(Narrowing *narrowing);
void narrowing_rebind(Browser *browser);
/* Before `traceset` takes the place of the browser's. */
void narrowing_carry(Narrowing *narrowing, const TwTraceset *traceset);
void narrowing_save(const Browser *browser, TwPosition *position);
void narrowing_restore(Browser *browser, const TwPosition *position);

/* list.c */
void list_release(Browser *browser);
/* After the sieve has changed. */
void list_restart(Browser *browser);
void list_follow_cursor(Browser *browser);
/* Holds for the move that has just been made. */
void list_arrive(Browser *browser, Arrival arrival);
bool list_has_work(const Browser *browser);
/* Does a slice of that work. */
void list_scan(Browser *browser);
/* False if it was not filling. */
bool list_stop(Browser *browser);
/* In a pane that shows the cursor's event, holds keys up until that has been found. */
void list_await_event(Browser *browser);

/* search.c */
void search_clear(Search *search);
/* Stops showing the matches. The text stays, for searching again. */
void search_release(Search *search);
/* After the narrowing has changed. */
void search_rebind(Browser *browser);
/* Shows the matches of the last search again, without going to one. */
void search_show(Browser *browser);
bool search_start(Browser *browser, const char *text, Side side, GError **error);
bool search_again(Browser *browser, bool is_reversed, GError **error);

/* jump.c */
#define READING_ACTIVITY "Reading the trace"
/* `cursor` is what + and - count from; NULL for a time from the command line. */
bool jump_to_text(Browser *browser, const char *text, const TwTime *cursor, GError **error);
/* Whether seeking to `time` is quick. */
bool jump_can_reach(const Browser *browser, TwTime time);

/* resume.c */
/* Where the user is, without any settings. */
TwPosition *resume_take_place(Browser *browser);
/* Goes there once the trace has been read that far. Takes over `position`. */
void resume_place(Browser *browser, TwPosition *position);
/* Takes over `position`. Its cursor gives way to `go_to`, unless that is NULL. */
bool resume_position(Browser *browser, TwPosition *position, const char *go_to, GError **error);
/* Restores alignments with the position, and says which: the user did not ask for them this time. */
TwPosition *resume_restore(Browser *browser);
/* Says that the alignments of `traces` (const TwTrace *), if there are any, were remembered. */
void resume_tell_of_restored(Browser *browser, const GPtrArray *traces);
/* Sets the offset of the traces that `name` picks, and finds the user's place again. */
bool resume_with_offset(Browser *browser, const char *name, TwDuration offset, GError **error);

/* reopen.c */
/* Either may be NULL. */
Sources sources_new(const char *const *paths, const char *const *left_out, bool follows);
void sources_clear(Sources *sources);
/* Opens the same paths again, as files that are still being written. */
bool reopen_followed(Browser *browser, GError **error);

/* change_over.c */
Lease *lease_new(void);
/* Puts `workspace`, which it takes, in the place of the browser's, and carries everything over. */
void change_over(Browser *browser, TwWorkspace *workspace);

/* live.c */
/* Before the position is restored. */
void live_start(Browser *browser);
void live_clear(Live *live);
/* Puts the cursor on the newest event and keeps it there. */
void live_follow(Browser *browser);
/* Keeps all that is left and all that comes from being dropped. */
bool live_hold(Browser *browser, GError **error);
/* Does what news has left to do, as far as commands allow. */
void live_catch_up(Browser *browser);

/* live_status.c */
/* "following", "paused, 3 s newer" and so on; NULL if the traceset was never live. */
char *live_describe(const Browser *browser, Role *role);
/* What is wrong or slow, or NULL. */
char *live_describe_hindrance(const Browser *browser);
/* How much is kept, or NULL if all is and nobody has asked for that. */
char *live_describe_keeping(const Browser *browser);

/* sync_commands.c */
/* Says what is wrong with the clocks, if anything is, and which key mends it. `was_synced` if that was just
 * tried. */
void clocks_report_doubts(Browser *browser, bool was_synced);

/* traces.c */
/* `trace in (...)` for some traces (const TwTrace *), of which there is at least one. */
char *traces_spell_filter(const GPtrArray *traces);
/* What picks all of a traceset, which is named like its trace if logs lie in that trace's own folder. */
char *traces_name_traceset(const TwMember *inner);

/* panes.c */
void panes_start(Browser *browser);
void panes_clear(Panes *panes);
/* Lays the panes out, and lets every view catch up. */
void panes_update(Browser *browser);
View *panes_focused(const Panes *panes);
/* Has the views on the screen show the row of a state key. */
void panes_reveal_state(Panes *panes, const char *key);
/* Whether `view` covers another. */
bool panes_can_close(const Panes *panes, const View *view);
/* Brings back the view that `view` covers. False if it covers none. */
bool panes_close(Browser *browser, View *view);

/* dispatch.c */
void dispatch_clear(Browser *browser);
/* How a command would be called now. */
Call dispatch_call(Browser *browser, const CatalogueEntry *entry, const char *argument);

/* wait.c */
void wait_end(Browser *browser);
/* Polls the wait and the views' work. */
void wait_poll(Browser *browser);

/* mouse.c */
void mouse_dispatch(Browser *browser, Mouse mouse);

/* messages.c */
void messages_start(Messages *messages);
void messages_clear(Messages *messages);
/* At a key. A warning stays until it has been on the screen. */
void messages_dismiss(Messages *messages);
/* A warning that no key caused. Days may pass without one, so it takes the place of older ones. */
void messages_tell_news(Browser *browser, const char *text);
/* Takes old news off the screen, where it would cover the newest events. True if there was any. */
bool messages_expire(Messages *messages, int64_t now);

/* header.c and status.c */
void header_draw(Browser *browser, const Canvas *row);
/* Draws on the last row of `screen`, and on those above it if it must. */
void status_draw(Browser *browser, const Canvas *screen);
