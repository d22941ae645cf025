/*
 * Saving and restoring the last position. Each set of traces has a file, whose times are on the clock of one
 * of them, so that they hold under other alignments.
 */
#include "workspace/position.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/paths.h"
#include "base/status.h"
#include "base/storage.h"
#include "base/yaml.h"
#include "base/yaml_writer.h"
#include "traceset/anchor.h"
#include "workspace/alignment_yaml.h"
#include "workspace/identity.h"

enum {
	VERSION = 2
};

/* The trace on whose clock a file's times are. */
typedef struct {
	const TwTraceset *traceset;
	const TwTrace *trace;
} Clock;

TwPosition *tw_position_new(void)
{
	TwPosition *position = g_new0(TwPosition, 1);
	position->settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	return position;
}

void tw_position_free(TwPosition *position)
{
	if (!position)
		return;
	g_hash_table_unref(position->settings);
	g_free(position->event_stream);
	g_free(position);
}

static void set_anchor(TwPosition *position, const TwTrace *trace, TwAnchor anchor)
{
	g_free(position->event_stream);
	position->event_trace = trace;
	position->event_stream = g_strdup(anchor.stream);
	position->event_time = anchor.time;
	position->event_rank = anchor.rank;
}

void tw_position_set_event(TwPosition *position, const TwEvent *event)
{
	set_anchor(position, tw_event_trace(event), tw_event_anchor(event));
}

bool tw_position_find_event(const TwPosition *position, const TwTraceset *traceset, TwPlace *place)
{
	const TwAnchor anchor = { position->event_stream, position->event_time, position->event_rank };
	return position->event_trace && tw_anchor_find(traceset, position->event_trace, anchor, place);
}

const char *tw_position_setting(const TwPosition *position, const char *name)
{
	return g_hash_table_lookup(position->settings, name);
}

void tw_position_set_setting(TwPosition *position, const char *name, const char *value)
{
	if (value)
		g_hash_table_insert(position->settings, g_strdup(name), g_strdup(value));
	else
		g_hash_table_remove(position->settings, name);
}

