/*
 * Serving requests. Each starts as a pass of its own, which reads nothing until its turn comes. The hindmost
 * pass runs up to where the next one stands, and there takes over that one's requests.
 */
#include "workspace/request_queue.h"

#include "traceset/dependent.h"

/* A batch cannot be left half delivered, so it is kept to about this long. */
#define BATCH_SPAN_US 250

typedef struct {
	GPtrArray *requests;
	TwCursor *cursor; /* NULL until it reads. */
	TwTime reached;   /* It has passed no later event; and all earlier ones, but for those that came late. */
	size_t batch_size;
} Pass;

struct TwRequestQueue {
	TwDependent dependent; /* So that it can be found, across renewals too. */
	const TwTraceset *traceset;
	GPtrArray *passes;
	TwRequestsStatus status;
	bool is_processing;
	bool has_changed; /* A request came, went or has another query, so the passes must be planned again. */
};

static const TwDependentOps queue_ops = { 0 };

static void free_pass(gpointer data)
{
	Pass *pass = data;
	g_ptr_array_unref(pass->requests);
	tw_cursor_free(pass->cursor);
	g_free(pass);
}

static TwRequestQueue *queue_of(const TwTraceset *traceset)
{
	return (TwRequestQueue *)tw_dependent_after(traceset, &queue_ops, 0);
}

void tw_requests_add(TwRequest *request)
{
	TwRequestQueue *queue = queue_of(request->traceset);
	if (!queue) {
		queue = g_new0(TwRequestQueue, 1);
		queue->traceset = request->traceset;
		queue->passes = g_ptr_array_new_with_free_func(free_pass);
		tw_dependent_add(&queue->dependent, &queue_ops, request->traceset);
	}
	const TwTime begin = request->range.begin;
	Pass *pass = g_new(Pass, 1);
	*pass = (Pass){ .requests = g_ptr_array_new_with_free_func(g_rc_box_release),
		            .reached = begin - (begin != TW_TIME_MIN),
		            .batch_size = 1 };
	g_ptr_array_add(pass->requests, g_rc_box_acquire(request));
	g_ptr_array_add(queue->passes, pass);
	queue->status = TW_REQUESTS_BUSY;
	queue->has_changed = true;
	request->queue = queue;
}

static void drop_finished(TwRequestQueue *queue)
{
	for (guint i = queue->passes->len; i-- > 0;) {
		GPtrArray *requests = ((Pass *)queue->passes->pdata[i])->requests;
		for (guint j = requests->len; j-- > 0;)
			if (tw_request_is_done(requests->pdata[j]))
				g_ptr_array_remove_index(requests, j);
		if (requests->len == 0)
			g_ptr_array_remove_index(queue->passes, i);
	}
}

/* Frees the queue if that is TW_REQUESTS_DONE. */
static TwRequestsStatus settle(TwRequestQueue *queue, TwRequestsStatus status)
{
	drop_finished(queue);
	queue->status = status;
	if (queue->passes->len > 0)
		return status;
	tw_dependent_remove(&queue->dependent);
	g_ptr_array_unref(queue->passes);
	g_free(queue);
	return TW_REQUESTS_DONE;
}

void tw_requests_sweep(TwRequestQueue *queue)
{
	queue->has_changed = true;
	if (!queue->is_processing)
		settle(queue, TW_REQUESTS_BUSY);
}

TwRequestsStatus tw_requests_status(const TwTraceset *traceset)
{
	const TwRequestQueue *queue = queue_of(traceset);
	return queue ? queue->status : TW_REQUESTS_DONE;
}

/* How far it can go before it must wait, or one of its requests ends. */
static TwTime bound_of(const TwRequestQueue *queue, const Pass *pass)
{
	TwTime bound = tw_traceset_horizon(queue->traceset);
	if (tw_traceset_is_live(queue->traceset))
		bound = MIN(bound, TW_TIME_MAX - 1);
	for (guint i = 0; i < pass->requests->len; i++) {
		const TwRequest *request = pass->requests->pdata[i];
		const TwTime limit = tw_request_limit(request);
		bound = MIN(bound, MIN(limit, request->range.end));
	}
	return bound;
}

/* In a capture that has not been read that far, a seek would scan with no regard for the deadline. */
static bool prepare_to_seek(const TwTraceset *traceset, TwTime time, TwDeadline deadline)
{
	TwRange ready;
	if (tw_traceset_is_ready(traceset) || (tw_traceset_ready_range(traceset, &ready) && ready.end >= time))
		return true;
	g_autoptr(TwJob) job = tw_traceset_prepare(traceset);
	return tw_job_step(job, deadline) == TW_JOB_DONE;
}

static bool start_reading(const TwRequestQueue *queue, Pass *pass, TwDeadline deadline)
{
	const bool must_seek = pass->reached != TW_TIME_MIN;
	if (must_seek && !prepare_to_seek(queue->traceset, pass->reached + 1, deadline))
		return false;
	pass->cursor = tw_cursor_new(queue->traceset);
	if (must_seek)
		tw_cursor_seek(pass->cursor, pass->reached + 1);
	return true;
}

