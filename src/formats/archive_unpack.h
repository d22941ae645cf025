/* Unpacking an archive, as far as it can be read. */
#pragma once

#include "formats/archive.h"

/* Makes and fills the archive's root, and adds to its notices. Damage is a notice, not a failure. */
bool tw_archive_unpack(const TwArchive *archive, const TwArchiveLimits *limits, TwProgress *progress,
                       GError **error);
