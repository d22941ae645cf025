/* From the bytes of a metadata file, plain or in packets, to the model. */
#pragma once

#include "ctf/metadata/model.h"

/* `path` only names the bytes in messages, which read "PATH:LINE: CAUSE" or "PATH: CAUSE". */
CtfMetadata *ctf_metadata_parse(TwBytes contents, const char *path, GError **error);
CtfMetadata *ctf_metadata_load(const char *path, GError **error);

/* The bytes of the file. */
GString *ctf_metadata_read(const char *path, GError **error);
/* Leaves out what is only half written. NULL with no error if too little is left. */
CtfMetadata *ctf_metadata_parse_growing(TwBytes contents, const char *path, GError **error);
/* The text that this would parse, and whether it would leave any out. */
GString *ctf_metadata_whole_text(TwBytes contents, bool *has_rest);
