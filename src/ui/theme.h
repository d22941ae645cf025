/* A style for each role, read from themes/NAME.yaml. */
#pragma once

#include "ui/role.h"
#include "ui/style.h"

typedef struct {
	Style styles[ROLE_COUNT];
} Theme;

/* `name` may be a path. */
bool theme_load(Theme *theme, const char *name, GError **error);
/* How a cell with that role and overlay looks. */
Style theme_style(const Theme *theme, Role role, Role overlay);
