/* Following a traceset, and serving its requests, from a main loop. */
#include "traceset/follow.h"
#include "tracewalk/watch.h"
#include "workspace/request_queue.h"

#define SLICE (5 * G_TIME_SPAN_MILLISECOND)
#define POLL_INTERVAL (TW_POLL_INTERVAL_MS * G_TIME_SPAN_MILLISECOND)
/* Opening is too costly to fail at sixty times a second. */
#define RETRY_INTERVAL G_TIME_SPAN_SECOND

typedef struct {
	GSource base;
	TwTraceset *traceset;
	int64_t next_poll;
} Source;

static gboolean check(GSource *base)
{
	return tw_requests_status(((Source *)base)->traceset) == TW_REQUESTS_BUSY;
}

static gboolean prepare(GSource *base, int *timeout)
{
	*timeout = -1;
	return check(base);
}

static gboolean poll_when_due(Source *source, TwNewsFunc callback, void *data)
{
	TwTraceset *traceset = source->traceset;
	if (!tw_traceset_is_live(traceset) || g_get_monotonic_time() < source->next_poll)
		return G_SOURCE_CONTINUE;
	g_autoptr(GError) error = NULL;
	const TwNews news = tw_traceset_wait(traceset, 0, &error);
	source->next_poll = g_get_monotonic_time();
	if (error || !tw_traceset_has_backlog(traceset))
		source->next_poll += error ? RETRY_INTERVAL : POLL_INTERVAL;
	return news != TW_NEWS_NONE && callback ? callback(traceset, news, error, data) : G_SOURCE_CONTINUE;
}

static gboolean dispatch(GSource *base, GSourceFunc callback, gpointer data)
{
	Source *source = (Source *)base;
	if (!poll_when_due(source, (TwNewsFunc)(void (*)(void))callback, data) || g_source_is_destroyed(base))
		return G_SOURCE_REMOVE;
	const TwRequestsStatus status = tw_traceset_process(source->traceset, g_get_monotonic_time() + SLICE);
	if (g_source_is_destroyed(base))
		return G_SOURCE_REMOVE;
	if (tw_traceset_is_live(source->traceset))
		g_source_set_ready_time(base, source->next_poll);
	else
		g_source_set_ready_time(base,
		                        status == TW_REQUESTS_WAITING ? g_get_monotonic_time() + POLL_INTERVAL : -1);
	return G_SOURCE_CONTINUE;
}

GSource *tw_traceset_source_new(TwTraceset *traceset)
{
	static GSourceFuncs functions = { .prepare = prepare, .check = check, .dispatch = dispatch };
	GSource *source = g_source_new(&functions, sizeof(Source));
	((Source *)source)->traceset = traceset;
	g_source_set_name(source, "tracewalk traceset");
	g_source_set_ready_time(source, 0);
	return source;
}
