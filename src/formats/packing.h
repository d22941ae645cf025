/* Telling from a file's first bytes how it is packed. */
#pragma once

typedef enum {
	TW_PACKING_NONE,
	TW_PACKING_TAR,
	TW_PACKING_ZIP,
	TW_PACKING_GZIP,
	TW_PACKING_COMPRESSED, /* With xz, zstd or bzip2. */
} TwPacking;

/* TW_PACKING_NONE for whatever is not a regular, readable file. */
TwPacking tw_packing_of(const char *path);
