/*
 * Where an export goes. It is written under a hidden name beside its path, and gets that path only once it is
 * whole. After a failed write it discards, and remembers the cause.
 */
#pragma once

#include "export/output.h"

typedef struct TwDestination TwDestination;

typedef enum {
	TW_DESTINATION_FILE,
	TW_DESTINATION_FOLDER,
} TwDestinationKind;

/*
 * Fails if `path` is, holds or lies within one of the `inputs` (strings), or if it exists. With `may_replace`
 * it may be a plain file, or a folder that holds an earlier export and nothing else.
 */
TwDestination *tw_destination_new(const char *path, TwDestinationKind kind, bool may_replace,
                                  const GPtrArray *inputs, GError **error);
/* Removes whatever was not committed. */
void tw_destination_free(TwDestination *destination);

/* Of a file. */
TwOutput *tw_destination_output(TwDestination *destination);
/* Adds to a file in a folder. It is made if it is new, with the folders above it. */
void tw_destination_append(TwDestination *destination, const char *file, TwBytes bytes);

bool tw_destination_has_failed(const TwDestination *destination);
bool tw_destination_commit(TwDestination *destination, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwDestination, tw_destination_free)
