/* Adding and removing traces: the new set is opened beside the old, and the user's place is carried over. */
#include "ui/internal.h"

#include <string.h>

#include "formats/nearby.h"
#include "trace/format.h"
#include "traceset/stamp.h"
#include "traceset/successor.h"
#include "traceset/traceset.h"
#include "ui/fail.h"

static GPtrArray *new_strings(const char *const *strings)
{
	GPtrArray *array = g_ptr_array_new_null_terminated(1, g_free, TRUE);
	for (; strings && *strings; strings++)
		g_ptr_array_add(array, g_strdup(*strings));
	return array;
}

static const char *const *as_strings(const GPtrArray *array)
{
	return (const char *const *)array->pdata;
}

Sources sources_new(const char *const *paths, const char *const *left_out, bool follows)
{
	return (Sources){ new_strings(paths), new_strings(left_out), follows };
}

void sources_clear(Sources *sources)
{
	g_clear_pointer(&sources->paths, g_ptr_array_unref);
	g_clear_pointer(&sources->left_out, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sources, sources_clear)

static Sources copy_sources(const Browser *browser)
{
	return sources_new(as_strings(browser->sources.paths), as_strings(browser->sources.left_out),
	                   browser->sources.follows);
}

static bool is_within(const char *path, const char *folder)
{
	g_autofree char *inner = g_canonicalize_filename(path, NULL);
	g_autofree char *outer = g_canonicalize_filename(folder, NULL);
	return tw_path_is_within(inner, outer);
}

/* With the flags, symbols, providers and alignments of what is open. */
static TwWorkspace *open_like(const Browser *browser, const Sources *sources, GError **error)
{
	TwOpenOptions options = browser->options.opening ? *browser->options.opening : (TwOpenOptions){ 0 };
	options.progress = NULL;
	options.left_out = (GStrv)sources->left_out->pdata;
	options.follows = sources->follows;
	return tw_workspace_open_like(browser->workspace, as_strings(sources->paths), &options, error);
}

/* Takes over `workspace`, and what `sources` holds. */
static void adopt(Browser *browser, TwWorkspace *workspace, Sources *sources)
{
	const bool was_live = browser_is_live(browser);
	/* The set that is left keeps its position, for when it is next opened. */
	browser_save_position(browser, NULL);
	const bool was_held = browser->live.hold != NULL;
	g_clear_pointer(&browser->live.hold, tw_hold_free);
	change_over(browser, workspace);
	sources_clear(&browser->sources);
	browser->sources = *sources;
	*sources = (Sources){ 0 };
	if (was_held && browser_is_live(browser))
		live_hold(browser, NULL);
	if (!was_live && browser_is_live(browser))
		live_follow(browser);
}

bool reopen_followed(Browser *browser, GError **error)
{
	g_auto(Sources) sources = copy_sources(browser);
	for (guint i = 0; i < sources.paths->len; i++) {
		if (strcmp(sources.paths->pdata[i], "-") == 0)
			return fail(error, "standard input cannot be read again; start with --follow");
	}
	sources.follows = true;
	g_autoptr(TwWorkspace) workspace = open_like(browser, &sources, error);
	if (!workspace)
		return false;
	if (!tw_traceset_is_live(tw_workspace_traceset(workspace)))
		return fail(error, "nothing that is open can grow");
	adopt(browser, g_steal_pointer(&workspace), &sources);
	return true;
}

static bool add_relay(Browser *browser, const char *url, GError **error)
{
	g_auto(Sources) sources = copy_sources(browser);
	if (!g_strv_contains(as_strings(sources.paths), url))
		g_ptr_array_add(sources.paths, g_strdup(url));
	else if (browser_is_live(browser))
		return fail(error, "%s is open already", url);
	TwWorkspace *workspace = open_like(browser, &sources, error);
	if (!workspace)
		return false;
	adopt(browser, workspace, &sources);
	browser_say(browser, MESSAGE_INFO, "Reading from %s", url);
	return true;
}

/* Reading a pipe could wait for ever, and standard input is by now the keyboard. */
static bool check_addable(const char *path, GError **error)
{
	const bool is_plain = g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
	if (strcmp(path, "-") == 0 || (!is_plain && g_file_test(path, G_FILE_TEST_EXISTS)))
		return fail(error, "%s is no file or folder; a pipe can be named only on the command line", path);
	return true;
}

static GPtrArray *list_new_traces(const TwTraceset *old, const TwTraceset *traceset)
{
	GPtrArray *traces = g_ptr_array_new();
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		if (!tw_traceset_counterpart(old, tw_traceset_trace(traceset, i)))
			g_ptr_array_add(traces, (gpointer)tw_traceset_trace(traceset, i));
	}
	return traces;
}

/* What was noticed in opening `traceset` and not in opening `old`. */
static GPtrArray *list_new_notices(const TwTraceset *old, const TwTraceset *traceset)
{
	g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
	for (size_t i = 0; i < tw_traceset_notice_count(old); i++)
		g_hash_table_add(known, tw_notice_describe(tw_traceset_notice(old, i)));
	for (size_t i = 0; i < tw_traceset_notice_count(traceset); i++) {
		g_autofree char *text = tw_notice_describe(tw_traceset_notice(traceset, i));
		if (!g_hash_table_contains(known, text))
			g_ptr_array_add(texts, g_steal_pointer(&text));
	}
	return texts;
}

