/*
 * Looking has three steps, each dearer and rarer than the last: a vigil sees that something was touched; the
 * paths are searched again; and a source that is new is opened on trial. So a change is reported only when
 * opening again gives something else.
 */
#include "formats/live/lookout.h"

#include <errno.h>
#include <unistd.h>

#include "base/storage.h"
#include "base/text.h"
#include "ctf/live/relay.h"
#include "formats/formats.h"
#include "formats/live/feeds.h"
#include "formats/live/input.h"
#include "formats/table.h"
#include "trace/stamp.h"

enum {
	SHORTEST_REST_US = 40 * 1000,
	LONGEST_REST_US = 10 * G_USEC_PER_SEC,
	/* The rest after a look at the user's files is so many times as long as the look. */
	REST_FACTOR = 30,
	MOST_OPENINGS = 4,
};

typedef struct {
	TwFeed *feed;
	char *path;
} Spooled;

struct TwLookout {
	GStrv paths;
	TwOpenOptions *options;
	const TwFormat *forced;
	TwInput *inputs; /* One to a path. */
	GPtrArray *feeds;
	GHashTable *spooled; /* From a trace, which may be gone, to its Spooled. */
	GHashTable *found;   /* The paths of the sources that may come and go. */
	GHashTable *unread;  /* Of those that gave no trace of their own: a TwVigil, by path. */
	unsigned refusals;
	TwVigil *own_files;
	TwVigil *spools;
	int64_t next_look;
	bool has_seen_change;
};

bool tw_paths_are_live(const char *const *paths, const TwOpenOptions *options)
{
	for (const char *const *path = paths; *path; path++)
		if (ctf_is_relay_url(*path))
			return true;
	return options && options->follows;
}

static void free_spooled(Spooled *spooled)
{
	g_free(spooled->path);
	g_free(spooled);
}

void tw_lookout_free(TwLookout *lookout)
{
	if (!lookout)
		return;
	for (size_t i = 0; lookout->paths[i]; i++)
		tw_rotation_free(lookout->inputs[i].rotation);
	g_strfreev(lookout->paths);
	tw_open_options_free(lookout->options);
	g_free(lookout->inputs);
	g_ptr_array_unref(lookout->feeds);
	g_hash_table_unref(lookout->spooled);
	g_hash_table_unref(lookout->found);
	g_hash_table_unref(lookout->unread);
	tw_vigil_free(lookout->own_files);
	tw_vigil_free(lookout->spools);
	g_free(lookout);
}

static TwLookout *lookout_new(const char *const *paths, const TwOpenOptions *options)
{
	TwLookout *lookout = g_new(TwLookout, 1);
	*lookout = (TwLookout){
		.paths = g_strdupv((GStrv)paths),
		.options = tw_open_options_copy(options),
		.inputs = g_new0(TwInput, g_strv_length((GStrv)paths)),
		.feeds = g_ptr_array_new_with_free_func((GDestroyNotify)tw_feed_release),
		.spooled = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)free_spooled),
		.found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.unread = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tw_vigil_free),
	};
	return lookout;
}

static bool start_feeds(TwLookout *lookout, GError **error)
{
	unsigned count = 0;
	for (GStrv path = lookout->paths; *path; path++)
		count += tw_is_fed(*path, lookout->options);
	for (size_t i = 0; lookout->paths[i]; i++) {
		lookout->inputs[i].path = lookout->paths[i];
		lookout->inputs[i].is_alone = !lookout->paths[1];
		if (!tw_is_fed(lookout->paths[i], lookout->options))
			continue;
		TwFeed *feed = tw_feed_acquire(lookout->paths[i], lookout->options, count == 1, error);
		if (!feed)
			return false;
		lookout->inputs[i].feed = feed;
		if (g_ptr_array_find(lookout->feeds, feed, NULL))
			tw_feed_release(feed);
		else
			g_ptr_array_add(lookout->feeds, feed);
	}
	return true;
}

static bool search_paths(TwLookout *lookout, TwDiscovery *discovery, TwInputSearch search, GError **error)
{
	tw_vigil_free(lookout->own_files);
	tw_vigil_free(lookout->spools);
	lookout->own_files = tw_vigil_new();
	lookout->spools = tw_vigil_new();
	for (size_t i = 0; lookout->paths[i]; i++) {
		const TwInput *input = &lookout->inputs[i];
		TwVigil *vigil = input->feed ? lookout->spools : lookout->own_files;
		if (!tw_input_search(input, lookout->options, search, discovery, vigil, error))
			return false;
	}
	return true;
}

