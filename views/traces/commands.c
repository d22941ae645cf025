/* Commands that change which traces are open, and which are shown. */
#include "views/traces/traces.h"

#include <string.h>

#include "base/folder.h"

static bool run_traces(const Call *call, G_GNUC_UNUSED GError **error)
{
	browser_toggle(call->browser, call->view);
	return true;
}

/* There is no shell to do it. */
static char *expand_home(const char *path)
{
	const bool is_in_home = path[0] == '~' && (path[1] == '/' || !path[1]);
	return is_in_home ? g_strconcat(g_get_home_dir(), path + 1, NULL) : g_strdup(path);
}

static bool run_add(const Call *call, GError **error)
{
	g_autofree char *path = expand_home(call->argument);
	if (browser_add_traces(call->browser, path, error))
		return true;
	browser_blame(call->browser, (TwTextPart){ 0, strlen(call->argument) });
	return false;
}

static void complete_path(const Call *call, GPtrArray *candidates)
{
	const char *slash = strrchr(call->argument, '/');
	const char *start = slash ? slash + 1 : call->argument;
	g_autofree char *typed_folder = g_strndup(call->argument, (size_t)(start - call->argument));
	g_autofree char *folder = expand_home(slash ? typed_folder : ".");
	g_autoptr(GPtrArray) names = tw_folder_list(folder, NULL);
	for (guint i = 0; names && i < names->len; i++) {
		const char *name = names->pdata[i];
		if (!g_str_has_prefix(name, start) || (name[0] == '.' && !*start) || !g_utf8_validate(name, -1, NULL))
			continue;
		g_autofree char *path = g_build_filename(folder, name, NULL);
		g_ptr_array_add(candidates, g_strconcat(typed_folder, name,
		                                        g_file_test(path, G_FILE_TEST_IS_DIR) ? "/" : "", NULL));
	}
}

static bool run_remove(const Call *call, GError **error)
{
	g_autoptr(GPtrArray) traces = browser_pick_traces(call->browser, call->argument, error);
	return traces && browser_remove_traces(call->browser, traces, error);
}

static bool run_hide(const Call *call, GError **error)
{
	g_autoptr(GPtrArray) traces = browser_pick_traces(call->browser, call->argument, error);
	if (!traces)
		return false;
	bool hides = false;
	for (guint i = 0; i < traces->len; i++)
		hides |= !browser_hides_trace(call->browser, traces->pdata[i]);
	for (guint i = 0; i < traces->len; i++)
		browser_hide_trace(call->browser, traces->pdata[i], hides);
	g_autofree char *what = traces_describe(traces);
	if (!call->view->focused)
		browser_say(call->browser, MESSAGE_INFO, "%s %s", hides ? "Hid" : "Showing", what);
	return true;
}

const Command trace_commands[] = {
	{ "traces", NULL, "List the open traces with their clocks, or close that", run_traces, NULL },
	{ "add-trace", "PATH", "Open more traces or a log beside these", run_add, complete_path },
	{ "hide-trace", "[TRACE]", "Take a trace's events and rows out of sight, or bring them back", run_hide,
	  traces_complete },
	{ "remove-trace", "[TRACE]", "Close a trace; its files stay", run_remove, traces_complete },
	{ 0 },
};