static int compare_strings(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* "IDENTITY.HASH": one trace, by which the file is found after the traces have grown, and a hash of them all.
 */
static char *file_name(const TwTraceset *traceset)
{
	const size_t count = tw_traceset_trace_count(traceset);
	g_auto(GStrv) identities = g_new0(char *, count + 1);
	for (size_t i = 0; i < count; i++)
		identities[i] = tw_trace_identity(tw_traceset_trace(traceset, i));
	qsort(identities, count, sizeof *identities, compare_strings);
	g_autofree char *all = g_strjoinv("/", identities);
	g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
	return g_strdup_printf("%s.%.16s", identities[0], hash);
}

static void write_traces(TwYamlWriter *writer, Clock clock)
{
	tw_yaml_begin_list(writer, "traces");
	for (size_t i = 0; i < tw_traceset_trace_count(clock.traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(clock.traceset, i);
		g_autofree char *identity = tw_trace_identity(trace);
		tw_yaml_begin_map(writer, NULL);
		tw_yaml_write_string(writer, "identity", identity);
		tw_alignment_write(writer, clock.traceset, trace);
		if (trace == clock.trace)
			tw_yaml_write_bool(writer, "clock", true);
		tw_yaml_end_map(writer);
	}
	tw_yaml_end_list(writer);
}

static void write_time(TwYamlWriter *writer, const char *key, TwTime time, Clock clock)
{
	tw_yaml_write_integer(writer, key, tw_traceset_to_trace_time(clock.traceset, clock.trace, time));
}

static void write_range(TwYamlWriter *writer, const char *key, TwRange range, Clock clock)
{
	tw_yaml_begin_map(writer, key);
	write_time(writer, "begin_ns", range.begin, clock);
	write_time(writer, "end_ns", range.end, clock);
	tw_yaml_end_map(writer);
}

static char *encode(const TwPosition *position, const TwTraceset *traceset)
{
	const Clock clock = { traceset,
		                  position->event_trace ? position->event_trace : tw_traceset_trace(traceset, 0) };
	TwYamlWriter *writer = tw_yaml_writer_new(VERSION);
	write_traces(writer, clock);
	if (position->has_cursor)
		write_time(writer, "cursor_ns", position->cursor, clock);
	if (position->event_trace) {
		tw_yaml_begin_map(writer, "event");
		tw_yaml_write_string(writer, "stream", position->event_stream);
		tw_yaml_write_integer(writer, "time_ns", position->event_time);
		tw_yaml_write_integer(writer, "rank", (int64_t)position->event_rank);
		tw_yaml_end_map(writer);
	}
	if (position->has_window)
		write_range(writer, "window", position->window, clock);
	if (position->has_selection)
		write_range(writer, "selection", position->selection, clock);

	tw_yaml_begin_map(writer, "settings");
	g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(position->settings, NULL);
	for (const char **name = names; *name; name++)
		tw_yaml_write_string(writer, *name, tw_position_setting(position, *name));
	tw_yaml_end_map(writer);
	return tw_yaml_writer_finish(writer);
}

bool tw_position_save(const TwPosition *position, const TwTraceset *traceset, GError **error)
{
	if (tw_traceset_trace_count(traceset) == 0)
		return true;
	g_autofree char *folder = tw_user_path(TW_HOME_STATE, "positions");
	g_autofree char *name = file_name(traceset);
	g_autofree char *path = g_strconcat(folder, "/", name, ".yaml", NULL);
	g_autofree char *text = encode(position, traceset);
	g_autoptr(TwLock) lock = tw_lock_folder(folder, error);
	return lock && tw_yaml_check_replaceable(path, VERSION, error) && tw_storage_replace(path, text, error);
}

typedef enum {
	FILE_OF_ALL,
	FILE_ALIGNING_SOME,
} FileKind;

static bool is_of_kind(const TwYaml *entries, const TwTraceset *traceset, FileKind kind)
{
	if (kind == FILE_OF_ALL)
		return tw_yaml_count(entries) == tw_traceset_trace_count(traceset);
	for (size_t i = 0; i < tw_yaml_count(entries); i++)
		if (tw_yaml_find(tw_yaml_child(entries, i), "aligned_by"))
			return true;
	return false;
}

/* The open trace for each entry of the file, or NULL unless each has one and the file is of that kind. */
static GPtrArray *match_traces(const TwYaml *root, const TwTraceset *traceset, FileKind kind)
{
	const TwYaml *entries = tw_yaml_find(root, "traces");
	if (!tw_yaml_expect_version(root, VERSION, NULL) || !entries || !is_of_kind(entries, traceset, kind))
		return NULL;
	g_autoptr(GPtrArray) traces = g_ptr_array_new();
	for (size_t i = 0; i < tw_yaml_count(entries); i++) {
		const char *identity = NULL;
		tw_yaml_read_string(tw_yaml_find(tw_yaml_child(entries, i), "identity"), &identity, NULL);
		const TwTrace *trace = identity ? tw_identity_find(traceset, identity, traces) : NULL;
		if (!trace)
			return NULL;
		g_ptr_array_add(traces, (gpointer)trace);
	}
	return g_steal_pointer(&traces);
}

/* The latest file of these traces, as they are or as they were before they grew. */
static TwYaml *load_latest(const TwTraceset *traceset, FileKind kind)
{
	g_autofree char *folder = tw_user_path(TW_HOME_STATE, "positions");
	g_auto(GStrv) names = tw_storage_list(folder, ".yaml", NULL);
	TwYaml *latest = NULL;
	TwTime latest_time = TW_TIME_MIN;
	for (char **name = names; name && *name; name++) {
		const char *hash = strrchr(*name, '.');
		g_autofree char *identity = hash ? g_strndup(*name, (size_t)(hash - *name)) : NULL;
		g_autofree char *path = g_strconcat(folder, "/", *name, ".yaml", NULL);
		struct stat status;
		if (!identity || !tw_identity_find(traceset, identity, NULL) || stat(path, &status) != 0)
			continue;
		const TwTime time = tw_status_modified(&status);
		g_autoptr(TwYaml) root = time > latest_time ? tw_yaml_load(path, NULL) : NULL;
		g_autoptr(GPtrArray) traces = root ? match_traces(root, traceset, kind) : NULL;
		if (traces) {
			tw_yaml_free(latest);
			latest = g_steal_pointer(&root);
			latest_time = time;
		}
	}
	return latest;
}

/* False if the map or the number is missing or wrong. */
static bool read_integer(const TwYaml *map, const char *key, int64_t *value)
{
	const TwYaml *node = map ? tw_yaml_find(map, key) : NULL;
	return node && tw_yaml_read_integer(node, value, NULL);
}

static bool read_time(const TwYaml *map, const char *key, TwTime *time, Clock clock)
{
	if (!read_integer(map, key, time))
		return false;
	*time = tw_traceset_from_trace_time(clock.traceset, clock.trace, *time);
	return true;
}

static bool read_range(const TwYaml *map, TwRange *range, Clock clock)
{
	return read_time(map, "begin_ns", &range->begin, clock) && read_time(map, "end_ns", &range->end, clock) &&
	       range->begin <= range->end;
}

static void read_position(TwPosition *position, const TwYaml *root, Clock clock)
{
	position->has_cursor = read_time(root, "cursor_ns", &position->cursor, clock);
	position->has_window = read_range(tw_yaml_find(root, "window"), &position->window, clock);
	position->has_selection = read_range(tw_yaml_find(root, "selection"), &position->selection, clock);

	const TwYaml *event = tw_yaml_find(root, "event");
	TwAnchor anchor = { 0 };
	int64_t rank = 0;
	if (read_integer(event, "time_ns", &anchor.time) && read_integer(event, "rank", &rank))
		tw_yaml_read_string(tw_yaml_find(event, "stream"), &anchor.stream, NULL);
	anchor.rank = (uint64_t)rank;
	if (anchor.stream)
		set_anchor(position, clock.trace, anchor);

	const TwYaml *settings = tw_yaml_find(root, "settings");
	for (size_t i = 0; settings && tw_yaml_kind(settings) == TW_YAML_MAP && i < tw_yaml_count(settings);
	     i++) {
		const TwYaml *setting = tw_yaml_child(settings, i);
		tw_position_set_setting(position, tw_yaml_key(setting), tw_yaml_text(setting));
	}
}

TwPosition *tw_position_restore(TwTraceset *traceset, GPtrArray *given)
{
	TwPosition *position = tw_position_new();
	g_autoptr(TwYaml) root = load_latest(traceset, FILE_OF_ALL);
	const FileKind kind = root ? FILE_OF_ALL : FILE_ALIGNING_SOME;
	if (!root)
		root = load_latest(traceset, kind);
	g_autoptr(GPtrArray) traces = root ? match_traces(root, traceset, kind) : NULL;
	Clock clock = { traceset, NULL };
	if (!traces)
		return position;
	const TwYaml *entries = tw_yaml_find(root, "traces");
	tw_alignments_restore(traceset, entries, traces, given);
	for (size_t i = 0; i < traces->len; i++)
		if (tw_yaml_find(tw_yaml_child(entries, i), "clock"))
			clock.trace = g_ptr_array_index(traces, i);
	if (clock.trace && kind == FILE_OF_ALL)
		read_position(position, root, clock);
	return position;
}
