#include "views/timeline/waiting.h"

#include "ui/fail.h"

typedef struct {
	Wait wait;
	Timeline *timeline;
	Attempt *attempt;
	char *argument;
} StatesWait;

static bool poll_states(Wait *wait, Browser *browser)
{
	StatesWait *self = (StatesWait *)wait;
	Timeline *timeline = self->timeline;
	timeline_update(timeline);
	const Line *line = timeline_current_line(timeline);
	const bool is_line_final = !line || line->is_whole;
	const bool is_final = is_line_final && (timeline->groups->len == 0 || roster_is_final(&timeline->roster));
	wait->progress =
		line ? line->progress : tw_workspace_progress(browser_workspace(browser), TW_TASK_STATES);
	if (self->attempt(timeline, self->argument, is_final))
		return true;
	if (is_final)
		browser_say(browser, MESSAGE_WARNING, "The timeline has no rows here");
	return is_final;
}

static bool poll_rows(Wait *wait, G_GNUC_UNUSED Browser *browser)
{
	Timeline *timeline = ((StatesWait *)wait)->timeline;
	timeline_update(timeline);
	wait->progress = timeline->roster.worker ? tw_worker_progress(timeline->roster.worker) : 1;
	return timeline->roster.is_settled || !timeline->roster.worker;
}

static void free_states_wait(Wait *wait)
{
	StatesWait *self = (StatesWait *)wait;
	g_free(self->argument);
	g_free(self);
}

bool timeline_show(Timeline *timeline, GError **error)
{
	const char *awaited = browser_awaited(timeline->view.browser);
	if (awaited)
		return fail(error, "%s", awaited);
	if (timeline->groups->len == 0 && timeline->graphs->len == 0 && timeline->own_rows->len == 0) {
		g_autofree char *needs = tw_states_describe_needs();
		return fail(error, "This trace has no states. %s", needs);
	}
	browser_show(timeline->view.browser, &timeline->view);
	return true;
}

bool timeline_attempt(Timeline *timeline, Attempt *attempt, const char *argument, GError **error)
{
	if (!timeline_show(timeline, error))
		return false;
	StatesWait *self = g_new(StatesWait, 1);
	*self = (StatesWait){
		.wait = { .activity = "Building states", .poll = poll_states, .free = free_states_wait },
		.timeline = timeline,
		.attempt = attempt,
		.argument = g_strdup(argument),
	};
	browser_wait(timeline->view.browser, &self->wait);
	return true;
}

void timeline_await_rows(Timeline *timeline)
{
	StatesWait *self = g_new(StatesWait, 1);
	*self = (StatesWait){
		.wait = { .activity = "Listing rows", .poll = poll_rows, .free = free_states_wait },
		.timeline = timeline,
	};
	browser_wait(timeline->view.browser, &self->wait);
}
