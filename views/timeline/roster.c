#include "views/timeline/roster.h"

#include "base/job.h"
#include "state/query.h"
#include "views/timeline/outline.h"

/* Up to here, a list takes a few milliseconds and is made at once. */
#define FEW_KEYS 8000
/* While the history grows, listing may take one part of the time in this many. It holds the builder up. */
#define REST_FACTOR 4

/* Finishes a listing, and then lays it out. */
typedef struct {
	TwJob job;
	TwJob *listing;
	Outline *outline;
	GMutex *gate;
} Making;

static bool advance_making(TwJob *job)
{
	const Making *making = (Making *)job;
	g_mutex_lock(making->gate);
	g_mutex_unlock(making->gate);
	const TwJobStatus status = tw_job_step(making->listing, 0);
	job->progress = tw_job_progress(making->listing);
	if (status == TW_JOB_DONE)
		outline_fill(making->outline);
	return status == TW_JOB_RUNNING;
}

static void start_worker(Roster *roster, Browser *browser, const Choices *choices)
{
	static const TwJobOps ops = { advance_making, tw_job_free_plain };
	outline_free(roster->next_outline);
	roster->next_outline = outline_new(roster->next_rows, choices);
	roster->gate = g_new(GMutex, 1);
	g_mutex_init(roster->gate);
	Making *making = g_new(Making, 1);
	*making = (Making){ { .ops = &ops }, roster->listing, roster->next_outline, roster->gate };
	roster->worker = tw_worker_start(&making->job, browser_listener(browser));
}

static void end_worker(Roster *roster)
{
	if (!roster->worker)
		return;
	g_clear_pointer(&roster->worker, tw_worker_free);
	g_mutex_clear(roster->gate);
	g_clear_pointer(&roster->gate, g_free);
}

void roster_hold(Roster *roster)
{
	if (roster->gate)
		g_mutex_lock(roster->gate);
}

void roster_let_go(Roster *roster)
{
	if (roster->gate)
		g_mutex_unlock(roster->gate);
}

static bool has_latest_states(const Roster *roster)
{
	return roster->rows && roster->source.generation == roster->latest.generation &&
	       roster->source.states == roster->latest.states;
}

static void stop_listing(Roster *roster)
{
	if (roster->listing)
		tw_job_cancel(roster->listing);
	end_worker(roster);
	g_clear_pointer(&roster->listing, tw_job_free);
	g_clear_pointer(&roster->next_outline, outline_free);
	g_clear_pointer(&roster->next_rows, tw_rows_free);
}

static void follow_window(Roster *roster, Browser *browser)
{
	if (!roster->history) {
		roster->history = tw_workspace_states(browser_workspace(browser));
		roster->provisional =
			tw_provisional_new(browser_traceset(browser), roster->history, browser_listener(browser));
	}
	/* A replay stands in for a history that is on its way. */
	if (tw_states_built_until(roster->history) == TW_TIME_MIN && !roster->latest.is_provisional &&
	    !tw_workspace_is_busy(browser_workspace(browser))) {
		roster->latest = (TwWindowStates){ .states = roster->history, .range = { TW_TIME_MIN, TW_TIME_MIN } };
		return;
	}
	/* Yet other states would take away those that the rows on the screen still belong to. */
	if (roster->rows && !has_latest_states(roster))
		return;
	const TwWindowStates before = roster->latest;
	roster->latest =
		tw_provisional_follow(roster->provisional, browser_window(browser), browser_time(browser));
	if (roster->latest.generation != before.generation || roster->latest.states != before.states)
		stop_listing(roster);
}

static void complete_request(const Roster *roster, const Browser *browser, TwRowRequest *request)
{
	request->states = roster->latest.states;
	request->known = roster->latest.range;
	request->is_final = roster->latest.is_provisional || tw_states_have_caught_up(roster->latest.states);
	request->window = browser_window(browser);
	if (!browser_range(browser, &request->whole))
		request->whole = request->window;
	/* Every row exists somewhere in the whole trace, and any may yet turn up where the states are not built.
	 */
	request->finds_absent = !roster->latest.is_provisional && request->known.end > request->window.end &&
	                        !tw_range_equal(request->window, request->whole);
	/* Nor is the order to depend on what has come since the user paused. */
	if (browser_is_live(browser))
		request->whole.end = request->window.end;
}

