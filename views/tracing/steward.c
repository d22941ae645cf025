#include "views/tracing/steward.h"

#include "base/thread.h"

#define STOP_LIMIT (10 * TW_SECOND)
#define PARTING_LIMIT_US (2 * G_TIME_SPAN_SECOND)

struct Steward {
	GThread *thread;
	GAsyncQueue *inbox;
	GAsyncQueue *outbox;
	int outstanding;
	Errand last; /* Only its address matters: it tells the thread to end. */
};

Errand *errand_new(ErrandKind kind, const char *session)
{
	Errand *errand = g_new0(Errand, 1);
	errand->kind = kind;
	errand->session = g_strdup(session);
	return errand;
}

void errand_free(Errand *errand)
{
	g_free(errand->session);
	g_clear_pointer(&errand->plan, tw_session_free);
	g_clear_pointer(&errand->rule, tw_tracing_rule_free);
	g_free(errand->channel);
	g_free(errand->probe);
	g_strfreev(errand->detailed);
	g_clear_error(&errand->error);
	g_free(errand->snapshot);
	g_clear_pointer(&errand->survey, tracer_survey_free);
	g_free(errand);
}

void tracer_survey_free(TracerSurvey *survey)
{
	g_free(survey->advice);
	g_clear_pointer(&survey->sessions, tw_tracing_list_free);
	for (size_t domain = 0; domain < DOMAIN_COUNT; domain++) {
		g_hash_table_unref(survey->tracepoints[domain]);
		g_clear_pointer(&survey->probes[domain], tw_tracing_list_free);
	}
	g_free(survey);
}

static void free_list(gpointer list)
{
	tw_tracing_list_free(list);
}

static void survey_domain(TracerSurvey *survey, TwTracer *tracer, TwDomain domain, GStrv detailed)
{
	survey->tracepoints[domain] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_list);
	if (!survey->sessions || tw_tracer_check(tracer, domain, NULL) != TW_TRACER_READY)
		return;
	survey->probes[domain] = tw_tracer_list_probes(tracer, domain, NULL);
	for (; *detailed; detailed++) {
		TwTracingList *list = tw_tracer_list_tracepoints(tracer, domain, *detailed, NULL);
		if (list)
			g_hash_table_insert(survey->tracepoints[domain], g_strdup(*detailed), list);
	}
}

static TracerSurvey *take_survey(TwTracer *tracer, const GError *absence, GStrv detailed)
{
	TracerSurvey *survey = g_new0(TracerSurvey, 1);
	g_autoptr(GError) error = absence ? g_error_copy(absence) : NULL;
	if (tracer && tw_tracer_check(tracer, TW_DOMAIN_USER, &error) == TW_TRACER_READY)
		survey->sessions = tw_tracer_list_sessions(tracer, &error);
	survey->advice = error ? g_strdup(error->message) : NULL;
	for (size_t domain = 0; domain < DOMAIN_COUNT; domain++)
		survey_domain(survey, tracer, (TwDomain)domain, detailed);
	return survey;
}

static bool carry_out(TwTracer *tracer, Errand *errand, GError **error)
{
	switch (errand->kind) {
	case ERRAND_LOOK:
		return true;
	case ERRAND_CREATE:
		return tw_tracer_create(tracer, errand->plan, error);
	case ERRAND_ENABLE:
		return tw_tracer_enable(tracer, errand->session, errand->rule, error);
	case ERRAND_DISABLE:
		return tw_tracer_disable(tracer, errand->session, errand->rule, error);
	case ERRAND_ATTACH:
		return tw_tracer_attach(tracer, errand->session, errand->domain, errand->channel, errand->probe,
		                        error);
	case ERRAND_START:
		return tw_tracer_start(tracer, errand->session, error);
	case ERRAND_PAUSE:
		return tw_tracer_pause(tracer, errand->session, error);
	case ERRAND_STOP:
		return tw_tracer_stop(tracer, errand->session, STOP_LIMIT, error);
	case ERRAND_SNAPSHOT:
		errand->snapshot = tw_tracer_snapshot(tracer, errand->session, NULL, error);
		return errand->snapshot != NULL;
	case ERRAND_DESTROY:
		return tw_tracer_destroy(tracer, errand->session, error);
	}
	g_assert_not_reached();
}

static gpointer serve(gpointer data)
{
	Steward *steward = data;
	g_autoptr(GError) absence = NULL;
	g_autoptr(TwTracer) tracer = tw_tracer_open(NULL, &absence);
	for (Errand *errand; (errand = g_async_queue_pop(steward->inbox)) != &steward->last;) {
		if (tracer)
			carry_out(tracer, errand, &errand->error);
		else if (errand->kind != ERRAND_LOOK)
			errand->error = g_error_copy(absence);
		if (g_async_queue_length(steward->inbox) <= 0)
			errand->survey = take_survey(tracer, absence, errand->detailed);
		g_async_queue_push(steward->outbox, errand);
	}
	g_async_queue_push(steward->outbox, &steward->last);
	return NULL;
}

static void release(Steward *steward)
{
	g_async_queue_unref(steward->inbox);
	g_async_queue_unref(steward->outbox);
	g_free(steward);
}

Steward *steward_new(void)
{
	Steward *steward = g_new0(Steward, 1);
	steward->inbox = g_async_queue_new();
	steward->outbox = g_async_queue_new();
	steward->thread = tw_thread_try_start("steward", serve, steward);
	if (!steward->thread)
		g_clear_pointer(&steward, release);
	return steward;
}

void steward_free(Steward *steward)
{
	g_async_queue_push(steward->inbox, &steward->last);
	for (Errand *errand; (errand = g_async_queue_timeout_pop(steward->outbox, PARTING_LIMIT_US));) {
		if (errand == &steward->last) {
			g_thread_join(steward->thread);
			release(steward);
			return;
		}
		errand_free(errand);
	}
	/* The thread is stuck in a call, and keeps the steward. */
	g_thread_unref(steward->thread);
}

void steward_send(Steward *steward, Errand *errand)
{
	steward->outstanding++;
	g_async_queue_push(steward->inbox, errand);
}

Errand *steward_collect(Steward *steward)
{
	Errand *errand = g_async_queue_try_pop(steward->outbox);
	steward->outstanding -= errand != NULL;
	return errand;
}

bool steward_is_busy(const Steward *steward)
{
	return steward->outstanding > 0;
}
