/* The life of one request. request_queue.c serves it. */
#include "analysis/query/matcher.h"
#include "base/text.h"
#include "traceset/follow.h"
#include "workspace/request_queue.h"

static bool check_request(const TwTraceset *traceset, TwRange range, const TwQuery *query, GError **error)
{
	if (range.begin > range.end)
		return tw_fail(error, TW_ERROR_USAGE, "cannot request events: the range ends before it begins");
	return !query || tw_query_setting(query)->traceset == traceset ||
	       tw_fail(error, TW_ERROR_USAGE, "cannot request events: the query is of another traceset");
}

TwRequest *tw_traceset_request(TwTraceset *traceset, TwRange range, const TwQuery *query,
                               TwRequestFlags flags, TwRequestEventFunc on_event, TwRequestDoneFunc on_done,
                               void *data, GError **error)
{
	if (!check_request(traceset, range, query, error))
		return NULL;
	TwHold *hold = flags & TW_REQUEST_WHOLE ? tw_traceset_hold(traceset, range, error)
	                                        : tw_traceset_hold_remains(traceset, range);
	if (!hold)
		return NULL;
	TwRequest *request = g_rc_box_new(TwRequest);
	*request = (TwRequest){
		.traceset = traceset,
		.range = range,
		.flags = flags,
		.on_event = on_event,
		.on_done = on_done,
		.data = data,
		.matcher = query ? tw_matcher_new(query) : NULL,
		.hold = hold,
		.held_from = range.begin,
	};
	tw_requests_add(request);
	return request;
}

void tw_request_set_query(TwRequest *request, const TwQuery *query)
{
	g_return_if_fail(!query || tw_query_setting(query)->traceset == request->traceset);
	if (tw_request_is_done(request))
		return;
	TwMatcher *former = request->matcher;
	request->matcher = query ? tw_matcher_new(query) : NULL;
	tw_matcher_free(former);
	tw_requests_sweep(request->queue);
}

TwTime tw_request_limit(const TwRequest *request)
{
	const TwQuery *query = request->matcher ? request->matcher->query : NULL;
	return query && query->needs_states ? tw_time_add(tw_states_built_until(query->setting.states), -1)
	                                    : TW_TIME_MAX;
}

static inline bool wants(const TwRequest *request, const TwEvent *event)
{
	if (G_UNLIKELY(!event->record->type))
		return request->flags & TW_REQUEST_WITH_NOTICES;
	return !request->matcher || tw_matcher_test(request->matcher, event) == TW_MATCH_YES;
}

void tw_request_deliver(TwRequest *request, const TwBatch *batch)
{
	/* A late event may lie before the range. The pass stops at its end. */
	for (size_t i = 0; i < batch->count && request->queue && request->on_event; i++)
		if (batch->times[i] >= request->range.begin && wants(request, &batch->events[i]))
			request->on_event(request, &batch->events[i], request->data);
}

void tw_request_hold_from(TwRequest *request, TwTime time)
{
	if (!request->hold)
		return;
	time = CLAMP(time, request->range.begin, request->range.end);
	if (time >= request->held_from) {
		tw_hold_advance(request->hold, time);
	} else {
		/* It is among late events, of which more may follow. */
		tw_hold_free(request->hold);
		request->hold = tw_traceset_hold_remains(request->traceset, (TwRange){ time, request->range.end });
	}
	request->held_from = time;
}

void tw_request_finish(TwRequest *request, const GError *error)
{
	if (tw_request_is_done(request))
		return;
	g_clear_pointer(&request->matcher, tw_matcher_free);
	g_clear_pointer(&request->hold, tw_hold_free);
	tw_requests_sweep(g_steal_pointer(&request->queue));
	if (request->on_done)
		request->on_done(request, error, request->data);
}

void tw_request_check_query(TwRequest *request)
{
	if (!request->matcher || !tw_query_is_void(request->matcher->query))
		return;
	g_autoptr(GError) error = NULL;
	tw_fail(&error, TW_ERROR_USAGE,
	        "cannot go on with the request: its query needs states from before a renewal");
	tw_request_finish(request, error);
}

void tw_request_cancel(TwRequest *request)
{
	g_autoptr(GError) error = g_error_new_literal(TW_ERROR, TW_ERROR_CANCELLED, "the request was cancelled");
	tw_request_finish(request, error);
}

bool tw_request_is_done(const TwRequest *request)
{
	return !request->queue;
}

void tw_request_free(TwRequest *request)
{
	if (!request)
		return;
	request->on_done = NULL;
	tw_request_finish(request, NULL);
	g_rc_box_release(request);
}
