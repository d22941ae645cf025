/* Where a dynamic tracepoint is placed. */
#pragma once

#include "tracewalk/control.h"

typedef struct {
	char *path;      /* Of a program or library, made absolute; NULL in the kernel. */
	char *provider;  /* Only for SDT. */
	char *symbol;    /* NULL for a bare address. */
	uint64_t offset; /* From the symbol, or else the address. */
} TwLocation;

/* A path with no slash, and no such file here, is looked for in $PATH. The file need not exist. */
bool tw_location_parse(TwLocation *location, TwTracepointKind kind, const char *text, GError **error);
/* The one spelling of it, which reads back the same. */
char *tw_location_text(const TwLocation *location);
void tw_location_clear(TwLocation *location);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwLocation, tw_location_clear)
