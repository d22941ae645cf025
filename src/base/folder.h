/* Listing a folder in a fixed order, so that traces and streams always get the same one. */
#pragma once

#include "tracewalk/api.h"

/* The names in it, in byte order. On failure errno says why. */
GPtrArray *tw_folder_list(const char *path, GError **error);
/* Removes a file, or a folder and all within it. Links are not followed. False, and errno, if it stays. */
bool tw_remove_tree(const char *path);
