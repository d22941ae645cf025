/* Shapes as TSDL. */
#pragma once

#include "export/ctf/shape.h"

/* A declaration for each member of a structure, at `depth` tabs. */
void ctf_declare_members(GString *text, const CtfShape *structure, unsigned depth);
/* `KEY := struct { ... };` within a block. Nothing if `root` is NULL. */
void ctf_declare_scope(GString *text, const char *key, const CtfShape *root);
/* `KEY = "VALUE";` within a block. Nothing if `value` is NULL. */
void ctf_declare_text(GString *text, const char *key, const char *value);
