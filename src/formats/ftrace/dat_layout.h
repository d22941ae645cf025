/*
 * Where a trace.dat keeps each CPU's data, and what its options say. libtracecmd tells neither, and gives up
 * on a file that is cut short.
 */
#pragma once

#include <string.h>

#include "base/file.h"
#include "tracewalk/time.h"

typedef enum {
	DAT_PLAIN,
	DAT_ZSTD,
	DAT_ZLIB,
} DatCompression;

/* What one CPU wrote to one buffer. */
typedef struct {
	const char *instance; /* "" for the main buffer. */
	uint32_t cpu;
	uint32_t page_size;
	DatCompression compression;
	uint64_t offset;
	uint64_t size;
} DatExtent;

typedef struct {
	unsigned version;
	bool is_big_endian;
	GArray *extents; /* Of DatExtent; none is empty. */
	GStringChunk *texts;
	/* Each is NULL if the file does not say. */
	const char *uname;
	const char *clock;
	const char *recorder_version;
	bool has_date;
	TwDuration offset;
	/* From a counter of cycles to nanoseconds; the multiplier is 0 if there is no need. */
	uint32_t multiplier;
	uint32_t shift;
} DatLayout;

/* The error names no file. Clear the layout even so. */
bool dat_layout_read(DatLayout *layout, TwFile *file, GError **error);
void dat_layout_clear(DatLayout *layout);

/* An unsigned number of 1, 2, 4 or 8 bytes. */
static inline uint64_t dat_number(const void *bytes, size_t size, bool is_big_endian)
{
	union {
		uint16_t u16;
		uint32_t u32;
		uint64_t u64;
	} word;
	switch (size) {
	case 2:
		memcpy(&word, bytes, 2);
		return is_big_endian ? GUINT16_FROM_BE(word.u16) : GUINT16_FROM_LE(word.u16);
	case 4:
		memcpy(&word, bytes, 4);
		return is_big_endian ? GUINT32_FROM_BE(word.u32) : GUINT32_FROM_LE(word.u32);
	case 8:
		memcpy(&word, bytes, 8);
		return is_big_endian ? GUINT64_FROM_BE(word.u64) : GUINT64_FROM_LE(word.u64);
	default:
		return *(const uint8_t *)bytes;
	}
}
