#include "trace/feed.h"

static void clear_promise(TwPromise *promise)
{
	g_free(promise->trace_path);
	g_free(promise->stream);
}

GArray *tw_promises_new(void)
{
	GArray *promises = g_array_new(FALSE, FALSE, sizeof(TwPromise));
	g_array_set_clear_func(promises, (GDestroyNotify)clear_promise);
	return promises;
}

void tw_feed_report_clear(TwFeedReport *report)
{
	g_clear_pointer(&report->promises, g_array_unref);
	g_clear_pointer(&report->trouble, g_free);
}
