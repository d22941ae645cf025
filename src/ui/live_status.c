/* What there is to say of a live traceset. */
#include "ui/internal.h"

#include <string.h>

#include "traceset/follow.h"

const char *browser_awaited(const Browser *browser)
{
	if (!browser_is_live(browser) || tw_cursor_event(browser_cursor(browser)))
		return NULL;
	return tw_traceset_trace_count(browser_traceset(browser)) == 0
	           ? "Waiting for the first trace. It appears when a traced program runs."
	           : "Waiting for the first events.";
}

bool browser_kept_since(const Browser *browser, TwTime *time)
{
	*time = tw_traceset_kept_since(browser_traceset(browser));
	return *time != TW_TIME_MIN && tw_traceset_drops_events(browser_traceset(browser));
}

static char *describe_pause(const Browser *browser)
{
	TwRange range;
	if (!browser_range(browser, &range) || range.end <= browser_time(browser))
		return g_strdup("paused");
	if (!browser_has_clock(browser))
		return g_strdup("paused, more below");
	const TwDuration newer = tw_time_between(browser_time(browser), range.end);
	return g_strdup_printf("paused, %s newer", tw_format_duration(newer, browser_charset(browser)).text);
}

char *live_describe(const Browser *browser, Role *role)
{
	*role = browser_is_following(browser) ? ROLE_KEY : ROLE_WARNING;
	if (!browser->live.was_live)
		return NULL;
	if (!browser_is_live(browser)) {
		*role = ROLE_STRONG;
		return g_strdup("ended");
	}
	if (browser_awaited(browser))
		return g_strdup("waiting for events");
	return browser_is_following(browser) ? g_strdup("following") : describe_pause(browser);
}

char *live_describe_hindrance(const Browser *browser)
{
	const TwTraceset *traceset = browser_traceset(browser);
	const char *trouble =
		browser->live.renewal_error ? browser->live.renewal_error : tw_traceset_trouble(traceset);
	/* The URL would leave no room for the cause, and the message has given it. */
	const char *cause = trouble && g_str_has_prefix(trouble, "net://") ? strstr(trouble, ": ") : NULL;
	if (trouble)
		return g_strconcat("retrying: ", cause ? cause + 2 : trouble, NULL);
	const char *laggard = tw_traceset_laggard(traceset);
	if (!laggard)
		return NULL;
	/* A trace's name may be long, and what tells streams apart comes last. */
	const char *stream = g_strrstr(laggard, ": ");
	return stream ? g_strdup_printf("held back by %s of %.*s", stream + 2, (int)(stream - laggard), laggard)
	              : g_strconcat("held back by ", laggard, NULL);
}

/* Of the user's own files, only the states are dropped. */
char *live_describe_keeping(const Browser *browser)
{
	const TwTraceset *traceset = browser_traceset(browser);
	const TwTime since = tw_traceset_kept_since(traceset);
	if (since == TW_TIME_MIN || !browser_has_clock(browser))
		return browser->live.hold ? g_strdup("holding all") : NULL;
	return g_strdup_printf("%s%s since %.8s", tw_traceset_drops_events(traceset) ? "" : "states ",
	                       browser->live.hold ? "held" : "kept",
	                       tw_format_time(since, TW_TIME_OF_DAY, tw_workspace_zone(browser->workspace)).text);
}
