/* The signatures of archives and compressed files. */
#include "formats/packing.h"

#include <string.h>

#include "base/file.h"

enum {
	TAR_HEADER_SIZE = 512,
	TAR_SUM_AT = 148,
	TAR_SUM_SIZE = 8,
};

/* The oldest tar files have no signature, but every header has the sum of its bytes, in octal. */
static bool has_tar_sum(const uint8_t *header)
{
	uint64_t sum = 0;
	for (size_t i = 0; i < TAR_HEADER_SIZE; i++)
		sum += i >= TAR_SUM_AT && i < TAR_SUM_AT + TAR_SUM_SIZE ? ' ' : header[i];
	g_autofree char *stated = g_strndup((const char *)header + TAR_SUM_AT, TAR_SUM_SIZE);
	return g_ascii_strtoull(stated, NULL, 8) == sum;
}

TwPacking tw_packing_of(const char *path)
{
	static const struct {
		size_t offset;
		const char *bytes;
		TwPacking packing;
	} signatures[] = {
		{ 0, "PK\x03\x04", TW_PACKING_ZIP },
		{ 0, "PK\x05\x06", TW_PACKING_ZIP }, /* An empty one. */
		{ 0, "\x1f\x8b\x08", TW_PACKING_GZIP },
		{ 0, "\3757zXZ", TW_PACKING_COMPRESSED },
		{ 0, "\x28\xb5\x2f\xfd", TW_PACKING_COMPRESSED }, /* zstd */
		{ 0, "\x50\x2a\x4d\x18", TW_PACKING_COMPRESSED }, /* pzstd */
		{ 4, "1AY&SY", TW_PACKING_COMPRESSED },           /* bzip2 */
	};
	g_autoptr(TwFile) file = tw_file_try_regular(path);
	if (!file)
		return TW_PACKING_NONE;
	uint8_t head[TAR_HEADER_SIZE] = { 0 };
	tw_file_read(file, 0, head, sizeof head);
	if (has_tar_sum(head))
		return TW_PACKING_TAR;
	for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
		if (memcmp(head + signatures[i].offset, signatures[i].bytes, strlen(signatures[i].bytes)) == 0)
			return signatures[i].packing;
	/* A tar file whose first header is damaged. A mere word in a text has no such neighbours. */
	const bool is_tar = memcmp(head + 257, "ustar\00000", 8) == 0 || memcmp(head + 257, "ustar  ", 8) == 0;
	return is_tar ? TW_PACKING_TAR : TW_PACKING_NONE;
}
