/* Joins the command line, the browser and its views. */
#include "cli/cli.h"
#include "cli/parse.h"
#include "ui/run.h"
#include "views/views.h"

static const char *const *arguments;

static bool browse(TwWorkspace *workspace, const BrowseRequest *request, GError **error)
{
	/* The command lines that the browser shows repeat how the traces were opened. */
	Options typed = { 0 };
	const Subcommand *subcommand = NULL;
	bool is_done = parse_arguments(arguments, false, &subcommand, &typed, error);
	const BrowserOptions options = {
		.views = all_views,
		.paths = (const char *const *)typed.paths,
		.metadata = typed.metadata,
		.filter = request->filter,
		.go_to = request->go_to,
		.keymap = request->keymap,
		.theme = request->theme,
	};
	is_done = is_done && browser_run(workspace, &options, error);
	options_clear(&typed);
	return is_done;
}

int main(int argc, char **argv)
{
	arguments = (const char *const *)argv + (argc > 0);
	return cli_run(arguments, browse);
}
