/* What views and commands see of the browser: the workspace, and the cursor, window and selection they share.
 */
#pragma once

#include "analysis/query/matches.h"
#include "control/recording.h"
#include "ui/keymap.h"
#include "ui/loss_run.h"
#include "ui/roll.h"
#include "ui/view.h"
#include "workspace/workspace.h"

TwWorkspace *browser_workspace(const Browser *browser);
const TwTraceset *browser_traceset(const Browser *browser);
/* What has been opened, ending with NULL. */
const char *const *browser_paths(const Browser *browser);
/* NULL unless the browser was started by `record`. */
TwRecording *browser_recording(const Browser *browser);
/* A short name that picks out the trace: "ust". */
const char *browser_trace_label(const Browser *browser, const TwTrace *trace);
const TraceNames *browser_trace_names(const Browser *browser, const TwTrace *trace);
Role browser_trace_role(const Browser *browser, const TwTrace *trace);
bool browser_has_several_hosts(const Browser *browser);
/* The traces (const TwTrace *) of a host, named as in state keys. */
GPtrArray *browser_host_traces(const Browser *browser, const char *host);
/* The traces that `name` picks; or for "", those of the focused view's row, or else the current event's. */
GPtrArray *browser_pick_traces(Browser *browser, const char *name, GError **error);
/* The name of the only one, or "3 traces". */
char *traces_describe(const GPtrArray *traces);
/* For a command whose argument is a trace. */
void traces_complete(const Call *call, GPtrArray *candidates);
/*
 * These open the new set of traces and carry the user's place over. Every view is renewed, the caller's
 * included. On an error nothing changes. `path` may be a net:// URL, which is then followed.
 */
bool browser_add_traces(Browser *browser, const char *path, GError **error);
bool browser_remove_traces(Browser *browser, GPtrArray *traces, GError **error);
/* How far a nudge moves a trace at the present zoom. */
TwDuration browser_nudge_step(const Browser *browser);
/* "±20 µs"; NULL for 0. */
char *browser_spell_uncertainty(const Browser *browser, TwDuration uncertainty);
/* In columns. It is measured once, as there can be very many. */
int browser_widest_type_name(Browser *browser, const Canvas *canvas);
/* What the terminal can show. */
TwCharset browser_charset(const Browser *browser);
/* False if no trace has timestamps: times then only give the order. */
bool browser_has_clock(const Browser *browser);
/* The first and last event, as far as is known without waiting. False if there are no events. */
bool browser_range(const Browser *browser, TwRange *range);
/* Whether the index has counted all the events that there are so far. */
bool browser_is_counted(const Browser *browser);
/* As tw_workspace_align(). The cursor stays on its event; every view is released. */
bool browser_align(Browser *browser, const TwAlignment *by_trace, GError **error);

/* Whether more events may come. */
bool browser_is_live(const Browser *browser);
/* Whether the cursor sticks to the newest event. */
bool browser_is_following(const Browser *browser);
/* Changes whenever events come, or the traceset is another. */
uint64_t browser_data_version(const Browser *browser);
/* Changes whenever events come that are earlier than some that had come. */
uint64_t browser_late_arrivals(const Browser *browser);
/* While the traceset is live, has the views updated and drawn at that monotonic time, even without news. */
void browser_set_alarm(Browser *browser, int64_t time);
/* What to say in place of anything else while a live traceset has no events; else NULL. */
const char *browser_awaited(const Browser *browser);
/* False while the traceset is whole. Otherwise events before `*time` may have been dropped. */
bool browser_kept_since(const Browser *browser, TwTime *time);

/* Keeps the present traceset, index and states readable after a renewal, for results that refer to them. */
typedef struct Lease Lease;

Lease *browser_lease(const Browser *browser);
void lease_release(Lease *lease);
/* True once the browser has another traceset, in which the places of this one mean nothing. */
bool lease_is_outdated(const Lease *lease);

