/* Tells cheaply that files or folders are no longer as they were when something was made of them. */
#pragma once

#include <sys/stat.h>

#include "tracewalk/api.h"

typedef struct TwVigil TwVigil;

TwVigil *tw_vigil_new(void);
void tw_vigil_free(TwVigil *vigil);

/* Call these before reading what is at `path`, which need not exist. Of a folder, only the names count. */
void tw_vigil_add_file(TwVigil *vigil, const char *path);
void tw_vigil_add_folder(TwVigil *vigil, const char *path);
/* For a file that had this `status` before it was read; NULL if it was missing. */
void tw_vigil_add_status(TwVigil *vigil, const char *path, const struct stat *status);
bool tw_vigil_sees_change(TwVigil *vigil);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwVigil, tw_vigil_free)
