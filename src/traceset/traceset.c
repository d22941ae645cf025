#include "traceset/traceset.h"

#include <fnmatch.h>
#include <string.h>

#include "base/text.h"
#include "base/thread.h"
#include "formats/formats.h"
#include "traceset/stamp.h"
#include "tracewalk/error.h"

/* A cursor holds a chunk of every stream, so chunks shrink as streams multiply. */
#define CURSOR_BYTES ((size_t)4 << 20)
#define SMALLEST_CHUNK_BYTES ((size_t)2048)

enum {
	MOST_NAMES_LISTED = 8
};

static void number_contents(TwTraceset *traceset)
{
	for (guint i = 0; i < traceset->traces->len; i++) {
		TwTrace *trace = g_ptr_array_index(traceset->traces, i);
		trace->index = i;
		for (size_t t = 0; t < trace->event_type_count; t++) {
			trace->event_types[t]->index = traceset->event_types->len;
			g_ptr_array_add(traceset->event_types, trace->event_types[t]);
		}
		g_ptr_array_extend(traceset->streams, trace->streams, NULL, NULL);
	}
	for (guint i = 0; i < traceset->streams->len; i++) {
		TwStream *stream = tw_traceset_stream(traceset, i);
		stream->index = i;
		stream->chunk_bytes =
			CLAMP(CURSOR_BYTES / traceset->streams->len, SMALLEST_CHUNK_BYTES, TW_USUAL_CHUNK_BYTES);
	}
}

/* Traces with no clock come one after another, just before the others: they must not stretch the range to
 * 1970. */
static void place_clockless_traces(TwTraceset *traceset)
{
	TwTime earliest = TW_TIME_MAX;
	TwDuration length = 0;
	TwRange range;
	for (guint i = 0; i < traceset->traces->len; i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		if (tw_trace_has_clock(trace))
			continue;
		traceset->placings[i].shift = length;
		for (guint s = 0; s < trace->streams->len; s++)
			length += (TwDuration)tw_trace_stream(trace, s)->key_span;
	}
	for (guint i = 0; length > 0 && i < traceset->traces->len; i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		if (tw_trace_has_clock(trace) && tw_traceset_own_ready_range(traceset, trace, &range))
			earliest = MIN(earliest, range.begin);
	}
	for (guint i = 0; earliest != TW_TIME_MAX && i < traceset->traces->len; i++)
		if (!tw_trace_has_clock(tw_traceset_trace(traceset, i)))
			traceset->placings[i].shift = tw_time_add(earliest, traceset->placings[i].shift - length);
}

static void find_leaves(TwTraceset *traceset, TwMember *member)
{
	if (member->trace)
		traceset->placings[member->trace->index].member = member;
	for (guint i = 0; i < member->children->len; i++)
		find_leaves(traceset, g_ptr_array_index(member->children, i));
}

/* Makes all that follows from the traces and their tree. */
static void arrange(TwTraceset *traceset)
{
	traceset->horizon = TW_TIME_MAX;
	traceset->streams = g_ptr_array_new();
	traceset->event_types = g_ptr_array_new();
	number_contents(traceset);
	traceset->placings = g_new0(TwPlacing, traceset->traces->len);
	find_leaves(traceset, traceset->root);
	traceset->extents = g_new0(TwExtents, 1);
	traceset->extents->streams = g_new0(TwStreamExtent, traceset->streams->len);
	g_mutex_init(&traceset->extents->lock);
	place_clockless_traces(traceset);
	tw_traceset_map_clocks(traceset);
}

/* Among live inputs, the path may come later, and so may other traces. */
static bool leave_out(GPtrArray *traces, const char *path, bool is_live, GError **error)
{
	const guint count = traces->len;
	g_autofree char *unwanted = g_canonicalize_filename(path, NULL);
	for (guint i = count; i-- > 0;) {
		g_autofree char *own = g_canonicalize_filename(((const TwTrace *)traces->pdata[i])->path, NULL);
		if (tw_path_is_within(own, unwanted))
			g_ptr_array_remove_index(traces, i);
	}
	if (is_live)
		return true;
	/* A log in a folder is opened only by the browser, but one command line should serve both. */
	if (traces->len == count && !g_file_test(path, G_FILE_TEST_EXISTS))
		return tw_fail(error, TW_ERROR_USAGE, "%s cannot be left out: there is no such path", path);
	return traces->len > 0 || tw_fail(error, TW_ERROR_USAGE, "leaving out %s leaves no trace", path);
}