/* The cursor is a time, and the first event of the list at or after it (or else the last). */
TwTime browser_time(const Browser *browser);
/* NULL if the list has none, or it is still being looked for. Valid until the cursor moves. */
const TwEvent *browser_event(const Browser *browser);
/* On what that event would be if nothing narrowed the list. Copy it to look around. */
const TwCursor *browser_cursor(const Browser *browser);
/* Moves the cursor, kept within the traceset; the window follows if it must. For steps, clicks and drags. */
void browser_move_to(Browser *browser, TwTime time);
/* The same, to the event that `cursor` is on. */
void browser_move_to_event(Browser *browser, const TwCursor *cursor);
/* The same, to the event at `place`. */
void browser_move_to_place(Browser *browser, TwPlace place);
/* The same, by `count` rows of the list; negative is earlier. It may start a wait. */
void browser_step(Browser *browser, int count);
/* A move that `back` undoes. If the time has not been read yet, it happens once it has. */
void browser_jump_to(Browser *browser, TwTime time);
/* The same, to the very first or last entry, even if that is a notice. A live end is then followed. */
void browser_jump_to_start(Browser *browser);
void browser_jump_to_end(Browser *browser);
/* The same, to a bookmark; a range is selected and shown. */
void browser_jump_to_bookmark(Browser *browser, const char *name);
/* Lets `back` return to the cursor and window as they are now. */
void browser_remember_place(Browser *browser);

/* The span that views of time show. Both ends are included. */
TwRange browser_window(const Browser *browser);
/* Kept within the traceset. The cursor stays where it is. */
void browser_set_window(Browser *browser, TwRange window);
/* Shows all of `range`, with a margin. */
void browser_zoom_to(Browser *browser, TwRange range);
/* Multiplies the window's length by `factor`, with `pivot` staying at its place on the screen. */
void browser_zoom(Browser *browser, double factor, TwTime pivot);
/* Shifts the window by a fraction of its length; negative is earlier. */
void browser_pan(Browser *browser, double fraction);

/* False if nothing is selected. Both ends are included. */
bool browser_selection(const Browser *browser, TwRange *selection);
/* The ends may come in either order. */
void browser_select(Browser *browser, TwTime from, TwTime to);
/* Whether the user made the selection, and has not moved since. One that a jump brought is not fresh. */
bool browser_selection_is_fresh(const Browser *browser);

/* The filter as it was typed; "" if there is none. */
const char *browser_filter_text(const Browser *browser);
/* Blank text clears it. On an error the old one stays. */
bool browser_set_filter(Browser *browser, const char *text, GError **error);
/* Event types are hidden by name, in every trace. */
bool browser_hides_type(const Browser *browser, const char *name);
size_t browser_hidden_type_count(const Browser *browser);
/* Cheap: many calls in a row narrow the list once. */
void browser_hide_type(Browser *browser, const char *name, bool hide);
void browser_show_all_types(Browser *browser);
/* A hidden trace has no events in the list, and no rows of its own in the timeline. */
bool browser_hides_trace(const Browser *browser, const TwTrace *trace);
size_t browser_hidden_trace_count(const Browser *browser);
void browser_hide_trace(Browser *browser, const TwTrace *trace, bool hide);
/* Changes whenever a trace is hidden or shown. It starts at 0, with none hidden. */
uint64_t browser_hidden_traces_version(const Browser *browser);
/* One expression for what the list shows: the filter, less what is hidden. "" for everything. */
const char *browser_narrowing(const Browser *browser);
/* The same as a query, whose times are the list's. The caller releases it. */
TwQuery *browser_narrowing_query(const Browser *browser);
/* The filter alone, borrowed; NULL if there is none. */
const TwQuery *browser_filter(const Browser *browser);

typedef enum {
	LIST_WHOLE,
	LIST_WITHOUT_MATCHES, /* In the whole traceset. It may still have notices. */
	LIST_NEEDS_STATES,
	LIST_FILLING,
	LIST_STOPPED, /* By the user, while it was filling. Moving carries on. */
} ListStatus;

/* Of the rows around the cursor. */
ListStatus browser_list_status(const Browser *browser, double *progress);
/* Changes when the list does, other than by the cursor moving. */
uint64_t browser_list_version(const Browser *browser);
/*
 * Up to `count` rows (TwEvent) after the cursor's, or before it if that is negative: the nearest first, and
 * as far as they are known. `are_all`, unless NULL, is set to whether the list ends short of `count`.
 */
GPtrArray *browser_neighbours(const Browser *browser, int count, bool *are_all);
/* What a row of the list stands for, if that is several losses; else NULL. */
const LossRun *browser_loss_run(const Browser *browser, const TwEvent *row);

