#include "trace/stamp.h"

#include <inttypes.h>

#include "base/stamp.h"

typedef struct {
	char *path;
	uint64_t revision;
} Dependency;

static void clear_dependency(Dependency *dependency)
{
	g_free(dependency->path);
}

void tw_trace_depend_on(TwTrace *trace, const char *path)
{
	if (!trace->dependencies) {
		trace->dependencies = g_array_new(FALSE, FALSE, sizeof(Dependency));
		g_array_set_clear_func(trace->dependencies, (GDestroyNotify)clear_dependency);
	}
	const Dependency dependency = { g_strdup(path), tw_file_revision(path) };
	g_array_append_val(trace->dependencies, dependency);
}

void tw_trace_forget_dependencies(TwTrace *trace)
{
	g_clear_pointer(&trace->dependencies, g_array_unref);
}

char *tw_trace_stamp(const TwTrace *trace)
{
	const GArray *dependencies = trace->dependencies;
	if (!dependencies)
		return NULL;
	g_autoptr(GString) text = g_string_new(trace->format);
	for (guint i = 0; i < dependencies->len; i++) {
		const Dependency *dependency = &g_array_index(dependencies, Dependency, i);
		g_string_append_printf(text, " %" PRIx64, tw_file_stamp(dependency->path));
		if (tw_file_revision(dependency->path) != dependency->revision)
			return NULL;
	}
	for (size_t i = 0; i < trace->env_count; i++) {
		const TwEnvEntry *entry = &trace->env[i];
		if (!g_str_has_prefix(entry->name, "assumed_") || g_str_has_suffix(entry->name, "_from"))
			continue;
		if (entry->value.kind == TW_VALUE_STRING)
			g_string_append_printf(text, "\n%s", entry->value.bytes.data);
		else
			g_string_append_printf(text, "\n%" PRId64, entry->value.signed_int);
	}
	/* A file that could not be opened this time has left its stream out. */
	for (guint i = 0; i < trace->streams->len; i++) {
		const TwStream *stream = tw_trace_stream(trace, i);
		g_string_append_printf(text, "\n%" PRIu64 " %s", stream->size, stream->name);
	}
	return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}
