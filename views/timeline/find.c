#include "views/timeline/find.h"

#include <inttypes.h>
#include <string.h>

#include "state/query.h"
#include "ui/fail.h"
#include "views/timeline/choices.h"
#include "views/timeline/outline.h"
#include "views/timeline/waiting.h"

/* A few milliseconds' worth. */
#define ROWS_PER_POLL 2000
/* Looking through the calls of a stack takes far longer than reading a name. */
#define STACKS_PER_POLL 4

/* One pass over the rows, in slices. It begins again if their order may have changed. */
typedef struct {
	Wait wait;
	Timeline *timeline;
	char *text;
	bool has_begun;
	TwWindowStates source; /* Of the rows, as they were when it began. */
	size_t start;
	size_t tried;
	bool has_partial;
	size_t partial;
	bool has_call; /* That counts for less than any row's name. */
	size_t caller;
} RowSearch;

/* One in the window, if there is one. */
static bool find_call(const RowSearch *search, size_t index, TwRowCall *call)
{
	const TwRows *rows = search->timeline->roster.rows;
	const TwRowRequest *request = &rows->request;
	const TwRow *row = tw_rows_get(rows, index);
	const TwRowGroup *group = tw_rows_group(rows, row);
	const bool is_zoomed =
		request->window.begin > request->whole.begin || request->window.end < request->whole.end;
	return tw_row_find_call(group, request->states, row->key, search->text, request->window, call) ||
	       (is_zoomed &&
	        tw_row_find_call(group, request->states, row->key, search->text, request->whole, call));
}

static TwRowMatch match_name(const RowSearch *search, size_t index)
{
	const TwRows *rows = search->timeline->roster.rows;
	const TwRow *row = tw_rows_get(rows, index);
	return tw_row_match(tw_rows_group(rows, row), rows->request.states, row->key, search->text,
	                    rows->request.window.end);
}

/* The row gets the focus, so that commands on "the thread" mean this one. */
static void go_to_row(const RowSearch *search, size_t index)
{
	Timeline *timeline = search->timeline;
	TwRowCall call;
	const bool is_call = match_name(search, index) == TW_ROW_MATCH_NONE && find_call(search, index, &call);
	browser_focus_slot(timeline->view.browser, timeline->view.type->slot);
	timeline_reveal(timeline, index);
	if (!is_call)
		return;
	choices_set_folded(&timeline->choices, timeline->choices.chosen, false);
	timeline->choices.chosen_part = call.depth;
	browser_remember_place(timeline->view.browser);
	browser_move_to(timeline->view.browser, call.time);
	timeline_rearrange(timeline);
}

/* The first search begins at the top of the current group, and each further one after the last match. */
static size_t find_start(const RowSearch *search, const ListEntry *current)
{
	const TwRows *rows = search->timeline->roster.rows;
	TwRowCall call;
	if (current->kind == LINE_ROW &&
	    (match_name(search, current->row) != TW_ROW_MATCH_NONE || find_call(search, current->row, &call)))
		return current->row + 1;
	return rows_group_begin(rows, current->row);
}

static void begin_pass(RowSearch *search)
{
	const Timeline *timeline = search->timeline;
	const ListEntry entry = timeline_entry(timeline, timeline->current);
	search->has_begun = true;
	search->source = timeline->roster.source;
	search->start = timeline->choices.chosen && entry.group && !entry.is_pin ? find_start(search, &entry) : 0;
	search->tried = 0;
	search->has_partial = false;
	search->has_call = false;
}

static bool poll_search(Wait *wait, Browser *browser)
{
	RowSearch *search = (RowSearch *)wait;
	Timeline *timeline = search->timeline;
	const Roster *roster = &timeline->roster;
	timeline_update(timeline);
	wait->is_working = false;
	wait->activity = "Building states";
	wait->progress = tw_workspace_progress(browser_workspace(browser), TW_TASK_STATES);
	if (!roster->is_settled)
		return false;
	if (!search->has_begun || search->source.generation != roster->source.generation ||
	    search->source.range.end != roster->rows->request.known.end) {
		begin_pass(search);
		search->source.range = roster->rows->request.known;
	}
	const TwRows *rows = roster->rows;
	const size_t count = rows->rows->len;
	int stacks = 0;
	for (const size_t end = MIN(count, search->tried + ROWS_PER_POLL);
	     search->tried < end && stacks < STACKS_PER_POLL; search->tried++) {
		const size_t index = (search->start + search->tried) % count;
		const TwRowMatch match = match_name(search, index);
		if (match == TW_ROW_MATCH_WHOLE) {
			go_to_row(search, index);
			return true;
		}
		if (match == TW_ROW_MATCH_PART && !search->has_partial) {
			search->has_partial = true;
			search->partial = index;
		}
		if (!search->has_partial && !search->has_call &&
		    tw_rows_group(rows, tw_rows_get(rows, index))->kind == TW_ROWS_STACKS) {
			TwRowCall call;
			search->has_call = find_call(search, index, &call);
			search->caller = index;
			stacks++;
		}
	}
	if (search->tried < count) {
		wait->is_working = true;
		wait->activity = "Looking for the row";
		wait->progress = (double)search->tried / (double)count;
		return false;
	}
	/* A better match may still turn up; but provisional states are there so that nobody need wait. */
	if ((search->has_partial || search->has_call) && rows->request.is_final)
		go_to_row(search, search->has_partial ? search->partial : search->caller);
	else if (roster_is_final(roster))
		browser_say(browser, MESSAGE_ERROR, "No row has the name or id \"%s\"", search->text);
	else
		return false;
	return true;
}

static void free_search(Wait *wait)
{
	g_free(((RowSearch *)wait)->text);
	g_free(wait);
}