TwTraceset *tw_traceset_open(const char *const *paths, GError **error)
{
	return tw_traceset_open_with(paths, NULL, error);
}

TwTraceset *tw_traceset_open_with(const char *const *paths, const TwOpenOptions *options, GError **error)
{
	static const TwOpenOptions defaults;
	if (!paths || !*paths) {
		tw_fail(error, TW_ERROR_USAGE, "there is no path to open");
		return NULL;
	}
	TwTraceset *traceset = tw_traceset_open_after(paths, options ? options : &defaults, NULL, error);
	if (traceset && traceset->follower)
		tw_follow_settle(traceset, NULL);
	return traceset;
}

TwTraceset *tw_traceset_open_after(const char *const *paths, const TwOpenOptions *options,
                                   const TwTraceset *earlier, GError **error)
{
	g_autoptr(TwLookout) lookout = NULL;
	g_autoptr(GPtrArray) archives = g_ptr_array_new_with_free_func((GDestroyNotify)tw_archive_free);
	g_autoptr(GPtrArray) traces = g_ptr_array_new_with_free_func((GDestroyNotify)tw_trace_free);
	g_autoptr(GPtrArray) notices = tw_notice_array_new();
	TwOpened opened = { .traces = traces, .notices = notices };
	const bool is_live = earlier || tw_paths_are_live(paths, options);
	if (is_live)
		lookout = tw_lookout_open(paths, options, earlier ? tw_follower_lookout(earlier->follower) : NULL,
		                          &opened, archives, error);
	if (is_live ? !lookout : !tw_formats_open(paths, options, &opened, archives, error))
		return NULL;
	for (GStrv path = options->left_out; path && *path; path++)
		if (!leave_out(traces, *path, is_live, error))
			return NULL;

	TwTraceset *traceset = g_new0(TwTraceset, 1);
	traceset->root = tw_members_of_paths(traces, paths);
	traceset->traces = g_steal_pointer(&traces);
	traceset->archives = g_steal_pointer(&archives);
	traceset->notices = g_steal_pointer(&notices);
	traceset->jobs = options->jobs ? options->jobs : tw_processor_count();
	arrange(traceset);
	if (lookout)
		tw_follow_begin(traceset, g_steal_pointer(&lookout), earlier);
	return traceset;
}

static void move_items(GPtrArray *to, GPtrArray *from)
{
	gsize count = 0;
	g_autofree gpointer *items = g_ptr_array_steal(from, &count);
	for (gsize i = 0; i < count; i++)
		g_ptr_array_add(to, items[i]);
}

TwTraceset *tw_traceset_join(TwTraceset *const *parts, const char *const *names, size_t count)
{
	g_return_val_if_fail(count > 0, NULL);
	for (size_t i = 0; i < count; i++)
		g_return_val_if_fail(parts[i] && names[i] && !parts[i]->follower, NULL);
	TwTraceset *traceset = g_new0(TwTraceset, 1);
	traceset->root = tw_member_new("");
	traceset->traces = g_ptr_array_new_with_free_func((GDestroyNotify)tw_trace_free);
	traceset->archives = g_ptr_array_new_with_free_func((GDestroyNotify)tw_archive_free);
	traceset->notices = tw_notice_array_new();
	for (size_t i = 0; i < count; i++) {
		TwTraceset *part = parts[i];
		/* What later layers learnt of it goes by numbers that are about to change. */
		g_dataset_destroy(part);
		g_free(part->root->name);
		part->root->name = g_strdup(names[i]);
		tw_member_adopt(traceset->root, g_steal_pointer(&part->root));
		move_items(traceset->traces, part->traces);
		move_items(traceset->archives, part->archives);
		move_items(traceset->notices, part->notices);
		traceset->jobs = MAX(traceset->jobs, part->jobs);
		tw_traceset_free(part);
	}
	arrange(traceset);
	return traceset;
}

void tw_traceset_free(TwTraceset *traceset)
{
	if (!traceset)
		return;
	g_dataset_destroy(traceset);
	g_mutex_clear(&traceset->extents->lock);
	g_free(traceset->extents->streams);
	g_free(traceset->extents);
	g_ptr_array_unref(traceset->event_types);
	g_ptr_array_unref(traceset->streams);
	g_ptr_array_unref(traceset->notices);
	g_ptr_array_unref(traceset->traces);
	g_ptr_array_unref(traceset->archives);
	tw_follow_end(traceset);
	tw_member_free(traceset->root);
	g_free(traceset->placings);
	g_free(traceset);
}

