/* Keymaps and themes are stacks of files: what a file `extends`, then the shipped file, then the user's. */
#pragma once

#include "base/yaml.h"

typedef struct {
	const char *what;        /* "keymap". */
	const char *folder;      /* "keymaps". */
	const char *base;        /* What a file that is not shipped extends, unless it says otherwise. */
	const char *const *keys; /* All that a file may have at its top. */
} LayerKind;

/* The roots (TwYaml *) that make up `name`, which may be a path. Each overrides those before it. */
GPtrArray *layers_load(const LayerKind *kind, const char *name, GError **error);
/* Moves `cause` into `error`, at the line of `node`. Returns false. */
bool layers_fail_at(const TwYaml *node, GError *cause, GError **error);
