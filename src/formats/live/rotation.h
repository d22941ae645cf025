/* The files that have been at one path while it was followed, and where rotation has put them. */
#pragma once

#include "tracewalk/api.h"

typedef struct TwRotation TwRotation;

/* `earlier` is what the same path had last time, or NULL. Files that are gone or compressed are forgotten. */
TwRotation *tw_rotation_new(const char *path, const TwRotation *earlier);
void tw_rotation_free(TwRotation *rotation);

/* Where those that have left the path are now, the oldest first. NULL after the last. */
const char *tw_rotation_former(const TwRotation *rotation, size_t index);
/* Whether both have the same files at the same paths. */
bool tw_rotation_equal(const TwRotation *a, const TwRotation *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwRotation, tw_rotation_free)