size_t tw_traceset_trace_count(const TwTraceset *traceset)
{
	return traceset->traces->len;
}

const TwTrace *tw_traceset_trace(const TwTraceset *traceset, size_t index)
{
	return index < traceset->traces->len ? g_ptr_array_index(traceset->traces, index) : NULL;
}

typedef enum {
	MATCH_WHOLE,
	MATCH_COMPONENTS,
	MATCH_PART,
	MATCH_PATH, /* What was given on the command line, which tells apart traces of one name. */
	MATCH_ABSOLUTE_PATH,
} Match;

static bool matches(const TwTrace *trace, const char *name, Match match)
{
	if (match == MATCH_WHOLE)
		return strcmp(trace->name, name) == 0;
	if (match == MATCH_ABSOLUTE_PATH) {
		g_autofree char *path = g_canonicalize_filename(trace->path, NULL);
		return strcmp(path, name) == 0;
	}
	if (match == MATCH_PART)
		return *name && strstr(trace->name, name);
	g_autofree char *whole =
		g_build_filename("/", match == MATCH_PATH ? trace->path : trace->name, "/", NULL);
	g_autofree char *components = g_build_filename("/", name, "/", NULL);
	return *name && strstr(whole, components);
}

/* A log's name does not begin with that of the folder in which it was found. */
static bool is_in_traceset(const TwTraceset *traceset, const TwTrace *trace, const char *name)
{
	const char *outer = tw_traceset_member(traceset, trace)->parent->name;
	g_autofree char *as_folder = g_strconcat(outer, "/", NULL);
	return *outer && (strcmp(name, outer) == 0 || strcmp(name, as_folder) == 0);
}

GPtrArray *tw_traceset_find_traces(const TwTraceset *traceset, const char *name, GError **error)
{
	g_autoptr(GPtrArray) found = g_ptr_array_new();
	for (Match match = MATCH_WHOLE; found->len == 0 && match <= MATCH_ABSOLUTE_PATH; match++)
		for (guint i = 0; i < traceset->traces->len; i++)
			if (matches(tw_traceset_trace(traceset, i), name, match) ||
			    (match == MATCH_COMPONENTS && is_in_traceset(traceset, tw_traceset_trace(traceset, i), name)))
				g_ptr_array_add(found, g_ptr_array_index(traceset->traces, i));
	if (found->len)
		return g_steal_pointer(&found);

	g_autoptr(GString) names = g_string_new(NULL);
	for (guint i = 0; i < MIN(traceset->traces->len, MOST_NAMES_LISTED); i++)
		g_string_append_printf(names, "%s%s", i ? ", " : "", tw_traceset_trace(traceset, i)->name);
	if (traceset->traces->len > MOST_NAMES_LISTED)
		g_string_append_printf(names, " and %u more", traceset->traces->len - MOST_NAMES_LISTED);
	g_set_error(error, TW_ERROR, TW_ERROR_NOT_FOUND, "no trace has '%s' in its name; the traces are %s", name,
	            names->str);
	return NULL;
}

size_t tw_traceset_event_type_count(const TwTraceset *traceset)
{
	return traceset->event_types->len;
}

const TwEventType *tw_traceset_event_type(const TwTraceset *traceset, size_t index)
{
	return index < traceset->event_types->len ? g_ptr_array_index(traceset->event_types, index) : NULL;
}

const TwEventType *tw_traceset_find_event_type(const TwTraceset *traceset, const char *name)
{
	g_return_val_if_fail(traceset && name, NULL);
	for (guint i = 0; i < traceset->event_types->len; i++)
		if (g_str_equal(tw_traceset_event_type(traceset, i)->name, name))
			return tw_traceset_event_type(traceset, i);
	return NULL;
}

GPtrArray *tw_traceset_find_event_types(const TwTraceset *traceset, const char *glob)
{
	g_return_val_if_fail(traceset && glob, NULL);
	GPtrArray *found = g_ptr_array_new();
	for (guint i = 0; i < traceset->event_types->len; i++)
		if (fnmatch(glob, tw_traceset_event_type(traceset, i)->name, 0) == 0)
			g_ptr_array_add(found, g_ptr_array_index(traceset->event_types, i));
	return found;
}

size_t tw_traceset_notice_count(const TwTraceset *traceset)
{
	return traceset->notices->len;
}

const TwNotice *tw_traceset_notice(const TwTraceset *traceset, size_t index)
{
	return index < traceset->notices->len ? g_ptr_array_index(traceset->notices, index) : NULL;
}
