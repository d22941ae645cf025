#include "tracewalk/watch.h"

#include "traceset/dependent.h"
#include "traceset/follow.h"

struct TwWatch {
	TwDependent dependent;
	TwTraceset *traceset;
	TwWatchFunc on_events;
	TwWatchTypesFunc on_renewing;
	TwWatchTypesFunc on_renewed;
	TwWatchFunc on_end;
	void *data;
	TwTime after;
	TwTime last_known; /* The time of the last event when it was made or last called. */
};

static void announce_renewing(TwDependent *dependent, const TwSuccession *succession)
{
	TwWatch *watch = (TwWatch *)dependent;
	g_autoptr(GPtrArray) gone = g_ptr_array_new();
	for (size_t i = 0; i < succession->former_type_count; i++)
		if (succession->heirs[i] == TW_NO_HEIR)
			g_ptr_array_add(gone, (gpointer)tw_traceset_event_type(watch->traceset, i));
	if (watch->on_renewing)
		watch->on_renewing(watch->traceset, (const TwEventType *const *)gone->pdata, gone->len, watch->data);
}

static void announce_renewed(TwDependent *dependent, const TwSuccession *succession)
{
	TwWatch *watch = (TwWatch *)dependent;
	const size_t count = tw_traceset_event_type_count(watch->traceset);
	g_autofree bool *is_heir = g_new0(bool, count + 1);
	for (size_t i = 0; i < succession->former_type_count; i++)
		if (succession->heirs[i] != TW_NO_HEIR)
			is_heir[succession->heirs[i]] = true;
	g_autoptr(GPtrArray) appeared = g_ptr_array_new();
	for (size_t i = 0; i < count; i++)
		if (!is_heir[i])
			g_ptr_array_add(appeared, (gpointer)tw_traceset_event_type(watch->traceset, i));
	if (watch->on_renewed)
		watch->on_renewed(watch->traceset, (const TwEventType *const *)appeared->pdata, appeared->len,
		                  watch->data);
}

static const TwDependentOps watch_ops = { announce_renewing, announce_renewed, true };

static TwTime last_time(const TwTraceset *traceset)
{
	TwRange range;
	return tw_traceset_range(traceset, &range) ? range.end : TW_TIME_MIN;
}

TwWatch *tw_traceset_watch(TwTraceset *traceset, void *data)
{
	TwWatch *watch = g_new(TwWatch, 1);
	*watch = (TwWatch){ .traceset = traceset, .data = data };
	tw_dependent_add(&watch->dependent, &watch_ops, traceset);
	return watch;
}

void tw_watch_on_events(TwWatch *watch, TwTime after, TwWatchFunc func)
{
	watch->on_events = func;
	watch->after = after;
	watch->last_known =
		func && tw_traceset_is_live(watch->traceset) ? last_time(watch->traceset) : TW_TIME_MIN;
}

void tw_watch_on_renewing(TwWatch *watch, TwWatchTypesFunc func)
{
	watch->on_renewing = func;
}

void tw_watch_on_renewed(TwWatch *watch, TwWatchTypesFunc func)
{
	watch->on_renewed = func;
}

void tw_watch_on_end(TwWatch *watch, TwWatchFunc func)
{
	watch->on_end = func;
}

void tw_watch_free(TwWatch *watch)
{
	if (watch)
		tw_dependent_remove(&watch->dependent);
	g_free(watch);
}

/* A callback may free any watch, so none is held on to between calls. */
static TwWatch *next_watch(const TwTraceset *traceset, uint64_t *serial)
{
	TwDependent *dependent = tw_dependent_after(traceset, &watch_ops, *serial);
	if (dependent)
		*serial = dependent->serial;
	return (TwWatch *)dependent;
}

/* The horizon also rises over stretches that have no events. */
static void announce_events(TwTraceset *traceset, bool may_have_filled_in)
{
	uint64_t serial = 0;
	for (TwWatch *watch; (watch = next_watch(traceset, &serial));) {
		if (!watch->on_events)
			continue;
		const TwTime last = last_time(traceset);
		const bool has_news = last > watch->after && (may_have_filled_in || last > watch->last_known);
		watch->last_known = last;
		if (has_news)
			watch->on_events(traceset, watch->data);
	}
}

static void announce_end(TwTraceset *traceset)
{
	uint64_t serial = 0;
	for (const TwWatch *watch; (watch = next_watch(traceset, &serial));)
		if (watch->on_end)
			watch->on_end(traceset, watch->data);
}

static TwNews take_news(TwTraceset *traceset, GError **error)
{
	TwNews news = tw_traceset_poll(traceset);
	/* A renewal drops old events, so readers first get a turn to hold those that came late. */
	if (news & TW_NEWS_LATE_EVENTS)
		news &= ~TW_NEWS_OUTGROWN;
	if (news & TW_NEWS_OUTGROWN && tw_traceset_renew(traceset, error))
		news = (news & ~TW_NEWS_OUTGROWN) | TW_NEWS_RENEWED;
	if (news & (TW_NEWS_EVENTS | TW_NEWS_LATE_EVENTS | TW_NEWS_RENEWED | TW_NEWS_END))
		announce_events(traceset, news & TW_NEWS_RENEWED || tw_traceset_has_filled_in(traceset));
	if (news & TW_NEWS_END)
		announce_end(traceset);
	return news;
}

TwNews tw_traceset_wait(TwTraceset *traceset, TwDeadline deadline, GError **error)
{
	while (tw_traceset_is_live(traceset)) {
		const TwNews news = take_news(traceset, error);
		const int64_t now = g_get_monotonic_time();
		if (news != TW_NEWS_NONE || now >= deadline)
			return news;
		if (!tw_traceset_has_backlog(traceset))
			g_usleep((gulong)MIN(deadline - now, TW_POLL_INTERVAL_MS * G_TIME_SPAN_MILLISECOND));
	}
	return TW_NEWS_END;
}