/* The command line would have opened those that overlap, so their absence would pass for silence. */
static void tell_of_nearby_logs(Browser *browser, const char *path)
{
	const TwOpenOptions none = { 0 };
	const char *const paths[] = { path, NULL };
	const TwTraceset *traceset = browser_traceset(browser);
	g_auto(GStrv) logs =
		browser->options.no_logs
			? NULL
			: tw_find_nearby_logs(paths, browser->options.opening ? browser->options.opening : &none);
	for (GStrv log = logs; log && *log; log++) {
		bool is_open = false;
		for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++)
			is_open |= is_within(tw_trace_path(tw_traceset_trace(traceset, i)), *log);
		if (!is_open) {
			browser_say(browser, MESSAGE_INFO, "A log lies there too; :add-trace %s opens it", *log);
			return;
		}
	}
}

bool browser_add_traces(Browser *browser, const char *path, GError **error)
{
	if (g_str_has_prefix(path, "net://"))
		return add_relay(browser, path, error);
	g_auto(Sources) sources = copy_sources(browser);
	for (guint i = sources.left_out->len; i-- > 0;) {
		if (is_within(sources.left_out->pdata[i], path) || is_within(path, sources.left_out->pdata[i]))
			g_ptr_array_remove_index(sources.left_out, i);
	}
	g_ptr_array_add(sources.paths, g_strdup(path));
	g_autoptr(TwWorkspace) workspace =
		check_addable(path, error) ? open_like(browser, &sources, error) : NULL;
	if (!workspace)
		return false;
	g_autoptr(GPtrArray) added = list_new_traces(browser_traceset(browser), tw_workspace_traceset(workspace));
	const size_t count = added->len;
	g_autoptr(GPtrArray) notices =
		list_new_notices(browser_traceset(browser), tw_workspace_traceset(workspace));
	if (count == 0 && notices->len > 0)
		return fail(error, "could not read %s", (const char *)notices->pdata[0]);
	if (count == 0)
		return fail(error, "%s is open already", path);
	adopt(browser, g_steal_pointer(&workspace), &sources);
	browser_say(browser, MESSAGE_INFO, "Added %zu trace%s from %s", count, count == 1 ? "" : "s", path);
	for (guint i = 0; i < notices->len; i++)
		browser_say(browser, MESSAGE_WARNING, "%s", (const char *)notices->pdata[i]);
	for (guint i = added->len; i-- > 0;) {
		const TwAlignment alignment = tw_traceset_alignment(browser_traceset(browser), added->pdata[i]);
		if (alignment.offset == 0 && alignment.drift == 0)
			g_ptr_array_remove_index(added, i);
	}
	resume_tell_of_restored(browser, added);
	tell_of_nearby_logs(browser, path);
	clocks_report_doubts(browser, false);
	return true;
}

/* Whether `path` leads to traces, and all of them are among `traces`. */
static bool holds_only(const TwTraceset *traceset, const char *path, GPtrArray *traces)
{
	bool holds_any = false;
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		if (!is_within(tw_trace_path(trace), path) && !is_within(path, tw_trace_path(trace)))
			continue;
		if (!g_ptr_array_find(traces, trace, NULL))
			return false;
		holds_any = true;
	}
	return holds_any;
}

static bool is_reached(const char *trace_path, const GPtrArray *paths)
{
	for (guint i = 0; i < paths->len; i++) {
		if (is_within(trace_path, paths->pdata[i]) || is_within(paths->pdata[i], trace_path))
			return true;
	}
	return false;
}

bool browser_remove_traces(Browser *browser, GPtrArray *traces, GError **error)
{
	const TwTraceset *traceset = browser_traceset(browser);
	if (traces->len == tw_traceset_trace_count(traceset))
		return fail(error, "that would leave nothing open; add another trace first");
	g_auto(Sources) sources = copy_sources(browser);
	for (guint i = sources.paths->len; i-- > 0;) {
		if (holds_only(traceset, sources.paths->pdata[i], traces))
			g_ptr_array_remove_index(sources.paths, i);
	}
	for (guint i = 0; i < traces->len; i++)
		g_ptr_array_add(sources.left_out, g_strdup(tw_trace_path(traces->pdata[i])));
	for (guint i = sources.left_out->len; i-- > 0;) {
		if (!is_reached(sources.left_out->pdata[i], sources.paths))
			g_ptr_array_remove_index(sources.left_out, i);
	}
	g_autofree char *what = traces_describe(traces);
	TwWorkspace *workspace = open_like(browser, &sources, error);
	if (!workspace)
		return false;
	adopt(browser, workspace, &sources);
	browser_say(browser, MESSAGE_INFO, "Removed %s; no file or bookmark is deleted", what);
	return true;
}
