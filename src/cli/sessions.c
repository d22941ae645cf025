#include "cli/sessions.h"

#include "base/value.h"
#include "tracewalk/relay.h"

static const TwColumn columns[] = {
	{ "url", "URL", TW_COLUMN_PLAIN },
	{ "host", "Host", TW_COLUMN_PLAIN },
	{ "session", "Session", TW_COLUMN_PLAIN },
	{ "live", "Live", TW_COLUMN_PLAIN },
	{ "live_period_ns", "Timer", TW_COLUMN_DURATION },
	{ "streams", "Streams", TW_COLUMN_COUNT },
	{ "viewers", "Viewers", TW_COLUMN_COUNT },
};

bool names_a_relay(const char *const *words)
{
	while (words && *words && !tw_relay_url_is_bare(*words))
		words++;
	return words && *words;
}

static void add_session(TwTable *table, const TwRelaySession *session)
{
	const TwValue row[] = {
		tw_value_string(session->url),
		tw_value_string(session->host),
		tw_value_string(session->name),
		tw_cell_flag(session->is_live),
		tw_cell_number(session->live_timer, session->is_live),
		tw_value_unsigned(session->streams),
		tw_value_unsigned(session->viewers),
	};
	tw_table_add(table, row);
}

bool list_sessions(Invocation *invocation, GError **error)
{
	GStrv urls = invocation->options.paths;
	for (GStrv url = urls; *url; url++)
		if (!tw_relay_url_is_bare(*url))
			return fail_usage(error,
			                  "a URL with no session lists the relay's sessions, so it cannot go with '%s'; "
			                  "to read one, write net://RELAY/host/HOST/SESSION",
			                  *url);
	g_autoptr(TwTable) table = NULL;
	for (GStrv url = urls; *url; url++) {
		g_autoptr(GPtrArray) sessions = tw_relay_list_sessions(*url, error);
		if (!sessions)
			return false;
		if (!table)
			table = invocation_table(invocation, TW_COLUMNS(columns));
		if (sessions->len == 0)
			report_say(invocation->report,
			           "%s has no sessions; 'tracewalk control create NAME --live' makes one", *url);
		for (guint i = 0; i < sessions->len; i++)
			add_session(table, sessions->pdata[i]);
	}
	return true;
}
