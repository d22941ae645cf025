/* Commands that move within the pane that has the focus. */
#include "ui/internal.h"

static bool move(const Call *call, Move how)
{
	if (call->view->type->move)
		call->view->type->move(call->view, how);
	return true;
}

static bool run_up(const Call *call, G_GNUC_UNUSED GError **error)
{
	return move(call, MOVE_UP);
}

static bool run_down(const Call *call, G_GNUC_UNUSED GError **error)
{
	return move(call, MOVE_DOWN);
}

static bool run_left(const Call *call, G_GNUC_UNUSED GError **error)
{
	return move(call, MOVE_LEFT);
}

static bool run_right(const Call *call, G_GNUC_UNUSED GError **error)
{
	return move(call, MOVE_RIGHT);
}

static bool run_page_up(const Call *call, G_GNUC_UNUSED GError **error)
{
	return move(call, MOVE_PAGE_UP);
}

static bool run_page_down(const Call *call, G_GNUC_UNUSED GError **error)
{
	return move(call, MOVE_PAGE_DOWN);
}

static bool run_first(const Call *call, G_GNUC_UNUSED GError **error)
{
	return move(call, MOVE_FIRST);
}

static bool run_last(const Call *call, G_GNUC_UNUSED GError **error)
{
	return move(call, MOVE_LAST);
}

static bool run_open(const Call *call, GError **error)
{
	return !call->view->type->open || call->view->type->open(call->view, error);
}

static bool run_next_event(const Call *call, G_GNUC_UNUSED GError **error)
{
	browser_step(call->browser, 1);
	return true;
}

static bool run_previous_event(const Call *call, G_GNUC_UNUSED GError **error)
{
	browser_step(call->browser, -1);
	return true;
}

const Command move_commands[] = {
	{ "down", NULL, "Down a row", run_down, NULL },
	{ "up", NULL, "Up a row", run_up, NULL },
	{ "left", NULL, "Left: scroll, fold, or earlier", run_left, NULL },
	{ "right", NULL, "Right: scroll, unfold, or later", run_right, NULL },
	{ "page-down", NULL, "Down a page", run_page_down, NULL },
	{ "page-up", NULL, "Up a page", run_page_up, NULL },
	{ "first", NULL, "To the first row", run_first, NULL },
	{ "last", NULL, "To the last row", run_last, NULL },
	{ "open", NULL, "Open the current row", run_open, NULL },
	{ "next-event", NULL, "To the next event, from any pane", run_next_event, NULL },
	{ "previous-event", NULL, "To the previous event, from any pane", run_previous_event, NULL },
	{ 0 },
};
