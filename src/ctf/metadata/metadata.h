/* From the bytes of a metadata file, plain or in packets, to the model. */
#pragma once

#include "ctf/metadata/model.h"

/* `path` only names the bytes in messages, which read "PATH:LINE: CAUSE" or "PATH: CAUSE". */
CtfMetadata *ctf_metadata_parse(TwBytes contents, const char *path, GError **error);
CtfMetadata *ctf_metadata_load(const char *path, GError **error);
