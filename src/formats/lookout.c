/*
 * Looking has three steps, each dearer and rarer than the last: a vigil sees that something was touched; the
 * paths are searched again; and a source that is new is opened on trial. So a change is reported only when
 * opening again gives something else.
 */
#include "formats/lookout.h"

#include <errno.h>
#include <unistd.h>

#include "base/storage.h"
#include "base/text.h"
#include "ctf/live/relay.h"
#include "formats/feeds.h"
#include "formats/formats.h"
#include "formats/rotation.h"
#include "formats/spool.h"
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
	TwFeed *feed; /* Or NULL. */
	uint64_t version;
	bool has_ended;
	bool is_whole;        /* A pipe that had ended before it was opened. */
	bool has_trace;       /* From its feed. */
	TwRotation *rotation; /* For a file of the user's that is followed; else NULL. */
} Input;

typedef struct {
	TwFeed *feed;
	char *path;
} Spooled;

struct TwLookout {
	GStrv paths;
	TwOpenOptions *options;
	const TwFormat *forced;
	Input *inputs; /* One to a path. */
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
		.inputs = g_new0(Input, g_strv_length((GStrv)paths)),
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

typedef enum {
	FEEDS_SILENT,
	FEEDS_WROTE,
	FEEDS_ENDED,
} FeedNews;

static FeedNews ask_feeds(TwLookout *lookout)
{
	FeedNews news = FEEDS_SILENT;
	for (size_t i = 0; lookout->paths[i]; i++) {
		Input *input = &lookout->inputs[i];
		g_auto(TwFeedReport) report = { 0 };
		if (input->feed)
			input->feed->ops->report(input->feed, &report);
		if (report.has_ended != input->has_ended)
			news = FEEDS_ENDED;
		else if (report.version != input->version && news == FEEDS_SILENT)
			news = FEEDS_WROTE;
		input->version = report.version;
		input->has_ended = report.has_ended;
	}
	return news;
}

typedef enum {
	SEARCH_FIRST,
	SEARCH_AGAIN,
	SEARCH_FOR_CHANGE,
} Search;

static bool search_path(TwLookout *lookout, size_t index, TwDiscovery *discovery, Search search,
                        GError **error)
{
	const char *given = lookout->paths[index];
	const TwFeed *feed = lookout->inputs[index].feed;
	const bool is_alone = !lookout->paths[1];
	if (!feed && !lookout->options->follows)
		return search == SEARCH_FOR_CHANGE || tw_discovery_add(discovery, given, is_alone, error);
	const bool is_relay = ctf_is_relay_url(given);
	g_autofree char *name = is_relay ? g_path_get_basename(given) : feed ? tw_pipe_trace_name(given) : NULL;
	const Input *input = &lookout->inputs[index];
	const TwLivePath path = {
		.path = feed ? feed->path : given,
		.name = name,
		.vigil = feed ? lookout->spools : lookout->own_files,
		.is_alone = is_alone,
		.is_growing = !lookout->options->is_final && !input->is_whole,
		.is_complete = lookout->options->is_final || input->has_ended,
		.is_fed = is_relay,
		.is_known = feed || search != SEARCH_FIRST,
		.skips_archives = search == SEARCH_FOR_CHANGE,
	};
	/* A file may have been written and rotated since it was last seen empty. */
	g_autoptr(TwRotation) fresh =
		input->rotation && search == SEARCH_FOR_CHANGE ? tw_rotation_new(given, input->rotation) : NULL;
	const TwRotation *rotation = fresh ? fresh : input->rotation;
	for (size_t i = 0; rotation && tw_rotation_former(rotation, i); i++) {
		TwLivePath rotated = path;
		rotated.path = tw_rotation_former(rotation, i);
		tw_discovery_add_live(discovery, &rotated, NULL);
	}
	return tw_discovery_add_live(discovery, &path, error);
}

static bool search_paths(TwLookout *lookout, TwDiscovery *discovery, Search search, GError **error)
{
	tw_vigil_free(lookout->own_files);
	tw_vigil_free(lookout->spools);
	lookout->own_files = tw_vigil_new();
	lookout->spools = tw_vigil_new();
	for (size_t i = 0; lookout->paths[i]; i++)
		if (!search_path(lookout, i, discovery, search, error))
			return false;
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

static const TwRotation *rotation_of(const TwLookout *lookout, const char *path)
{
	for (size_t i = 0; lookout && lookout->paths[i]; i++)
		if (g_str_equal(lookout->paths[i], path))
			return lookout->inputs[i].rotation;
	return NULL;
}

static void settle_inputs(TwLookout *lookout, const TwLookout *earlier)
{
	ask_feeds(lookout);
	for (size_t i = 0; lookout->paths[i]; i++) {
		const char *path = lookout->paths[i];
		Input *input = &lookout->inputs[i];
		input->is_whole = input->has_ended && !ctf_is_relay_url(path);
		const TwRotation *rotation = rotation_of(earlier, path);
		if (!input->feed && lookout->options->follows &&
		    (rotation || g_file_test(path, G_FILE_TEST_IS_REGULAR)))
			input->rotation = tw_rotation_new(path, rotation);
	}
}

/* Rotation takes several steps, and the first of them is often why the inputs are being opened. */
static bool was_rotated_meanwhile(const TwLookout *lookout, const TwLookout *earlier)
{
	for (size_t i = 0; lookout->paths[i]; i++) {
		const TwRotation *before = rotation_of(earlier, lookout->paths[i]);
		const TwRotation *used = lookout->inputs[i].rotation;
		g_autoptr(TwRotation) now = before && used ? tw_rotation_new(lookout->paths[i], before) : NULL;
		if (now && !tw_rotation_equal(used, now))
			return true;
	}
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
	settle_inputs(lookout, earlier);
	g_autoptr(TwDiscovery) discovery = tw_discovery_new(options, lookout->forced, opened->notices, archives);
	if (!search_paths(lookout, discovery, earlier ? SEARCH_AGAIN : SEARCH_FIRST, error))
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
	search_paths(lookout, discovery, SEARCH_FOR_CHANGE, NULL);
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

/* What was too little to tell while more might come is now a trace, or a fault to be told of. */
static bool has_ended_without_trace(const TwLookout *lookout)
{
	for (size_t i = 0; lookout->paths[i]; i++) {
		const Input *input = &lookout->inputs[i];
		if (input->has_ended && !input->is_whole && !input->has_trace && !ctf_is_relay_url(lookout->paths[i]))
			return true;
	}
	return false;
}

bool tw_lookout_sees_change(TwLookout *lookout)
{
	if (lookout->has_seen_change || lookout->options->is_final)
		return lookout->has_seen_change;
	const FeedNews news = ask_feeds(lookout);
	const int64_t start = g_get_monotonic_time();
	const bool is_due = start >= lookout->next_look;
	if (news == FEEDS_SILENT && !is_due)
		return false;
	const bool is_touched = news == FEEDS_ENDED ||
	                        (news == FEEDS_WROTE && tw_vigil_sees_change(lookout->spools)) ||
	                        (is_due && tw_vigil_sees_change(lookout->own_files)) ||
	                        g_hash_table_find(lookout->unread, has_changed, NULL);
	lookout->has_seen_change =
		has_ended_without_trace(lookout) || (is_touched && finds_other_traces(lookout));
	const int64_t end = g_get_monotonic_time();
	if (is_due)
		lookout->next_look = end + CLAMP((end - start) * REST_FACTOR, SHORTEST_REST_US, LONGEST_REST_US);
	return lookout->has_seen_change;
}

bool tw_lookout_is_deserted(const TwLookout *lookout)
{
	for (size_t i = 0; lookout->paths[i]; i++)
		if (lookout->inputs[i].feed || g_file_test(lookout->paths[i], G_FILE_TEST_EXISTS))
			return false;
	/* A log that was rotated is about to be made anew. */
	for (size_t i = 0; lookout->paths[i]; i++) {
		const TwRotation *known = lookout->inputs[i].rotation;
		g_autoptr(TwRotation) now = known ? tw_rotation_new(lookout->paths[i], known) : NULL;
		if (now && tw_rotation_former(now, 0))
			return false;
	}
	return true;
}