static void note_progress(Pass *pass, TwTime time)
{
	pass->reached = MAX(pass->reached, time);
	for (guint i = 0; i < pass->requests->len; i++)
		tw_request_hold_from(pass->requests->pdata[i], time);
}

/* Slow callbacks get few events between two looks at the clock. */
static void pace(Pass *pass, size_t count, GTimeSpan spent)
{
	const size_t fitting = count * BATCH_SPAN_US / (size_t)MAX(spent, 1);
	const size_t most = MIN(2 * pass->batch_size, TW_BATCH_EVENTS);
	pass->batch_size = CLAMP(fitting, 1, most);
}

/* Passes all the events up to and at `bound`. False if the deadline or a change of plans came first. */
static bool run(const TwRequestQueue *queue, Pass *pass, TwTime bound, TwDeadline deadline)
{
	if (!pass->cursor && bound <= pass->reached)
		return true;
	if (!pass->cursor && !start_reading(queue, pass, deadline))
		return false;
	TwDeadline now = g_get_monotonic_time();
	for (TwBatch batch; tw_cursor_next_batch_until(pass->cursor, bound, pass->batch_size, &batch);) {
		tw_batch_prefetch(&batch);
		for (guint i = 0; i < pass->requests->len; i++)
			tw_request_deliver(pass->requests->pdata[i], &batch);
		const TwTime last = batch.times[batch.count - 1];
		pass->reached = MAX(pass->reached, last);
		const TwDeadline before = now;
		now = g_get_monotonic_time();
		pace(pass, batch.count, now - before);
		if (queue->has_changed || now >= deadline) {
			note_progress(pass, last);
			return false;
		}
	}
	/* A bound that has fallen, as while states are built again, lets go of nothing. */
	if (bound >= pass->reached)
		note_progress(pass, bound);
	return true;
}

/* Both have passed the same events. */
static void absorb(TwRequestQueue *queue, guint index)
{
	Pass *pass = queue->passes->pdata[index];
	Pass *next = queue->passes->pdata[index + 1];
	for (guint i = 0; i < next->requests->len; i++)
		g_ptr_array_add(pass->requests, g_rc_box_acquire(next->requests->pdata[i]));
	pass->batch_size = MIN(pass->batch_size, next->batch_size);
	if (!pass->cursor)
		pass->cursor = g_steal_pointer(&next->cursor);
	g_ptr_array_remove_index(queue->passes, index + 1);
}

/* False if it has gone as far as it can for now, and nothing has changed. */
static bool serve(TwRequestQueue *queue, guint index, TwDeadline deadline)
{
	Pass *pass = queue->passes->pdata[index];
	Pass *next = index + 1 < queue->passes->len ? queue->passes->pdata[index + 1] : NULL;
	TwTime bound = bound_of(queue, pass);
	if (next)
		bound = MIN(bound, next->reached);
	if (!run(queue, pass, bound, deadline))
		return true;
	/* More events may yet come with the very time of the horizon. */
	const TwTime settled = MIN(bound, tw_time_add(tw_traceset_horizon(queue->traceset), -1));
	for (guint i = 0; i < pass->requests->len; i++)
		if (((const TwRequest *)pass->requests->pdata[i])->range.end <= settled)
			tw_request_finish(pass->requests->pdata[i], NULL);
	if (queue->has_changed || !next || bound < next->reached || bound_of(queue, next) < bound)
		return queue->has_changed;
	if (run(queue, next, bound, deadline))
		absorb(queue, index);
	return true;
}

static int compare_passes(gconstpointer a, gconstpointer b)
{
	const TwTime first = (*(const Pass *const *)a)->reached;
	const TwTime second = (*(const Pass *const *)b)->reached;
	return (first > second) - (first < second);
}

static void plan(TwRequestQueue *queue)
{
	for (guint i = 0; i < queue->passes->len; i++) {
		const Pass *pass = queue->passes->pdata[i];
		for (guint j = 0; j < pass->requests->len; j++)
			tw_request_check_query(pass->requests->pdata[j]);
	}
	drop_finished(queue);
	g_ptr_array_sort(queue->passes, compare_passes);
	queue->has_changed = false;
}

TwRequestsStatus tw_traceset_process(TwTraceset *traceset, TwDeadline deadline)
{
	TwRequestQueue *queue = queue_of(traceset);
	if (!queue)
		return TW_REQUESTS_DONE;
	g_return_val_if_fail(!queue->is_processing, TW_REQUESTS_BUSY);
	queue->is_processing = true;
	bool has_more = false;
	do {
		plan(queue);
		has_more = false;
		for (guint i = 0; i < queue->passes->len && !has_more; i++)
			has_more = serve(queue, i, deadline);
	} while (has_more && g_get_monotonic_time() < deadline);
	queue->is_processing = false;
	return settle(queue, has_more ? TW_REQUESTS_BUSY : TW_REQUESTS_WAITING);
}
