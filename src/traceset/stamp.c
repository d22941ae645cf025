#include "traceset/stamp.h"

#include <inttypes.h>
#include <string.h>

#include "trace/stamp.h"
#include "traceset/traceset.h"

char *tw_traceset_stamp(const TwTraceset *traceset)
{
	g_autoptr(GString) text = g_string_new(NULL);
	for (guint i = 0; i < traceset->traces->len; i++) {
		const TwTrace *trace = g_ptr_array_index(traceset->traces, i);
		g_autofree char *stamp = tw_trace_stamp(trace);
		if (!stamp)
			return NULL;
		g_string_append_printf(text, "%s %" PRId64 " %s\n", stamp, tw_traceset_total_offset(traceset, trace),
		                       trace->name);
	}
	return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}

static char *path_of(const GPtrArray *traces, size_t index)
{
	return g_canonicalize_filename(tw_trace_path(g_ptr_array_index(traces, index)), NULL);
}

static bool is_within(const char *path, const char *folder)
{
	const size_t length = strlen(folder);
	return length == 1 || (g_str_has_prefix(path, folder) && (path[length] == '/' || path[length] == '\0'));
}

char *tw_traces_source(const GPtrArray *traces)
{
	char *folder = path_of(traces, 0);
	for (guint i = 1; i < traces->len; i++) {
		g_autofree char *path = path_of(traces, i);
		while (!is_within(path, folder)) {
			g_autofree char *inner = folder;
			folder = g_path_get_dirname(inner);
		}
	}
	return folder;
}

char *tw_traceset_subject(const TwTraceset *traceset)
{
	GString *text = g_string_new(NULL);
	for (guint i = 0; i < traceset->traces->len; i++) {
		g_autofree char *path = path_of(traceset->traces, i);
		g_string_append_printf(text, "%" PRId64 " %s\n", traceset->offsets[i], path);
	}
	return g_string_free(text, FALSE);
}
