/* A style for each role, read from themes/NAME.yaml. */
#pragma once

#include "ui/canvas.h"
#include "ui/style.h"

typedef struct {
	Style styles[ROLE_COUNT];
} Theme;

/* `name` may be a path. */
bool theme_load(Theme *theme, const char *name, GError **error);
/* How a cell with that role and overlay looks. */
Style theme_style(const Theme *theme, Role role, Role overlay);
/* The same with its paper and inversion, and the text to show. `is_rich` if the terminal has 256 colours. */
Style theme_cell(const Theme *theme, const Cell *cell, bool is_rich, const char **text);
