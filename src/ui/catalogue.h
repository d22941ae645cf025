/* Every command there is: the browser's own, and those that the views bring. */
#pragma once

#include "ui/view.h"

typedef struct {
	const Command *command;
	const char *section;   /* Its heading in the help. */
	const ViewType *owner; /* NULL for one of the browser's own. */
} CatalogueEntry;

typedef struct {
	GArray *entries; /* Of CatalogueEntry, in the order of the help. */
	const ViewType *const *views;
} Catalogue;

Catalogue *catalogue_new(const ViewType *const *views);
void catalogue_free(Catalogue *catalogue);

/*
 * The command that starts `line`, by its name or the start of only one name. `*argument` points at the rest
 * of the line.
 */
const CatalogueEntry *catalogue_find(const Catalogue *catalogue, const char *line, const char **argument,
                                     GError **error);
const ViewType *catalogue_find_view(const Catalogue *catalogue, const char *name, GError **error);

/* The browser's own tables. */
extern const Command pane_commands[];
extern const Command move_commands[];
extern const Command find_commands[];
extern const Command copy_commands[];
extern const Command time_commands[];
extern const Command live_commands[];
extern const Command clock_commands[];
extern const Command sync_commands[];

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)
