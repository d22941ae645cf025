/* Adding and removing traces: the new set is opened beside the old, and the user's place is carried over. */
#include "ui/internal.h"

#include <string.h>

#include "formats/nearby.h"
#include "provider/provider.h"
#include "trace/format.h"
#include "traceset/stamp.h"
#include "traceset/traceset.h"
#include "tracewalk/member.h"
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

Sources sources_new(const char *const *paths, const char *const *left_out)
{
	return (Sources){ new_strings(paths), new_strings(left_out) };
}

void sources_clear(Sources *sources)
{
	g_clear_pointer(&sources->paths, g_ptr_array_unref);
	g_clear_pointer(&sources->left_out, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sources, sources_clear)

static Sources copy_sources(const Browser *browser)
{
	return sources_new(as_strings(browser->sources.paths), as_strings(browser->sources.left_out));
}

static bool is_within(const char *path, const char *folder)
{
	g_autofree char *inner = g_canonicalize_filename(path, NULL);
	g_autofree char *outer = g_canonicalize_filename(folder, NULL);
	return tw_path_is_within(inner, outer);
}

/* With the flags, symbols and providers that the first was given. */
static TwWorkspace *open_like(const Browser *browser, const Sources *sources, GError **error)
{
	const TwTraceset *old = browser_traceset(browser);
	TwOpenOptions options = browser->options.opening ? *browser->options.opening : (TwOpenOptions){ 0 };
	options.progress = NULL;
	options.left_out = (GStrv)sources->left_out->pdata;
	g_autoptr(TwWorkspace) workspace = tw_workspace_open(as_strings(sources->paths), &options, NULL,
	                                                     tw_workspace_zone(browser->workspace), error);
	for (const char *const *path = tw_symbols_files(old); workspace && *path; path++) {
		if (!tw_symbols_add_file(tw_workspace_traceset(workspace), *path, error))
			return NULL;
	}
	for (const char *const *path = tw_providers_added(old); workspace && *path; path++) {
		if (!tw_workspace_add_provider(workspace, *path, error))
			return NULL;
	}
	return g_steal_pointer(&workspace);
}

/* The same trace in another traceset, or NULL. `trace` may be NULL. */
static const TwTrace *counterpart(const TwTraceset *traceset, const TwTrace *trace)
{
	for (size_t i = 0; trace && i < tw_traceset_trace_count(traceset); i++) {
		if (strcmp(tw_trace_path(tw_traceset_trace(traceset, i)), tw_trace_path(trace)) == 0)
			return tw_traceset_trace(traceset, i);
	}
	return NULL;
}

/* So that :offset for a traceset still replaces what it was given, and a trace added to it follows. */
static void carry_traceset_offsets(const TwTraceset *old, TwWorkspace *workspace)
{
	const TwTraceset *traceset = tw_workspace_traceset(workspace);
	const TwMember *root = tw_traceset_root(traceset);
	for (size_t i = 0; i < tw_member_child_count(root); i++) {
		const TwMember *inner = tw_member_child(root, i);
		for (size_t j = 0; j < tw_member_child_count(inner); j++) {
			const TwTrace *before = counterpart(old, tw_member_trace(tw_member_child(inner, j)));
			const TwDuration offset =
				before ? tw_member_offset(tw_member_parent(tw_traceset_member(old, before))) : 0;
			g_autofree char *name = traces_name_traceset(inner);
			if (before && offset != tw_member_offset(inner))
				tw_workspace_set_offset(workspace, name, offset, NULL);
		}
	}
}

/* A trace that was not open has what was last saved for it. */
static bool carry_alignments(const TwTraceset *old, TwWorkspace *workspace, GError **error)
{
	const TwTraceset *traceset = tw_workspace_traceset(workspace);
	tw_position_free(tw_workspace_restore(workspace));
	carry_traceset_offsets(old, workspace);
	g_autofree TwAlignment *alignments = tw_traceset_list_alignments(traceset);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *before = counterpart(old, tw_traceset_trace(traceset, i));
		if (before)
			alignments[i] = tw_traceset_alignment(old, before);
	}
	return tw_workspace_align(workspace, alignments, error);
}

