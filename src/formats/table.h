/* The table of all formats, and which of them a path is in. */
#pragma once

#include "trace/format.h"

/* In the order in which they are opened. Ends with NULL. */
extern const TwFormat *const tw_all_formats[];

/* The format that has this name, or a variant of this name. An unknown one is TW_ERROR_USAGE. */
const TwFormat *tw_format_named(const char *name, GError **error);

/* A format, and the path that it gave. Both are NULL if no format knows the path. */
typedef struct {
	const TwFormat *format;
	char *path;
} TwClaim;

/* For a file that was named, by its contents. Failing that, it may be part of a trace around it. */
TwClaim tw_claim_file(const char *path, const TwOpenOptions *options);
void tw_claim_clear(TwClaim *claim);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwClaim, tw_claim_clear)
