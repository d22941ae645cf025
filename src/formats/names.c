#include "formats/names.h"

#include <string.h>

/* From each name to an array of the traces that have it. */
static GHashTable *group_by_name(const GPtrArray *traces)
{
	GHashTable *groups =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
	for (guint i = 0; i < traces->len; i++) {
		TwTrace *trace = g_ptr_array_index(traces, i);
		if (!g_hash_table_contains(groups, trace->name))
			g_hash_table_insert(groups, g_strdup(trace->name), g_ptr_array_new());
		g_ptr_array_add(g_hash_table_lookup(groups, trace->name), trace);
	}
	return groups;
}

static bool have_one_path(const GPtrArray *namesakes)
{
	for (guint i = 1; i < namesakes->len; i++)
		if (!g_str_equal(tw_trace_path(namesakes->pdata[0]), tw_trace_path(namesakes->pdata[i])))
			return false;
	return true;
}

/* Names the trace by one more component of its path. False if there is none. */
static bool lengthen(TwTrace *trace)
{
	g_autofree char *path = g_canonicalize_filename(trace->path, NULL);
	g_auto(GStrv) components = g_strsplit(path + 1, "/", -1);
	g_auto(GStrv) used = g_strsplit(trace->name, "/", -1);
	if (g_strv_length(components) <= g_strv_length(used))
		return false;
	g_free(trace->name);
	trace->name = g_strjoinv("/", components + g_strv_length(components) - g_strv_length(used) - 1);
	return true;
}

static bool lengthen_shared_names(const GPtrArray *traces)
{
	g_autoptr(GHashTable) groups = group_by_name(traces);
	bool has_changed = false;
	for (guint i = 0; i < traces->len; i++) {
		TwTrace *trace = g_ptr_array_index(traces, i);
		if (!have_one_path(g_hash_table_lookup(groups, trace->name)))
			has_changed |= lengthen(trace);
	}
	return has_changed;
}

void tw_traces_make_names_distinct(const GPtrArray *traces)
{
	while (lengthen_shared_names(traces))
		continue;
	g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
	for (guint i = 0; i < traces->len; i++) {
		TwTrace *trace = g_ptr_array_index(traces, i);
		g_autofree char *plain = g_strdup(trace->name);
		for (unsigned number = 2; g_hash_table_contains(taken, trace->name); number++) {
			g_free(trace->name);
			trace->name = g_strdup_printf("%s-%u", plain, number);
		}
		g_hash_table_add(taken, trace->name);
	}
}
