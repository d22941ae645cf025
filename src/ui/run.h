/* The way into the browser. */
#pragma once

#include "ui/browser.h"

typedef struct {
	const ViewType *const *views;      /* Ends with NULL. */
	const char *const *paths;          /* As the workspace was opened, ending with NULL. */
	const TwOpenOptions *opening;      /* Likewise, or NULL. */
	const char *filter;                /* --filter, or NULL. It wins over the last filter and hidden types. */
	const char *go_to;                 /* --goto as typed, or NULL. It wins over the last position. */
	const char *keymap;                /* A name or a path; NULL for what the settings say. */
	const char *theme;                 /* Likewise. */
	const char *const *clock_warnings; /* What --sync could not do, ending with NULL; or NULL. */
	TwRecording *recording;            /* What `record` is making meanwhile, or NULL. */
	bool no_logs; /* --no-logs. Without it, `paths` ends with the logs that were found nearby. */
} BrowserOptions;

/*
 * Runs the browser on the terminal until the user quits. It restores the last position and offsets, and
 * starts the workspace's background work. Bad settings, a bad --goto or --filter (TW_ERROR_USAGE) or an
 * unusable terminal fail before anything is drawn. The caller has called setlocale().
 */
bool browser_run(TwWorkspace *workspace, const BrowserOptions *options, GError **error);
