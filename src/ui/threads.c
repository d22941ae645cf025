/* Which thread an event belongs to, and which one the user means. */
#include "ui/internal.h"

enum {
	LONGEST_LOOK_US = 200000
};

TwOwner browser_owner(Browser *browser, const TwEvent *event)
{
	TwWorkspace *workspace = browser->workspace;
	if (!browser->owners)
		browser->owners =
			tw_owners_new(browser_traceset(browser), tw_workspace_states(workspace), TW_OWNERS_QUICK);
	const TwOwner owner = *tw_owners_find(browser->owners, event);
	/* While there is background work, its progress redraws the screen anyway. */
	browser->lacks_owners |=
		owner.may_improve && owner.tid == TW_NO_ID && tw_workspace_progress(workspace, TW_TASK_STATES) >= 1;
	return owner;
}

bool browser_event_thread(Browser *browser, ThreadOffer *thread)
{
	const TwEvent *event = browser_event(browser);
	const TwDeadline deadline = g_get_monotonic_time() + LONGEST_LOOK_US;
	if (!event)
		return false;
	TwOwner owner = browser_owner(browser, event);
	while (owner.tid == TW_NO_ID && owner.may_improve && g_get_monotonic_time() < deadline)
		owner = *tw_owners_find_tid(browser->owners, event);
	*thread = (ThreadOffer){ owner.tid, owner.host };
	return owner.tid != TW_NO_ID;
}

bool browser_current_thread(Browser *browser, ThreadOffer *thread)
{
	View *view = panes_focused(&browser->panes);
	return (view->type->offer_thread && view->type->offer_thread(view, thread)) ||
	       browser_event_thread(browser, thread);
}

void browser_reveal_thread(Browser *browser, const char *host, int64_t tid)
{
	const ThreadOffer thread = { tid, host };
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->type->reveal_thread)
			view->type->reveal_thread(view, &thread);
	}
}
