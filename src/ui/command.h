/* Every action is a named command. Its one entry here serves the keymap, the prompt and the help. */
#pragma once

#include "tracewalk/api.h"

typedef struct Browser Browser;
typedef struct View View;

/* One use of a command. */
typedef struct {
	Browser *browser;
	View *view;           /* The view that brought the command; for any other, the one with the focus. */
	const char *argument; /* The rest of the line, trimmed; "" if there is none. */
} Call;

/* A table of commands ends with an entry that has no name. */
typedef struct {
	const char *name;
	/*
	 * NULL if it takes none. "NAME" is required: without it, the prompt opens to ask for it. "[NAME]" is
	 * optional. The prompt completes one called EXPR in the filter language.
	 */
	const char *argument;
	const char *help; /* A short phrase, capitalised, with no full stop. */
	/* The browser shows the error. */
	bool (*run)(const Call *call, GError **error);
	/* Optional. Adds all that the argument could be (char *, owned by the array); the prompt narrows it. */
	void (*complete)(const Call *call, GPtrArray *candidates);
} Command;
