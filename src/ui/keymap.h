/* Which keys run which commands, read from keymaps/NAME.yaml. */
#pragma once

#include "ui/catalogue.h"
#include "ui/key.h"

enum {
	LONGEST_CHORD = 3
};

/* Keys pressed one after another. */
typedef struct {
	Key keys[LONGEST_CHORD];
	size_t length;
} Chord;

typedef struct {
	Chord chord;
	const ViewType *view;        /* The pane in which it holds; NULL for all. */
	const CatalogueEntry *entry; /* NULL if the keys do nothing there. */
	char *argument;
} Binding;

typedef struct {
	GPtrArray
		*bindings; /* Of Binding. Those of a later file come first, and otherwise in the file's order. */
} Keymap;

/* `name` may be a path. */
Keymap *keymap_load(const char *name, const Catalogue *catalogue, GError **error);
void keymap_free(Keymap *keymap);

/* A binding that holds in `view` and starts with `chord`, or NULL. It may need more keys. */
const Binding *keymap_find(const Keymap *keymap, const ViewType *view, Chord chord);
/* The first binding that runs the command of that name in `view`, or NULL. */
const Binding *keymap_find_command(const Keymap *keymap, const ViewType *view, const char *command);

void chord_append_name(GString *text, Chord chord);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Keymap, keymap_free)
