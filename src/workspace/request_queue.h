/* Inside requests, the passes that serve them, and the queue of a traceset's passes. */
#pragma once

#include "traceset/batch.h"
#include "tracewalk/request.h"

typedef struct TwRequestQueue TwRequestQueue;

/* A GLib reference-counted box, shared by its maker and its pass. */
struct TwRequest {
	TwTraceset *traceset;
	TwRange range;
	TwRequestFlags flags;
	TwRequestEventFunc on_event;
	TwRequestDoneFunc on_done;
	void *data;
	/* All three are NULL once it is done. */
	TwRequestQueue *queue;
	TwMatcher *matcher; /* Also if it has no query. */
	TwHold *hold;
	TwTime held_from;
};

/* Takes a reference, and sets the request's `queue`. */
void tw_requests_add(TwRequest *request);
/* Drops the requests that are done, now or when processing ends. The queue goes with its last one. */
void tw_requests_sweep(TwRequestQueue *queue);
/* What tw_traceset_process() last gave, or TW_REQUESTS_BUSY if a request has come or gone since. */
TwRequestsStatus tw_requests_status(const TwTraceset *traceset);

/* The last time at which its query can judge an event. */
TwTime tw_request_limit(const TwRequest *request);
/* Calls back with those of the events that it asks for. */
void tw_request_deliver(TwRequest *request, const TwBatch *batch);
/* Says that it has no use for the events before `time`. */
void tw_request_hold_from(TwRequest *request, TwTime time);
/* Makes it done, and calls back; unless it was done. */
void tw_request_finish(TwRequest *request, const GError *error);
/* The same with an error, if its query is void. */
void tw_request_check_query(TwRequest *request);