bool timeline_find_row(Timeline *timeline, const char *text, GError **error)
{
	if (!timeline_show(timeline, error))
		return false;
	if (timeline->groups->len == 0)
		return fail(error, "the timeline has only graphs");
	RowSearch *search = g_new(RowSearch, 1);
	*search = (RowSearch){
		.wait = { .poll = poll_search, .free = free_search },
		.timeline = timeline,
		.text = g_strdup(text),
	};
	browser_wait(timeline->view.browser, &search->wait);
	return true;
}

/* The names of the first rows of each group. */
void timeline_complete_row(const Call *call, GPtrArray *candidates)
{
	const TwRows *rows = ((Timeline *)call->view)->roster.rows;
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	for (size_t first = 0, end = 0; rows && first < rows->rows->len; first = end) {
		end = rows_group_end(rows, first);
		for (size_t i = first; i < MIN(end, first + ROWS_PER_POLL); i++) {
			const TwRow *row = tw_rows_get(rows, i);
			g_autofree char *name =
				tw_row_name(tw_rows_group(rows, row), rows->request.states, row->key, TW_TIME_MAX);
			if (!g_hash_table_contains(seen, name)) {
				g_hash_table_add(seen, name);
				g_ptr_array_add(candidates, g_steal_pointer(&name));
			}
		}
	}
}

static bool has_threads(const TwRowGroup *group)
{
	return strcmp(group->folder, "threads") == 0;
}

static const char *host_of(const TwKey *key)
{
	return tw_key_host(key) ? tw_key_name(tw_key_host(key)) : NULL;
}

/* A process offers its first thread. */
bool timeline_offer_thread(View *view, ThreadOffer *thread)
{
	Timeline *timeline = (Timeline *)view;
	const ListEntry entry = timeline_entry(timeline, timeline->current);
	if (!entry.group || entry.kind == LINE_HOST || entry.kind == LINE_GROUP || !has_threads(entry.group))
		return false;
	/* So that it is still the current one if the rows are sorted again. */
	timeline_choose(timeline, timeline->current);
	thread->host = host_of(entry.key);
	return g_ascii_string_to_signed(tw_row_id(entry.group, entry.key), 10, 0, INT64_MAX, &thread->tid, NULL);
}

/* With no rows of threads as such, an ID beside a name is a thread's: a call stack's, or an executor's. */
static bool stands_for_threads(const Timeline *timeline, const TwRowGroup *group)
{
	for (guint i = 0; i < timeline->groups->len; i++) {
		if (has_threads(timeline->groups->pdata[i]))
			return has_threads(group);
	}
	return group->shows_id;
}

/* If the thread has a row in several groups, that in the current one. */
void timeline_reveal_thread(View *view, const ThreadOffer *thread)
{
	Timeline *timeline = (Timeline *)view;
	const TwRows *rows = timeline->roster.rows;
	const ListEntry entry = timeline_entry(timeline, timeline->current);
	g_autofree char *id = g_strdup_printf("%" PRId64, thread->tid);
	size_t found = SIZE_MAX;
	for (size_t i = 0; rows && i < rows->rows->len; i++) {
		const TwRow *row = tw_rows_get(rows, i);
		const TwRowGroup *group = tw_rows_group(rows, row);
		if (strcmp(tw_row_id(group, row->key), id) == 0 && stands_for_threads(timeline, group) &&
		    (!thread->host || g_strcmp0(host_of(row->key), thread->host) == 0) &&
		    (found == SIZE_MAX || (entry.group && entry.group == group)))
			found = i;
	}
	if (found != SIZE_MAX)
		timeline_reveal(timeline, found);
}

/* 2 if `key` is the row's own or a depth of it, 1 if it is beside it, as "threads/203/name" is; else 0. */
static int nearness(const TwRows *rows, const TwRow *row, const char *key)
{
	const TwRowGroup *group = tw_rows_group(rows, row);
	const TwKey *folder = tw_row_group_folder(group, row->key);
	if (!strstr(key, tw_key_name(folder)))
		return 0;
	g_autofree char *name = g_str_has_prefix(key, "hosts/")
	                            ? tw_key_path(folder)
	                            : tw_states_key_name(rows->request.states, folder);
	if (!g_str_has_prefix(key, name) || key[strlen(name)] != '/')
		return 0;
	return g_str_has_prefix(key + strlen(name) + 1, group->state) ? 2 : 1;
}

static bool try_reveal(Timeline *timeline, const char *key, bool is_final)
{
	const TwRows *rows = timeline->roster.rows;
	size_t found = 0;
	int best = 0;
	for (size_t i = 0; rows && i < rows->rows->len && best < 2; i++) {
		const int near = nearness(rows, tw_rows_get(rows, i), key);
		if (near > best) {
			best = near;
			found = i;
		}
	}
	if (best == 0) {
		if (is_final)
			browser_say(timeline->view.browser, MESSAGE_INFO, "The timeline has no row for %s", key);
		return is_final;
	}
	const TwRowGroup *group = tw_rows_group(rows, tw_rows_get(rows, found));
	timeline_reveal(timeline, found);
	if (best == 2 && group->kind == TW_ROWS_STACKS) {
		timeline->choices.chosen_part = (int)MIN(g_ascii_strtoull(strrchr(key, '/') + 1, NULL, 10), INT_MAX);
		timeline_rearrange(timeline);
	}
	return true;
}

void timeline_reveal_state(View *view, const char *key)
{
	Timeline *timeline = (Timeline *)view;
	for (guint i = 0; i < timeline->groups->len; i++) {
		const TwRowGroup *group = timeline->groups->pdata[i];
		if (strstr(key, group->folder)) {
			timeline_attempt(timeline, try_reveal, key, NULL);
			return;
		}
	}
}
