/* A set of files and folders by inode, since several paths may lead to one. */
#pragma once

#include "tracewalk/api.h"

GHashTable *tw_seen_new(void);
/* False if it was there already, or is missing. */
bool tw_seen_add(GHashTable *seen, const char *path);