/* Watches the file that decides whether the source can be read. */
static void watch_source(TwLookout *lookout, const TwFormat *format, const TwSource *source)
{
	const char *elsewhere = lookout->options->metadata_path;
	g_autofree char *metadata = g_build_filename(source->path, "metadata", NULL);
	TwVigil *vigil = tw_vigil_new();
	tw_vigil_add_file(vigil, !format->has_folders ? source->path : elsewhere ? elsewhere : metadata);
	g_hash_table_add(lookout->found, g_strdup(source->path));
	g_hash_table_insert(lookout->unread, g_strdup(source->path), vigil);
}

static void watch_sources(TwLookout *lookout, const TwDiscovery *discovery)
{
	for (const TwFormat *const *format = tw_all_formats; *format; format++) {
		const GPtrArray *sources = tw_discovery_sources(discovery, *format);
		for (guint i = 0; i < sources->len; i++)
			if (((const TwSource *)sources->pdata[i])->is_growing)
				watch_source(lookout, *format, sources->pdata[i]);
	}
	lookout->refusals = tw_discovery_refusals(discovery);
}

static void adopt(TwLookout *lookout, TwTrace *trace)
{
	if (g_hash_table_remove(lookout->unread, trace->path))
		tw_trace_forget_dependencies(trace);
	for (size_t i = 0; lookout->paths[i]; i++) {
		TwFeed *feed = lookout->inputs[i].feed;
		if (!feed)
			continue;
		g_autofree char *folder = g_strconcat(feed->path, "/", NULL);
		if (!g_str_equal(trace->path, feed->path) && !g_str_has_prefix(trace->path, folder))
			continue;
		lookout->inputs[i].has_trace = true;
		const Spooled spooled = { feed, g_strdup(trace->path) };
		g_hash_table_insert(lookout->spooled, trace, g_memdup2(&spooled, sizeof spooled));
		tw_trace_forget_dependencies(trace);
	}
}

static bool check_request(const char *const *paths, const TwOpenOptions *options, GError **error)
{
	if (!*paths)
		return tw_fail(error, TW_ERROR_USAGE, "no trace was named");
	if (options->metadata_path && access(options->metadata_path, R_OK) != 0)
		return tw_fail_on_path(error, "read", options->metadata_path, errno);
	return tw_feeds_check(paths, options, error);
}

static const TwInput *input_named(const TwLookout *lookout, const char *path)
{
	for (size_t i = 0; lookout && lookout->paths[i]; i++)
		if (g_str_equal(lookout->paths[i], path))
			return &lookout->inputs[i];
	return NULL;
}

/* Rotation takes several steps, and the first of them is often why the inputs are being opened. */
static bool was_rotated_meanwhile(const TwLookout *lookout, const TwLookout *earlier)
{
	for (size_t i = 0; lookout->paths[i]; i++)
		if (tw_input_has_rotated(&lookout->inputs[i], input_named(earlier, lookout->paths[i])))
			return true;
	return false;
}

static bool open_inputs(TwLookout *lookout, const TwOpenOptions *options, const TwLookout *earlier,
                        TwOpened *opened, GPtrArray *archives, GError **error)
{
	if (!earlier && !check_request(tw_lookout_paths(lookout), options, error))
		return false;
	lookout->forced = options->input_format ? tw_format_named(options->input_format, error) : NULL;
	if ((options->input_format && !lookout->forced) || !start_feeds(lookout, error))
		return false;
	for (size_t i = 0; lookout->paths[i]; i++)
		tw_input_settle(&lookout->inputs[i], options, input_named(earlier, lookout->paths[i]));
	g_autoptr(TwDiscovery) discovery = tw_discovery_new(options, lookout->forced, opened->notices, archives);
	if (!search_paths(lookout, discovery, earlier ? TW_INPUT_AGAIN : TW_INPUT_FIRST, error))
		return false;
	watch_sources(lookout, discovery);
	tw_formats_open_sources(discovery, opened);
	for (guint i = 0; i < opened->traces->len; i++)
		adopt(lookout, opened->traces->pdata[i]);
	return true;
}

TwLookout *tw_lookout_open(const char *const *paths, const TwOpenOptions *options, const TwLookout *earlier,
                           TwOpened *opened, GPtrArray *archives, GError **error)
{
	for (int openings = 1;; openings++) {
		g_autoptr(TwLookout) lookout = lookout_new(paths, options);
		GError *cause = NULL;
		if (!open_inputs(lookout, options, earlier, opened, archives, &cause) || openings == MOST_OPENINGS ||
		    !was_rotated_meanwhile(lookout, earlier))
			return tw_formats_conclude(opened, archives, cause, error) ? g_steal_pointer(&lookout) : NULL;
		g_ptr_array_set_size(opened->traces, 0);
		g_ptr_array_set_size(opened->notices, 0);
		g_clear_error(&opened->first_error);
	}
}

