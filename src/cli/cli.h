/* The way into the command line. */
#pragma once

#include "control/recording.h"
#include "workspace/workspace.h"

/* What the command line asks of the browser. Each is as typed, or NULL. */
typedef struct {
	const char *const *paths;
	const TwOpenOptions *opening;
	const char *go_to;
	const char *keymap;
	const char *theme;
	const char *filter;
	const char *const *clock_warnings; /* From --sync, ending with NULL. */
	TwRecording *recording;            /* What is being browsed as it is made. */
	bool no_logs;
} BrowseRequest;

/* The browser, which the command line knows only through these. */
typedef struct {
	/* Finds any fault in the settings, keymap and theme, without touching the terminal. */
	bool (*check_settings)(const char *keymap, const char *theme, GError **error);
	bool (*browse)(TwWorkspace *workspace, const BrowseRequest *request, GError **error);
} BrowserEntry;

/* Does what `arguments` (without the program's name, and ending in NULL) ask, and returns the exit status. */
int cli_run(const char *const *arguments, const BrowserEntry *browser);
