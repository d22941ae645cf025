/* Commands on a traceset that grows. */
#include "ui/internal.h"

#include "trace/format.h"
#include "ui/fail.h"

static bool run_follow(const Call *call, GError **error)
{
	Browser *browser = call->browser;
	if (!browser_is_live(browser))
		return reopen_followed(browser, error);
	if (browser_is_following(browser))
		browser->live.is_following = false;
	else
		browser_jump_to_end(browser);
	return true;
}

static bool run_detach(const Call *call, GError **error)
{
	if (!browser_is_live(call->browser))
		return fail(error, "no more events are coming anyway");
	tw_workspace_stop(call->browser->workspace);
	call->browser->sources.follows = false;
	browser_say(call->browser, MESSAGE_INFO, "Taking in no more events; those that came stay");
	return true;
}

static bool run_hold(const Call *call, GError **error)
{
	Browser *browser = call->browser;
	const TwOpenOptions *opening = browser->options.opening;
	if (!browser_is_live(browser) || !opening || !(opening->kept_span || opening->kept_bytes))
		return fail(error, "no events are being dropped; only --keep does that");
	if (!browser->live.hold && !live_hold(browser, error))
		return false;
	browser_say(browser, MESSAGE_INFO, "Dropping no more events, however many come; :release undoes that");
	return true;
}

static bool run_release(const Call *call, GError **error)
{
	if (!call->browser->live.hold)
		return fail(error, "nothing is held; :hold keeps old events from being dropped");
	g_clear_pointer(&call->browser->live.hold, tw_hold_free);
	browser_say(call->browser, MESSAGE_INFO, "Old events are dropped again");
	return true;
}

const Command live_commands[] = {
	{ "follow", NULL, "Stick to the newest event as more come, or pause", run_follow, NULL },
	{ "detach", NULL, "Take in no more events", run_detach, NULL },
	{ "hold", NULL, "Drop no more old events, despite --keep", run_hold, NULL },
	{ "release", NULL, "Let --keep drop old events again", run_release, NULL },
	{ 0 },
};
