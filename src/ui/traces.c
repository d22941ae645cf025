/* What the browser tells of each trace and its host. */
#include "ui/internal.h"

#include <string.h>

#include "base/value.h"
#include "filter/spell.h"
#include "trace/trace.h"
#include "ui/fail.h"

const TraceNames *browser_trace_names(const Browser *browser, const TwTrace *trace)
{
	return &browser->roll.names[trace->index];
}

const char *browser_trace_label(const Browser *browser, const TwTrace *trace)
{
	return browser_trace_names(browser, trace)->label;
}

Role browser_trace_role(const Browser *browser, const TwTrace *trace)
{
	return role_of_series(browser_trace_names(browser, trace)->colour);
}

bool browser_has_several_hosts(const Browser *browser)
{
	return browser->roll.host_count > 1;
}

GPtrArray *browser_host_traces(const Browser *browser, const char *host)
{
	GPtrArray *traces = g_ptr_array_new();
	for (size_t i = 0; i < browser->roll.trace_count; i++) {
		if (strcmp(browser->roll.names[i].host, host) == 0)
			g_ptr_array_add(traces, (gpointer)tw_traceset_trace(browser_traceset(browser), i));
	}
	return traces;
}

char *traces_spell_filter(const GPtrArray *traces)
{
	GString *text = g_string_new("trace in (");
	for (guint i = 0; i < traces->len; i++) {
		const TwValue name = tw_value_string(tw_trace_name(traces->pdata[i]));
		g_autofree char *literal = tw_spell_value(&name, NULL);
		g_string_append_printf(text, "%s%s", literal, i + 1 < traces->len ? ", " : ")");
	}
	return g_string_free(text, FALSE);
}

char *traces_describe(const GPtrArray *traces)
{
	return traces->len == 1 ? g_strdup(tw_trace_name(traces->pdata[0]))
	                        : g_strdup_printf("%u traces", traces->len);
}

char *traces_name_traceset(const TwMember *inner)
{
	bool has_namesake = false;
	for (size_t i = 0; i < tw_member_child_count(inner); i++)
		has_namesake |= strcmp(tw_member_name(tw_member_child(inner, i)), tw_member_name(inner)) == 0;
	return g_strconcat(tw_member_name(inner), has_namesake ? "/" : "", NULL);
}

void traces_complete(const Call *call, GPtrArray *candidates)
{
	for (size_t i = 0; i < call->browser->roll.trace_count; i++)
		g_ptr_array_add(candidates, g_strdup(call->browser->roll.names[i].label));
}

GPtrArray *browser_pick_traces(Browser *browser, const char *name, GError **error)
{
	if (browser->roll.trace_count == 0) {
		fail(error, "no trace has come yet");
		return NULL;
	}
	if (*name)
		return tw_traceset_find_traces(browser_traceset(browser), name, error);
	View *view = panes_focused(&browser->panes);
	const TwEvent *event = browser_event(browser);
	if (!view->type->offer_traces && !event) {
		fail(error, "there is no event to say which trace is meant; pick one in the traces view");
		return NULL;
	}
	GPtrArray *traces = g_ptr_array_new();
	if (view->type->offer_traces)
		view->type->offer_traces(view, traces);
	else
		g_ptr_array_add(traces, (gpointer)tw_event_trace(event));
	return traces;
}

char *browser_spell_uncertainty(const Browser *browser, TwDuration uncertainty)
{
	const TwCharset charset = browser_charset(browser);
	if (uncertainty <= 0)
		return NULL;
	return g_strconcat(charset == TW_CHARSET_UTF8 ? "±" : "+/-",
	                   tw_format_duration(uncertainty, charset).text, NULL);
}
