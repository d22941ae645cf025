/* Carrying the user's position from one run to the next, and across a change of offsets. */
#include "ui/internal.h"

typedef struct {
	Wait wait;
	TwPosition *position;
} Resume;

static TwPosition *capture(Browser *browser)
{
	const Navigation *navigation = &browser->navigation;
	TwPosition *position = tw_position_new();
	position->has_cursor = browser_event(browser) != NULL;
	position->cursor = navigation->time;
	position->has_window = navigation->is_zoomed;
	position->window = navigation->window;
	position->has_selection = browser_selection(browser, &position->selection);
	if (position->has_cursor)
		tw_position_set_event(position, browser_event(browser));
	return position;
}

bool browser_save_position(Browser *browser, GError **error)
{
	g_autoptr(TwPosition) position = capture(browser);
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->type->save)
			view->type->save(view, position);
	}
	return tw_position_save(position, browser_traceset(browser), error);
}

static void apply_ranges(Browser *browser, const TwPosition *position)
{
	if (position->has_window)
		browser_set_window(browser, position->window);
	if (position->has_selection)
		browser_select(browser, position->selection.begin, position->selection.end);
	browser->navigation.is_selection_fresh = false;
}

/* The cursor may have been between events, so its time is kept if that still leads to its event. */
static void apply(Browser *browser, const TwPosition *position)
{
	TwPlace place;
	if (position->has_cursor)
		browser_move_to(browser, position->cursor);
	apply_ranges(browser, position);
	if (browser_event(browser) && tw_position_find_event(position, browser_traceset(browser), &place) &&
	    tw_place_compare(place, tw_event_place(browser_event(browser))) != 0)
		browser_move_to_place(browser, place);
}

static bool poll_resume(Wait *wait, Browser *browser)
{
	const TwPosition *position = ((Resume *)wait)->position;
	wait->progress = tw_workspace_progress(browser->workspace, TW_TASK_PREPARE);
	if ((position->has_cursor && !jump_can_reach(browser, position->cursor)) ||
	    (position->has_window && !jump_can_reach(browser, position->window.end)))
		return false;
	apply(browser, position);
	return true;
}

static void free_resume(Wait *wait)
{
	tw_position_free(((Resume *)wait)->position);
	g_free(wait);
}

static void resume(Browser *browser, TwPosition *position)
{
	const Resume pending = { { .activity = READING_ACTIVITY, .poll = poll_resume, .free = free_resume },
		                     position };
	browser_wait(browser, g_memdup2(&pending, sizeof pending));
}

bool resume_position(Browser *browser, TwPosition *position, const char *go_to, GError **error)
{
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->type->restore)
			view->type->restore(view, position);
	}
	if (!go_to) {
		resume(browser, position);
		return true;
	}
	apply_ranges(browser, position);
	tw_position_free(position);
	return jump_to_text(browser, go_to, NULL, error);
}

static TwRange shifted(TwRange range, TwDuration shift)
{
	return (TwRange){ tw_time_add(range.begin, shift), tw_time_add(range.end, shift) };
}

bool resume_with_offset(Browser *browser, const char *name, TwDuration offset, GError **error)
{
	const TwTraceset *traceset = browser_traceset(browser);
	const TwTrace *trace = browser_event(browser) ? tw_event_trace(browser_event(browser)) : NULL;
	const TwDuration before = trace ? tw_traceset_offset(traceset, trace) : 0;
	TwPosition *position = capture(browser);
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->type->release)
			view->type->release(view);
	}
	navigation_clear(&browser->navigation);
	const bool changed = tw_workspace_set_offset(browser->workspace, name, offset, error);
	navigation_start(browser);

	/* The cursor stays on its event, and takes the window and the selection along. */
	const TwDuration shift = trace ? tw_time_between(before, tw_traceset_offset(traceset, trace)) : 0;
	position->cursor = tw_time_add(position->cursor, shift);
	position->window = shifted(position->window, shift);
	position->selection = shifted(position->selection, shift);
	resume(browser, position);
	return changed;
}