static void carry_visits(GArray *visits, const TwTraceset *traceset)
{
	for (guint i = visits->len; i-- > 0;) {
		Visit *visit = &g_array_index(visits, Visit, i);
		const TwTrace *trace = counterpart(traceset, visit->trace);
		if (!trace || trace->streams->len == 0) {
			g_array_remove_index(visits, i);
			continue;
		}
		visit->place.stream += tw_trace_stream(trace, 0)->index - tw_trace_stream(visit->trace, 0)->index;
		visit->trace = trace;
	}
}

/* The views come back as they were arranged. */
static void restart_panes(Browser *browser, const Panes *before, const ViewType *const shown[SLOT_COUNT])
{
	panes_start(browser);
	for (Slot slot = SLOT_STRIP; slot < SLOT_COUNT; slot++)
		browser->panes.shown[slot] = shown[slot] ? panes_find(&browser->panes, shown[slot]) : NULL;
	browser->panes.request = before->request;
	browser->panes.previous_focus = before->previous_focus;
}

/* Takes over `workspace`. Every view is made anew, so the caller's own is gone afterwards. */
static void change_over(Browser *browser, TwWorkspace *workspace)
{
	const TwTraceset *traceset = tw_workspace_traceset(workspace);
	const Panes panes = browser->panes;
	const ViewType *shown[SLOT_COUNT] = { NULL };
	for (Slot slot = SLOT_STRIP; slot < SLOT_COUNT; slot++)
		shown[slot] = panes.shown[slot] ? panes.shown[slot]->type : NULL;
	const TwEvent *listed = browser->navigation.unreached ? NULL : browser_event(browser);
	TwPosition *position = resume_take_position(browser);
	/* Under a filter, a new trace could have a match between the cursor and the current row. */
	if (listed)
		tw_position_set_event(position, listed);
	position->event_trace = counterpart(traceset, position->event_trace);
	carry_visits(browser->navigation.back, traceset);
	carry_visits(browser->navigation.forward, traceset);
	Navigation former = browser->navigation;
	for (size_t i = 0; i < G_N_ELEMENTS(former.selection_traces); i++)
		former.selection_traces[i] = counterpart(traceset, former.selection_traces[i]);
	browser->moment.trace = counterpart(traceset, browser->moment.trace);

	panes_clear(&browser->panes);
	browser_release(browser);
	narrowing_free(browser->narrowing);
	roll_clear(&browser->roll);
	tw_cursor_free(browser->navigation.cursor);
	tw_workspace_replace(browser->workspace, workspace);

	browser->roll = roll_of(traceset);
	browser->narrowing = narrowing_new();
	browser->measured_types = 0;
	browser->widest_type_name = 0;
	navigation_rewind(browser);
	restart_panes(browser, &panes, shown);
	narrowing_restore(browser, position);
	resume_position(browser, position, NULL, NULL);
	navigation_keep_selection_ends(&browser->navigation, &former);
	/* To the user, nothing was closed, so nothing was restored. */
	messages_keep_warnings(&browser->messages);
}

static bool adopt(Browser *browser, TwWorkspace *workspace, Sources *sources, GError **error)
{
	if (!carry_alignments(browser_traceset(browser), workspace, error)) {
		tw_workspace_free(workspace);
		return false;
	}
	/* The set that is left keeps its position, for when it is next opened. */
	browser_save_position(browser, NULL);
	change_over(browser, workspace);
	sources_clear(&browser->sources);
	browser->sources = *sources;
	*sources = (Sources){ 0 };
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
		if (!counterpart(old, tw_traceset_trace(traceset, i)))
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
	if (!adopt(browser, g_steal_pointer(&workspace), &sources, error))
		return false;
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
	if (!workspace || !adopt(browser, workspace, &sources, error))
		return false;
	browser_say(browser, MESSAGE_INFO, "Removed %s; no file or bookmark is deleted", what);
	return true;
}
