#include "trace/identity.h"

#include <string.h>

/* An identity reads "data-LENGTH-HEAD-WHOLE". Stored bookmarks hold them, so none of this may change. */
#define PREFIX "data-"
enum {
	COVERED_BYTES = 256 * 1024,
	/* Hashed apart, so that most other files can be told from this one by a short read. */
	HEAD_BYTES = 256,
	HEAD_DIGITS = 8,
	WHOLE_DIGITS = 24,
};

static void append_hash(GString *identity, TwFile *file, size_t length, int digits)
{
	g_autofree uint8_t *bytes = g_malloc(length);
	g_autofree char *hash =
		g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, tw_file_read(file, 0, bytes, length));
	g_string_append_printf(identity, "-%.*s", digits, hash);
}

static GString *begin_identity(TwFile *file, size_t length)
{
	GString *identity = g_string_new(PREFIX);
	g_string_append_printf(identity, "%zu", length);
	append_hash(identity, file, MIN(length, HEAD_BYTES), HEAD_DIGITS);
	return identity;
}

char *tw_file_identity(TwFile *file)
{
	const size_t length = MIN(tw_file_size(file), COVERED_BYTES);
	GString *identity = begin_identity(file, length);
	append_hash(identity, file, length, WHOLE_DIGITS);
	return g_string_free(identity, FALSE);
}

bool tw_file_has_identity(TwFile *file, const char *identity)
{
	if (!g_str_has_prefix(identity, PREFIX))
		return false;
	const uint64_t length = g_ascii_strtoull(identity + strlen(PREFIX), NULL, 10);
	/* Every file begins as an empty one does. */
	if (length > MIN(tw_file_size(file), COVERED_BYTES) || (length == 0 && tw_file_size(file) > 0))
		return false;
	g_autoptr(GString) own = begin_identity(file, length);
	if (!g_str_has_prefix(identity, own->str))
		return false;
	append_hash(own, file, length, WHOLE_DIGITS);
	return strcmp(own->str, identity) == 0;
}
