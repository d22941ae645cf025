#include "ctf/live/sessions.h"

#include <string.h>

#include "base/text.h"
#include "tracewalk/relay.h"

enum {
	MOST_SESSIONS_NAMED = 8
};

static int compare_sessions(gconstpointer a_element, gconstpointer b_element)
{
	const CtfSessionRecord *a = a_element;
	const CtfSessionRecord *b = b_element;
	const int by_host = strcmp(a->host, b->host);
	return by_host ? by_host : strcmp(a->name, b->name);
}

static void free_listed(TwRelaySession *session)
{
	g_free(session->url);
	g_free(session->host);
	g_free(session->name);
	g_free(session);
}

GPtrArray *tw_relay_list_sessions(const char *url, GError **error)
{
	g_autoptr(CtfRelayUrl) parsed = ctf_relay_url_parse(url, error);
	if (!parsed)
		return NULL;
	g_autoptr(GArray) records = NULL;
	g_autoptr(GError) cause = NULL;
	g_autoptr(CtfRelayLink) link = ctf_relay_connect(parsed, NULL, &records, &cause);
	if (!link) {
		tw_fail(error, (TwErrorCode)cause->code, "%s: %s", url, cause->message);
		return NULL;
	}
	g_array_sort(records, compare_sessions);
	GPtrArray *sessions = g_ptr_array_new_with_free_func((GDestroyNotify)free_listed);
	for (guint i = 0; i < records->len; i++) {
		const CtfSessionRecord *record = &g_array_index(records, CtfSessionRecord, i);
		const TwRelaySession session = {
			.url = ctf_relay_url_spell(parsed, record->host, record->name),
			.host = g_strdup(record->host),
			.name = g_strdup(record->name),
			.is_live = record->live_timer != 0,
			.live_timer = (TwDuration)record->live_timer * 1000,
			.viewers = record->viewers,
			.streams = record->streams,
		};
		g_ptr_array_add(sessions, g_memdup2(&session, sizeof session));
	}
	return sessions;
}

static bool fail_no_session(const CtfRelayUrl *url, GArray *records, GError **error)
{
	g_array_sort(records, compare_sessions);
	g_autoptr(GString) others = g_string_new(NULL);
	unsigned count = 0;
	for (guint i = 0; i < records->len; i++) {
		const CtfSessionRecord *record = &g_array_index(records, CtfSessionRecord, i);
		if ((url->session && ctf_relay_url_matches(url, record->host, record->name)) ||
		    ++count > MOST_SESSIONS_NAMED)
			continue;
		g_autofree char *other = ctf_relay_url_spell(url, record->host, record->name);
		g_string_append_printf(others, "%s%s%s", count > 1 ? ", " : "", other,
		                       record->live_timer ? "" : " (not live)");
	}
	if (count > MOST_SESSIONS_NAMED)
		g_string_append_printf(others, " and %u more", count - MOST_SESSIONS_NAMED);
	const char *cause = url->session ? "the relay has no such session" : "the URL names no session";
	if (count == 0)
		return tw_fail(
			error, TW_ERROR_NOT_FOUND,
			"%s, and there is no other; one appears after `lttng create --live` and `lttng enable-event`",
			cause);
	return tw_fail(error, TW_ERROR_NOT_FOUND, "%s; there %s %s", cause, count == 1 ? "is" : "are",
	               others->str);
}

static void clear_attachment(CtfAttachment *attachment)
{
	g_array_unref(attachment->announced);
}

static bool attach_matches(CtfRelayLink *link, const CtfRelayUrl *url, GArray *records, GArray *attachments,
                           GError **error)
{
	bool has_seen_not_live = false;
	for (guint i = 0; url->session && i < records->len; i++) {
		const CtfSessionRecord *record = &g_array_index(records, CtfSessionRecord, i);
		if (!ctf_relay_url_matches(url, record->host, record->name))
			continue;
		g_autoptr(GArray) streams = ctf_stream_records_new();
		CtfAttachStatus status = CTF_ATTACH_NOT_LIVE;
		if (record->live_timer && !ctf_relay_attach(link, record->id, &status, streams, error))
			return false;
		if (status == CTF_ATTACH_TAKEN)
			return tw_fail(
				error, TW_ERROR_UNSUPPORTED,
				"another viewer is attached to the session, and a relay allows only one; close it first");
		has_seen_not_live |= status == CTF_ATTACH_NOT_LIVE;
		if (status == CTF_ATTACH_OK) {
			const CtfAttachment attachment = { record->id, record->live_timer, record->minor,
				                               g_steal_pointer(&streams), false };
			g_array_append_val(attachments, attachment);
		}
	}
	if (attachments->len > 0)
		return true;
	if (has_seen_not_live)
		return tw_fail(
			error, TW_ERROR_UNSUPPORTED,
			"the session is not live; create it with `lttng create --live`, or open the relay's files");
	return fail_no_session(url, records, error);
}

CtfRelayLink *ctf_relay_attach_all(const CtfRelayUrl *url, GCancellable *cancellable, GArray **attachments,
                                   GError **error)
{
	g_autoptr(GArray) records = NULL;
	g_autoptr(CtfRelayLink) link = ctf_relay_connect(url, cancellable, &records, error);
	g_autoptr(GArray) attached = g_array_new(FALSE, FALSE, sizeof(CtfAttachment));
	g_array_set_clear_func(attached, (GDestroyNotify)clear_attachment);
	if (!link || !ctf_relay_become_viewer(link, error) ||
	    !attach_matches(link, url, records, attached, error))
		return NULL;
	*attachments = g_steal_pointer(&attached);
	return g_steal_pointer(&link);
}
