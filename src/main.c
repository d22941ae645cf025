/* Joins the command line, the browser and its views. */
#include "cli/cli.h"
#include "ui/run.h"
#include "ui/settings.h"
#include "views/views.h"

static bool check_settings(const char *keymap, const char *theme, GError **error)
{
	g_autoptr(Settings) settings =
		settings_load(&(BrowserOptions){ .views = all_views, .keymap = keymap, .theme = theme }, error);
	return settings != NULL;
}

static bool browse(TwWorkspace *workspace, const BrowseRequest *request, GError **error)
{
	const BrowserOptions options = {
		.views = all_views,
		.paths = request->paths,
		.opening = request->opening,
		.no_logs = request->no_logs,
		.filter = request->filter,
		.go_to = request->go_to,
		.keymap = request->keymap,
		.theme = request->theme,
		.recording = request->recording,
		.clock_warnings = request->clock_warnings,
	};
	return browser_run(workspace, &options, error);
}

int main(int argc, char **argv)
{
	static const BrowserEntry browser = { check_settings, browse };
	return cli_run((const char *const *)argv + (argc > 0), &browser);
}
