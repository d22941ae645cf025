/* An archive's entry in the cache, which keeps the notices that unpacking it gave. */
#pragma once

#include "formats/archive.h"

/* Sets the archive's entry: the published one, with its notices, or else a new one to unpack it in. */
bool tw_archive_take_entry(TwArchive *archive, bool *is_unpacked, GError **error);
void tw_archive_publish(const TwArchive *archive);
/* Gives the archive a new, empty entry: in the cache, or else in the temporary folder. */
bool tw_archive_add_entry(TwArchive *archive, const TwCacheKey *key, GError **error);
