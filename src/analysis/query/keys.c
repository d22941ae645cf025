#include "analysis/query/keys.h"

#include "analysis/query/lookup.h"
#include "analysis/query/query.h"
#include "analysis/query/switches.h"
#include "base/text.h"
#include "provider/provider.h"
#include "state/query.h"

static bool has_user_key(const TwQuerySetting *setting, const char *path)
{
	const GPtrArray *traces = setting->traceset->traces;
	for (guint i = 0; setting->user_states && i < traces->len; i++) {
		const TwUserLookup lookup = tw_user_lookup_find(setting->user_states, traces->pdata[i], path);
		if (lookup.of_trace.key || lookup.of_traceset.key)
			return true;
	}
	return false;
}

static bool has_key(const TwQuerySetting *setting, const char *path)
{
	TwLookup lookup = { 0 };
	const GPtrArray *traces = setting->traceset->traces;
	for (guint i = 0; i < traces->len && !lookup.key; i++) {
		lookup = (TwLookup){ 0 };
		tw_lookup_read(&lookup, setting->states, tw_host_of(traces->pdata[i]), path, 0,
		               TW_LOOKUP_AS_RECORDED);
	}
	return lookup.key != NULL;
}

/* Only the last step is guessed at: a thread with a similar number is no help. */
static char *suggest(const TwStates *states, const char *path)
{
	g_autofree char *folder = g_path_get_dirname(path);
	g_autofree char *last = g_path_get_basename(path);
	g_autofree char *glob = g_strconcat(folder, "/*", NULL);
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, glob);
	g_autofree const char **names = g_new0(const char *, keys->len + 1);
	for (guint i = 0; i < keys->len; i++)
		names[i] = tw_key_name(keys->pdata[i]);
	const char *nearest = strpbrk(path, "*?[") ? NULL : tw_nearest_name(last, names);
	return nearest ? g_strdup_printf("did you mean '%s/%s'?", folder, nearest)
	               : g_strdup("'tracewalk state --key \"*\" --at end' lists the keys");
}

char *tw_query_key_warning(const TwQuery *query)
{
	const TwQuerySetting *setting = tw_query_setting(query);
	const bool has_states = tw_query_needs_states(query);
	const char *const *path = tw_expression_state_keys(tw_query_expression(query));
	while (*path && (has_user_key(setting, *path) || (has_states && has_key(setting, *path))))
		path++;
	if (!*path || !tw_query_is_ready(query))
		return NULL;
	g_autofree char *hint = tw_providers_recognise(setting->traceset) && has_states
	                            ? suggest(setting->states, *path)
	                            : g_strdup("the trace has no states but its events and spans");
	g_autofree char *warning = g_strdup_printf("no state has the key '%s'; %s", *path, hint);
	return tw_text_safe(warning);
}
