#include "traceset/stamp.h"

#include <inttypes.h>
#include <string.h>

#include "trace/stamp.h"
#include "traceset/traceset.h"

static void stamp_map(GString *stamp, TwClockMap map)
{
	g_string_append_printf(stamp, "%" PRId64 " ", map.offset);
	if (map.drift)
		g_string_append_printf(stamp, "%" PRId64 "@%" PRId64 " ", map.drift, map.pivot);
}

void tw_stamp_clock(GString *stamp, const TwTraceset *traceset, const TwTrace *trace)
{
	stamp_map(stamp, traceset->placings[trace->index].map);
}

bool tw_traceset_may_be_cached(const TwTraceset *traceset)
{
	return traceset->follower == NULL;
}

char *tw_traceset_stamp(const TwTraceset *traceset)
{
	if (!tw_traceset_may_be_cached(traceset))
		return NULL;
	g_autoptr(GString) text = g_string_new(NULL);
	for (guint i = 0; i < traceset->traces->len; i++) {
		const TwTrace *trace = g_ptr_array_index(traceset->traces, i);
		g_autofree char *stamp = tw_trace_stamp(trace);
		if (!stamp)
			return NULL;
		g_string_append_printf(text, "%s ", stamp);
		tw_stamp_clock(text, traceset, trace);
		g_string_append_printf(text, "%s\n", trace->name);
	}
	return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}

static char *path_of(const GPtrArray *traces, size_t index)
{
	return g_canonicalize_filename(tw_trace_path(g_ptr_array_index(traces, index)), NULL);
}

bool tw_path_is_within(const char *path, const char *folder)
{
	const size_t length = strlen(folder);
	return length == 1 || (g_str_has_prefix(path, folder) && (path[length] == '/' || path[length] == '\0'));
}

char *tw_traces_source(const GPtrArray *traces)
{
	char *folder = path_of(traces, 0);
	for (guint i = 1; i < traces->len; i++) {
		g_autofree char *path = path_of(traces, i);
		while (!tw_path_is_within(path, folder)) {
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
		const TwAlignment alignment = tw_traceset_alignment(traceset, tw_traceset_trace(traceset, i));
		stamp_map(text, (TwClockMap){ alignment.offset, alignment.drift, alignment.pivot });
		g_string_append_printf(text, "%s\n", path);
	}
	return g_string_free(text, FALSE);
}
