/* The table of providers, and choosing among them. */
#include "base/value.h"
#include "provider/custom.h"
#include "provider/generic/generic.h"
#include "provider/linux/linux.h"
#include "provider/rules/shelf.h"
#include "symbols/symbols.h"

static const TwProviderType *const providers[] = {
	&tw_linux_provider,
	&tw_generic_spans_provider,
	&tw_generic_activity_provider,
};

static GPtrArray *candidates_for(const TwTraceset *traceset)
{
	GPtrArray *candidates = g_ptr_array_new();
	for (size_t i = 0; i < G_N_ELEMENTS(providers); i++) {
		if (!providers[i]->is_last_resort && !tw_shelf_replaces(traceset, providers[i]->name))
			g_ptr_array_add(candidates, (gpointer)providers[i]);
	}
	tw_shelf_list(traceset, candidates);
	for (size_t i = 0; i < G_N_ELEMENTS(providers); i++) {
		if (providers[i]->is_last_resort && !tw_shelf_replaces(traceset, providers[i]->name))
			g_ptr_array_add(candidates, (gpointer)providers[i]);
	}
	tw_custom_providers_list(traceset, candidates);
	return candidates;
}

static bool knows(const TwProviderType *type, const TwTraceset *traceset)
{
	return !type->knows || type->knows(type, traceset);
}

GPtrArray *tw_providers_for(const TwTraceset *traceset)
{
	GPtrArray *chosen = g_ptr_array_new();
	g_autoptr(GPtrArray) candidates = candidates_for(traceset);
	for (guint i = 0; i < candidates->len; i++) {
		if (knows(candidates->pdata[i], traceset))
			g_ptr_array_add(chosen, candidates->pdata[i]);
	}
	return chosen;
}

bool *tw_providers_shown_traces(const TwTraceset *traceset)
{
	bool *is_shown = g_new0(bool, tw_traceset_trace_count(traceset));
	g_autoptr(GPtrArray) candidates = candidates_for(traceset);
	for (guint i = 0; i < candidates->len; i++) {
		const TwProviderType *type = candidates->pdata[i];
		if (type->is_last_resort || !type->row_groups[0] || !knows(type, traceset))
			continue;
		for (size_t k = 0; k < tw_traceset_trace_count(traceset); k++)
			is_shown[k] |= !type->shows || type->shows(type, traceset, tw_traceset_trace(traceset, k));
	}
	return is_shown;
}

char *tw_providers_fingerprint(const TwTraceset *traceset)
{
	g_autoptr(GPtrArray) chosen = tw_providers_for(traceset);
	g_autoptr(GString) text = g_string_new(NULL);
	for (guint i = 0; i < chosen->len; i++) {
		const TwProviderType *type = chosen->pdata[i];
		if (!type->version)
			return NULL;
		g_autofree char *symbols = type->uses_symbols ? tw_symbols_fingerprint(traceset) : NULL;
		g_string_append_printf(text, "%s/%s/%s\n", type->name, type->version, symbols ? symbols : "");
	}
	return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}

bool tw_traceset_has_states(const TwTraceset *traceset)
{
	g_autoptr(GPtrArray) chosen = tw_providers_for(traceset);
	return chosen->len > 0;
}

bool tw_providers_recognise(const TwTraceset *traceset)
{
	g_autoptr(GPtrArray) chosen = tw_providers_for(traceset);
	for (guint i = 0; i < chosen->len; i++) {
		if (!((const TwProviderType *)chosen->pdata[i])->is_last_resort)
			return true;
	}
	return false;
}

char *tw_states_describe_needs(void)
{
	GString *text = g_string_new("States come from ");
	for (size_t i = 0; i < G_N_ELEMENTS(providers); i++) {
		if (providers[i]->needs)
			g_string_append_printf(text, "%s%s", i > 0 ? ", or " : "", providers[i]->needs);
	}
	g_string_append(text, ", or from rules in YAML for other events (man tracewalk-providers).");
	return g_string_free(text, false);
}

char *tw_provider_host_name(const TwTrace *trace)
{
	const char *host = tw_trace_host(trace);
	return g_strdelimit(g_strdup(*host ? host : tw_trace_name(trace)), "/", '-');
}

GPtrArray *tw_row_groups_for(const TwTraceset *traceset)
{
	g_autoptr(GPtrArray) chosen = tw_providers_for(traceset);
	GPtrArray *groups = g_ptr_array_new();
	for (guint i = 0; i < chosen->len; i++) {
		const TwProviderType *provider = chosen->pdata[i];
		for (const TwRowGroup *const *group = provider->row_groups; *group; group++)
			g_ptr_array_add(groups, (gpointer)*group);
	}
	return groups;
}

static bool has_group(const TwProviderType *provider, const TwRowGroup *wanted)
{
	const TwRowGroup *const *group = provider->row_groups;
	while (*group && *group != wanted)
		group++;
	return *group != NULL;
}

bool *tw_row_group_sources(const TwRowGroup *group, const TwTraceset *traceset)
{
	g_autoptr(GPtrArray) chosen = tw_providers_for(traceset);
	g_autofree bool *is_shown = tw_providers_shown_traces(traceset);
	bool *is_source = g_new0(bool, tw_traceset_trace_count(traceset));
	for (guint i = 0; i < chosen->len; i++) {
		const TwProviderType *type = chosen->pdata[i];
		for (size_t k = 0; has_group(type, group) && k < tw_traceset_trace_count(traceset); k++)
			is_source[k] |= type->is_last_resort
			                    ? !is_shown[k]
			                    : !type->shows || type->shows(type, traceset, tw_traceset_trace(traceset, k));
	}
	return is_source;
}
