/* A label picks out its trace, so it also serves as the name in `:offset`. */
#include "ui/labels.h"

static const TwTrace *const SHARED = NULL;

/* From each part of a name to the one trace that has it, or to SHARED. */
static GHashTable *find_owners(const TwTraceset *traceset)
{
	GHashTable *owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		g_auto(GStrv) parts = g_strsplit(tw_trace_name(trace), "/", -1);
		for (GStrv part = parts; *part; part++) {
			const bool is_shared =
				g_hash_table_contains(owners, *part) && g_hash_table_lookup(owners, *part) != trace;
			g_hash_table_insert(owners, g_strdup(*part), (gpointer)(is_shared ? SHARED : trace));
		}
	}
	return owners;
}

GHashTable *labels_for_traces(const TwTraceset *traceset)
{
	g_autoptr(GHashTable) owners = find_owners(traceset);
	GHashTable *labels = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		g_auto(GStrv) parts = g_strsplit(tw_trace_name(trace), "/", -1);
		GStrv part = parts;
		while (*part && g_hash_table_lookup(owners, *part) != trace)
			part++;
		g_hash_table_insert(labels, (gpointer)trace, g_strdup(*part ? *part : tw_trace_name(trace)));
	}
	return labels;
}