/* Whether the search, if it is being shown, matches a row of the list. */
bool browser_is_found(const Browser *browser, const TwEvent *event);
/* What to highlight in such a row, or NULL. */
const char *browser_found_text(const Browser *browser, bool *ignores_case);
/* "12 matches"; NULL if there is no search. */
char *browser_describe_search(const Browser *browser);
/* Where the matches are, so far. NULL if there is no search, or nothing narrows the list. */
const TwMatches *browser_search_matches(const Browser *browser);
const TwMatches *browser_filter_matches(const Browser *browser);

/* It does not read far. If it should have, the screen is soon drawn again, to ask once more. */
TwOwner browser_owner(Browser *browser, const TwEvent *event);
/* The thread that owns the cursor's event. False if that is unknown. */
bool browser_event_thread(Browser *browser, ThreadOffer *thread);
/* The thread that the user means: that of the focused view's row if it has such rows, else the event's. */
bool browser_current_thread(Browser *browser, ThreadOffer *thread);
/* Makes a thread's row current in the timeline, if it has one yet. `host` may be NULL. */
void browser_reveal_thread(Browser *browser, const char *host, int64_t tid);

/* For tw_worker_start(): the screen is drawn again, and waits are polled, whenever it is called. */
TwListener *browser_listener(Browser *browser);

typedef enum {
	MESSAGE_INFO,
	MESSAGE_WARNING,
	MESSAGE_ERROR,
} MessageKind;

typedef struct {
	MessageKind kind;
	char *text;
	int64_t expiry; /* The monotonic time at which news leaves the screen without a key; or 0. */
} Message;

Role message_role(const Message *message);
/* The warnings and errors so far (const Message *), oldest first. */
const GPtrArray *browser_log(const Browser *browser);
/* Shown in place of the key bar until the next key. */
void browser_say(Browser *browser, MessageKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Brings a view onto the screen, without moving the focus. */
void browser_show(Browser *browser, View *view);
bool browser_shows(const Browser *browser, const View *view);
/* Shows a view and gives it the focus; or, if it has the focus, closes it. */
void browser_toggle(Browser *browser, View *view);
/* Gives the focus to whichever view is in `slot`. */
void browser_focus_slot(Browser *browser, Slot slot);
/* The one view of that type. */
View *browser_view(const Browser *browser, const ViewType *type);
const View *browser_focused_view(const Browser *browser);
/* The state interval under the cursor, from the focused view, or else any on the screen. */
bool browser_offer_state(Browser *browser, StateOffer *offer);
/* True while that interval is still being worked out. */
bool browser_await_state(Browser *browser);
/* Opens the prompt with `line` already typed. */
void browser_prompt(Browser *browser, const char *line);
/* Runs a command, as if it had been typed there. */
void browser_run_command(Browser *browser, const char *name, const char *argument);
/* For a command that is about to fail: the prompt then opens again, and points at this part of its argument.
 */
void browser_blame(Browser *browser, TwTextPart fault);
const Catalogue *browser_catalogue(const Browser *browser);
const Keymap *browser_keymap(const Browser *browser);
/* The first key that runs `command` in `view`, as help spells it; or ":COMMAND" if no key does. */
char *browser_key_for(const Browser *browser, const View *view, const char *command);

/*
 * A command that cannot finish yet. Put a Wait first in a struct. Until it ends, its progress is shown, keys
 * queue up behind it, and Esc cancels it.
 */
struct Wait {
	const char *activity; /* "Reading the trace". */
	double progress;      /* From 0 to 1; set by `poll`. */
	bool is_working;      /* Set by a `poll` that does the work itself, to be called again without a pause. */
	bool outlasts_renewal; /* It holds a lease on all that it uses. */
	/* Called at once and then often. When it can, it finishes the command and returns true. */
	bool (*poll)(Wait *wait, Browser *browser);
	void (*free)(Wait *wait); /* NULL for g_free(). */
};

/* Takes over `wait`. */
void browser_wait(Browser *browser, Wait *wait);
bool browser_is_waiting(const Browser *browser);
/*
 * Takes over `work`, which makes the rows of `view`. It goes on between keys, and becomes the wait only for a
 * command that needs those rows. Esc in the view cancels it.
 */
void browser_start_work(View *view, Wait *work);
/* Makes the view's work, if it has any, the wait. */
void browser_await_work(View *view);
void browser_stop_work(View *view);