static bool answers(const Roster *roster, const TwRowRequest *request)
{
	if (!has_latest_states(roster))
		return false;
	const TwRowRequest *listed = &roster->rows->request;
	return listed->is_final == request->is_final && listed->order == request->order &&
	       listed->finds_idle == request->finds_idle && g_strcmp0(listed->text, request->text) == 0 &&
	       tw_range_equal(listed->window, request->window);
}

static bool is_outgrown(const Roster *roster, const TwRowRequest *request)
{
	const TwRowRequest *listed = &roster->rows->request;
	/* What a live trace gains beyond the window must not move the rows. */
	return !tw_range_equal(listed->known, request->known) &&
	       !(listed->is_final && listed->known.end > request->window.end) &&
	       g_get_monotonic_time() >= roster->rests_until;
}

static void adopt(Roster *roster)
{
	g_clear_pointer(&roster->listing, tw_job_free);
	outline_free(roster->outline);
	tw_rows_free(roster->rows);
	roster->outline = g_steal_pointer(&roster->next_outline);
	roster->rows = g_steal_pointer(&roster->next_rows);
	roster->source = roster->latest;
}

/* Returns true if it is done already. */
static bool start_listing(Roster *roster, Browser *browser, const TwRowRequest *request,
                          const Choices *choices)
{
	roster->next_rows = tw_rows_new(request);
	/* A final list is taken to have every row, which no longer holds once a live trace has new keys. */
	const bool builds_on =
		has_latest_states(roster) &&
		(!roster->rows->request.is_final || roster->rows->keys_seen == tw_states_key_count(request->states));
	roster->listing = tw_rows_list(roster->next_rows, builds_on ? roster->rows : NULL);
	if (roster->next_rows->keys_seen > FEW_KEYS) {
		roster->started = g_get_monotonic_time();
		start_worker(roster, browser, choices);
		return false;
	}
	tw_job_run(roster->listing);
	roster->next_outline = outline_new(roster->next_rows, choices);
	outline_fill(roster->next_outline);
	adopt(roster);
	return true;
}

static bool finish_listing(Roster *roster, Browser *browser, const Choices *choices)
{
	if (!roster->worker || !tw_worker_is_done(roster->worker))
		return false;
	end_worker(roster);
	/* The user has moved on meanwhile. The listing is done, so only the layout is made again. */
	if (!outline_suits(roster->next_outline, choices)) {
		start_worker(roster, browser, choices);
		return false;
	}
	const int64_t now = g_get_monotonic_time();
	roster->rests_until = now + (REST_FACTOR - 1) * (now - roster->started);
	adopt(roster);
	return true;
}

void roster_rearrange(Roster *roster, const Choices *choices)
{
	if (!roster->outline || outline_suits(roster->outline, choices))
		return;
	outline_free(roster->outline);
	roster->outline = outline_new(roster->rows, choices);
	outline_fill(roster->outline);
}

bool roster_update(Roster *roster, Browser *browser, const GPtrArray *groups, const Choices *choices)
{
	TwRowRequest request = {
		.groups = groups,
		.order = choices->order,
		.finds_idle = choices->hides_idle_rows,
		.text = choices->text,
	};
	/* The caller must let go of the former rows' keys before their states can go. */
	const bool had_latest_states = has_latest_states(roster);
	bool is_new = finish_listing(roster, browser, choices);
	if (had_latest_states || !is_new)
		follow_window(roster, browser);
	complete_request(roster, browser, &request);
	/* A list of states that were still growing is not worth waiting for once they are complete. */
	if (roster->worker && request.is_final && !roster->next_rows->request.is_final)
		stop_listing(roster);
	if (!roster->worker && (!answers(roster, &request) || is_outgrown(roster, &request)))
		is_new |= start_listing(roster, browser, &request, choices);
	roster->is_settled = answers(roster, &request);
	return is_new;
}

void roster_release(Roster *roster)
{
	stop_listing(roster);
	outline_free(roster->outline);
	tw_rows_free(roster->rows);
	g_clear_pointer(&roster->provisional, tw_provisional_free);
	*roster = (Roster){ 0 };
}

bool roster_is_busy(const Roster *roster)
{
	return roster->worker && !tw_worker_is_done(roster->worker);
}

bool roster_is_final(const Roster *roster)
{
	return roster->is_settled && !roster->source.is_provisional && roster->rows->request.is_final;
}
