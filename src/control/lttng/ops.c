/* The table of operations, and those that act on a whole session. */
#include "control/lttng/ops.h"

#include "control/lttng/private.h"
#include "control/lttng_release.h"

enum {
	USUAL_LIVE_PERIOD_US = 1000000,
	LONGEST_NAME = 200, /* LTTng adds to it to name files. */
};

/* Where an exclusion would make `lttng list` crash the daemon, a session does not get its first from us. */
static bool can_exclude(const TwSession *session, TwDomain domain)
{
	bool is_harmless = LTTNG_LISTS_EXCLUSIONS;
	for (guint i = 0; i < session->rules->len; i++)
		is_harmless |= tw_session_rule(session, i)->exclusions->len > 0;
	return domain == TW_DOMAIN_USER && is_harmless;
}

static bool uses_relay(const TwSession *plan)
{
	if (plan->kind == TW_SESSION_SNAPSHOT)
		return g_str_has_prefix(plan->destination, "net://") ||
		       g_str_has_prefix(plan->destination, "net6://");
	return plan->kind != TW_SESSION_DIRECTORY;
}

static struct lttng_session_descriptor *new_descriptor(const TwSession *plan, const char *place,
                                                       unsigned period)
{
	switch (plan->kind) {
	case TW_SESSION_DIRECTORY:
		return lttng_session_descriptor_local_create(plan->name, place);
	case TW_SESSION_NETWORK:
		return lttng_session_descriptor_network_create(plan->name, place, NULL);
	case TW_SESSION_LIVE:
		return lttng_session_descriptor_live_network_create(plan->name, place, NULL,
		                                                    period ? period : USUAL_LIVE_PERIOD_US);
	case TW_SESSION_SNAPSHOT:
		return uses_relay(plan) ? lttng_session_descriptor_snapshot_network_create(plan->name, place, NULL)
		                        : lttng_session_descriptor_snapshot_local_create(plan->name, place);
	}
	return NULL;
}

static bool create(TwTracerData *self, const TwSession *plan, GError **error)
{
	if (strchr(plan->name, '/') || strlen(plan->name) > LONGEST_NAME ||
	    !g_utf8_validate(plan->name, -1, NULL))
		return tw_fail(error, TW_ERROR_USAGE,
		               "a session's name must be UTF-8, of at most %d bytes, with no slash", LONGEST_NAME);
	unsigned period = 0;
	if (!ctl_microseconds(plan->live_period, &period, error) ||
	    ctl_check(self, TW_DOMAIN_USER, error) != TW_TRACER_READY)
		return false;
	g_autofree char *place = NULL;
	if (uses_relay(plan) || *plan->destination) {
		place = (uses_relay(plan) ? ctl_reach_relay : ctl_reach_folder)(plan->destination, error);
		if (!place)
			return false;
	}
	CTL_CALL;
	struct lttng_session_descriptor *descriptor = new_descriptor(plan, place, period);
	if (!descriptor)
		return tw_fail(error, TW_ERROR_USAGE, "LTTng does not accept '%s' as a destination; choose another",
		               plan->destination);
	const enum lttng_error_code result = lttng_create_session_ext(descriptor);
	lttng_session_descriptor_destroy(descriptor);
	return ctl_succeeded(result == LTTNG_OK ? 0 : -abs((int)result), error, "create session '%s'",
	                     plan->name);
}

static bool destroy(G_GNUC_UNUSED TwTracerData *self, const TwSession *session, GError **error)
{
	CTL_CALL;
	const enum lttng_error_code result = lttng_destroy_session_ext(session->name, NULL);
	return ctl_succeeded(result == LTTNG_OK ? 0 : -abs((int)result), error, "destroy session '%s'",
	                     session->name);
}

static bool set_recording(G_GNUC_UNUSED TwTracerData *self, const TwSession *session, bool is_recording,
                          GError **error)
{
	CTL_CALL;
	const int result =
		is_recording ? lttng_start_tracing(session->name) : lttng_stop_tracing_no_wait(session->name);
	return result == -LTTNG_ERR_TRACE_ALREADY_STARTED || result == -LTTNG_ERR_TRACE_ALREADY_STOPPED ||
	       ctl_succeeded(result, error, "%s session '%s'", is_recording ? "start" : "stop", session->name);
}

static bool poll_flushed(G_GNUC_UNUSED TwTracerData *self, const TwSession *session, bool *is_flushed,
                         GError **error)
{
	CTL_CALL;
	const int result = lttng_data_pending(session->name);
	*is_flushed = result == 0;
	return ctl_succeeded(result, error, "wait for the data of session '%s'", session->name);
}

const TwTracerOps tw_lttng_ops = {
	.name = "lttng",
	.can_exclude = can_exclude,
	.check = ctl_check,
	.list_sessions = ctl_list_sessions,
	.describe = ctl_describe,
	.list_tracepoints = ctl_list_tracepoints,
	.list_probes = ctl_list_probes,
	.create = create,
	.destroy = destroy,
	.add_channel = ctl_add_channel,
	.attach = ctl_attach,
	.check_rule = ctl_check_rule,
	.add_rule = ctl_add_rule,
	.replace_rules = ctl_replace_rules,
	.set_recording = set_recording,
	.poll_flushed = poll_flushed,
	.snapshot = ctl_snapshot,
};
