/* What takes time: the one wait that keys queue up behind, and the views' work, which lets them pass. */
#include "ui/internal.h"

static void dispose(Wait *wait)
{
	if (wait->free)
		wait->free(wait);
	else
		g_free(wait);
}

static void free_wait(Browser *browser, Wait *wait)
{
	if (browser->dispatch.wait == wait)
		browser->dispatch.wait = NULL;
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->work == wait)
			view->work = NULL;
	}
	dispose(wait);
}

void wait_end(Browser *browser)
{
	if (browser->dispatch.wait)
		free_wait(browser, browser->dispatch.wait);
}

void browser_wait(Browser *browser, Wait *wait)
{
	wait_end(browser);
	if (wait->poll(wait, browser))
		free_wait(browser, wait);
	else
		browser->dispatch.wait = wait;
}

bool browser_is_waiting(const Browser *browser)
{
	return browser->dispatch.wait != NULL;
}

void browser_start_work(View *view, Wait *work)
{
	browser_stop_work(view);
	if (work->poll(work, view->browser))
		dispose(work);
	else
		view->work = work;
}

void browser_await_work(View *view)
{
	if (!view->work || view->work == view->browser->dispatch.wait)
		return;
	wait_end(view->browser);
	view->browser->dispatch.wait = view->work;
}

void browser_stop_work(View *view)
{
	Wait *work = g_steal_pointer(&view->work);
	if (!work)
		return;
	if (view->browser->dispatch.wait == work)
		view->browser->dispatch.wait = NULL;
	dispose(work);
}

void wait_poll(Browser *browser)
{
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->work && view->work != browser->dispatch.wait && view->work->poll(view->work, browser))
			browser_stop_work(view);
	}
	if (!browser->dispatch.wait)
		return;
	panes_update(browser);
	if (browser->dispatch.wait)
		browser_wait(browser, g_steal_pointer(&browser->dispatch.wait));
}