const char *const *tw_lookout_paths(const TwLookout *lookout)
{
	return (const char *const *)lookout->paths;
}

const TwOpenOptions *tw_lookout_options(const TwLookout *lookout)
{
	return lookout->options;
}

const GPtrArray *tw_lookout_feeds(const TwLookout *lookout)
{
	return lookout->feeds;
}

TwFeed *tw_lookout_feed_of(const TwLookout *lookout, const TwTrace *trace, const char **spooled_path)
{
	const Spooled *spooled = g_hash_table_lookup(lookout->spooled, trace);
	if (spooled_path)
		*spooled_path = spooled ? spooled->path : NULL;
	return spooled ? spooled->feed : NULL;
}

static bool gives_trace(const TwFormat *format, TwSource *source, const TwOpenOptions *options)
{
	g_autoptr(GPtrArray) sources = g_ptr_array_new();
	g_autoptr(GPtrArray) traces = g_ptr_array_new_with_free_func((GDestroyNotify)tw_trace_free);
	g_autoptr(GPtrArray) notices = tw_notice_array_new();
	TwOpened opened = { .traces = traces, .notices = notices };
	g_ptr_array_add(sources, source);
	format->open(sources, options, &opened);
	g_clear_error(&opened.first_error);
	return traces->len > 0;
}

static bool is_worth_trying(const TwLookout *lookout, const TwSource *source)
{
	TwVigil *unread = g_hash_table_lookup(lookout->unread, source->path);
	return unread ? tw_vigil_sees_change(unread) : !g_hash_table_contains(lookout->found, source->path);
}

static bool finds_other_traces(TwLookout *lookout)
{
	g_autoptr(GPtrArray) notices = tw_notice_array_new();
	g_autoptr(TwDiscovery) discovery = tw_discovery_new(lookout->options, lookout->forced, notices, NULL);
	search_paths(lookout, discovery, TW_INPUT_FOR_CHANGE, NULL);
	guint count = 0;
	for (const TwFormat *const *format = tw_all_formats; *format; format++) {
		const GPtrArray *sources = tw_discovery_sources(discovery, *format);
		for (guint i = 0; i < sources->len; i++) {
			if (!((const TwSource *)sources->pdata[i])->is_growing)
				continue;
			count++;
			if (!is_worth_trying(lookout, sources->pdata[i]))
				continue;
			watch_source(lookout, *format, sources->pdata[i]);
			if (gives_trace(*format, sources->pdata[i], tw_discovery_options(discovery, *format)))
				return true;
		}
	}
	return count != g_hash_table_size(lookout->found) || tw_discovery_refusals(discovery) > lookout->refusals;
}

static gboolean has_changed(G_GNUC_UNUSED gpointer path, gpointer vigil, G_GNUC_UNUSED gpointer data)
{
	return tw_vigil_sees_change(vigil);
}

bool tw_lookout_sees_change(TwLookout *lookout)
{
	if (lookout->has_seen_change || lookout->options->is_final)
		return lookout->has_seen_change;
	TwInputNews news = TW_INPUT_SILENT;
	for (size_t i = 0; lookout->paths[i]; i++) {
		const TwInputNews own = tw_input_ask(&lookout->inputs[i]);
		news = MAX(news, own);
	}
	const int64_t start = g_get_monotonic_time();
	const bool is_due = start >= lookout->next_look;
	if (news == TW_INPUT_SILENT && !is_due)
		return false;
	const bool is_touched = news == TW_INPUT_ENDED ||
	                        (news == TW_INPUT_WROTE && tw_vigil_sees_change(lookout->spools)) ||
	                        (is_due && tw_vigil_sees_change(lookout->own_files)) ||
	                        g_hash_table_find(lookout->unread, has_changed, NULL);
	lookout->has_seen_change = news == TW_INPUT_ENDED_IN_DOUBT || (is_touched && finds_other_traces(lookout));
	const int64_t end = g_get_monotonic_time();
	if (is_due)
		lookout->next_look = end + CLAMP((end - start) * REST_FACTOR, SHORTEST_REST_US, LONGEST_REST_US);
	return lookout->has_seen_change;
}

bool tw_lookout_is_deserted(const TwLookout *lookout)
{
	for (size_t i = 0; lookout->paths[i]; i++)
		if (!tw_input_is_gone(&lookout->inputs[i]))
			return false;
	return true;
}
