/* Joins the command line, the browser and its views. */
#include "cli/cli.h"
#include "ui/run.h"
#include "views/views.h"

static bool browse(TwWorkspace *workspace, const BrowseRequest *request, GError **error)
{
	const BrowserOptions options = {
		.views = all_views,
		.paths = request->paths,
		.metadata = request->metadata,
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
	return cli_run((const char *const *)argv + (argc > 0), browse);
}
