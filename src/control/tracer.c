/* The life of a session, for any tracer. */
#include "control/tracer.h"

#include "base/quantity.h"
#include "base/text.h"

enum {
	FLUSH_POLL_US = 10000,
};

TwTracer *tw_tracer_new(const TwTracerOps *ops, TwTracerData *self)
{
	TwTracer *tracer = g_new0(TwTracer, 1);
	tracer->ops = ops;
	tracer->self = self;
	g_rec_mutex_init(&tracer->lock);
	return tracer;
}

void tw_tracer_free(TwTracer *tracer)
{
	if (!tracer)
		return;
	g_rec_mutex_clear(&tracer->lock);
	g_free(tracer);
}

const char *tw_tracer_name(const TwTracer *tracer)
{
	return tracer->ops->name;
}

TwTracerStatus tw_tracer_check(TwTracer *tracer, TwDomain domain, GError **error)
{
	TW_TRACER_TURN(tracer);
	return tracer->ops->check(tracer->self, domain, error);
}

static int compare_sessions(const void *a, const void *b)
{
	return strcmp((*(const TwSession *const *)a)->name, (*(const TwSession *const *)b)->name);
}

static TwTracingList *list_bare(TwTracer *tracer, GError **error)
{
	g_autoptr(TwTracingList) list = tw_tracing_list_new(TW_LIST_OF_SESSIONS);
	return tracer->ops->list_sessions(tracer->self, list->items, error) ? g_steal_pointer(&list) : NULL;
}

TwTracingList *tw_tracer_list_sessions(TwTracer *tracer, GError **error)
{
	TW_TRACER_TURN(tracer);
	g_autoptr(TwTracingList) list = list_bare(tracer, error);
	if (!list)
		return NULL;
	for (guint i = 0; i < list->items->len; i++)
		if (!tracer->ops->describe(tracer->self, list->items->pdata[i], error))
			return NULL;
	g_ptr_array_sort(list->items, compare_sessions);
	return g_steal_pointer(&list);
}

static void fail_for_no_session(const TwTracingList *all, const char *name, GError **error)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	for (size_t i = 0; i < all->items->len; i++)
		g_ptr_array_add(names, ((TwSession *)all->items->pdata[i])->name);
	g_ptr_array_add(names, NULL);
	const char *nearest = tw_nearest_name(name, (const char *const *)names->pdata);
	if (nearest)
		tw_fail(error, TW_ERROR_NOT_FOUND, "no tracing session is named '%s'; did you mean '%s'?", name,
		        nearest);
	else
		tw_fail(error, TW_ERROR_NOT_FOUND,
		        "no tracing session is named '%s'; 'tracewalk control list' shows the names", name);
}

static bool check_name(const char *session, GError **error)
{
	return (session && *session) ||
	       tw_fail(error, TW_ERROR_USAGE, "a tracing session must be given by its name");
}

/* Without its channels and rules, so that it can be stopped and ended even when they cannot be read. */
static TwSession *find_bare(TwTracer *tracer, const char *name, GError **error)
{
	g_autoptr(TwTracingList) all = check_name(name, error) ? list_bare(tracer, error) : NULL;
	if (!all)
		return NULL;
	for (guint i = 0; i < all->items->len; i++)
		if (g_str_equal(tw_session_name(all->items->pdata[i]), name))
			return g_ptr_array_steal_index(all->items, i);
	fail_for_no_session(all, name, error);
	return NULL;
}

TwSession *tw_tracer_get_session(TwTracer *tracer, const char *session, GError **error)
{
	TW_TRACER_TURN(tracer);
	g_autoptr(TwSession) found = find_bare(tracer, session, error);
	return found && tracer->ops->describe(tracer->self, found, error) ? g_steal_pointer(&found) : NULL;
}

static bool furnish(TwTracer *tracer, const TwSession *plan, GError **error)
{
	for (guint i = 0; i < plan->channels->len; i++)
		if (!tw_tracer_add_channel(tracer, plan->name, plan->channels->pdata[i], error))
			return false;
	for (guint i = 0; i < plan->rules->len; i++)
		if (!tw_tracer_enable(tracer, plan->name, plan->rules->pdata[i], error))
			return false;
	return true;
}

bool tw_tracer_create(TwTracer *tracer, const TwSession *plan, GError **error)
{
	TW_TRACER_TURN(tracer);
	if (!check_name(plan->name, error) || !tracer->ops->create(tracer->self, plan, error))
		return false;
	if (furnish(tracer, plan, error))
		return true;
	tracer->ops->destroy(tracer->self, plan, NULL);
	return false;
}

static bool set_recording(TwTracer *tracer, const char *name, bool is_recording, GError **error)
{
	TW_TRACER_TURN(tracer);
	g_autoptr(TwSession) session = find_bare(tracer, name, error);
	return session && (session->is_recording == is_recording ||
	                   tracer->ops->set_recording(tracer->self, session, is_recording, error));
}

bool tw_tracer_start(TwTracer *tracer, const char *session, GError **error)
{
	return set_recording(tracer, session, true, error);
}

bool tw_tracer_pause(TwTracer *tracer, const char *session, GError **error)
{
	return set_recording(tracer, session, false, error);
}

bool tw_tracer_poll_flushed(TwTracer *tracer, const char *session, bool *is_flushed, GError **error)
{
	TW_TRACER_TURN(tracer);
	*is_flushed = false;
	g_autoptr(TwSession) found = find_bare(tracer, session, error);
	if (!found)
		return false;
	if (found->is_recording)
		return tw_fail(error, TW_ERROR_USAGE,
		               "session '%s' is recording, so its data is not complete; pause it first", session);
	return tracer->ops->poll_flushed(tracer->self, found, is_flushed, error);
}

bool tw_tracer_stop(TwTracer *tracer, const char *session, TwDuration limit, GError **error)
{
	if (!tw_tracer_pause(tracer, session, error))
		return false;
	const int64_t began = g_get_monotonic_time();
	bool is_flushed = false;
	while (tw_tracer_poll_flushed(tracer, session, &is_flushed, error) && !is_flushed) {
		if (limit > 0 && g_get_monotonic_time() - began >= limit / 1000)
			return tw_fail(error, TW_ERROR_CANCELLED,
			               "session '%s' records no more, but its data is still on its way after %s; stop it "
			               "again to wait longer",
			               session, tw_format_duration(limit, TW_CHARSET_ASCII).text);
		g_usleep(FLUSH_POLL_US);
	}
	return is_flushed;
}

char *tw_tracer_snapshot(TwTracer *tracer, const char *session, const char *folder, GError **error)
{
	TW_TRACER_TURN(tracer);
	g_autoptr(TwSession) found = find_bare(tracer, session, error);
	if (!found)
		return NULL;
	if (found->kind == TW_SESSION_SNAPSHOT)
		return tracer->ops->snapshot(tracer->self, found, folder && *folder ? folder : NULL, error);
	tw_fail(error, TW_ERROR_USAGE,
	        "'%s' is a %s session, which keeps nothing in memory; create a snapshot session instead", session,
	        tw_session_kind_name(found->kind));
	return NULL;
}

bool tw_tracer_destroy(TwTracer *tracer, const char *session, GError **error)
{
	TW_TRACER_TURN(tracer);
	g_autoptr(TwSession) found = find_bare(tracer, session, error);
	return found && tracer->ops->destroy(tracer->self, found, error);
}
