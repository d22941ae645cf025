#include "formats/tail.h"

#include <string.h>

#include "base/status.h"
#include "trace/identity.h"

enum {
	SEARCH_BYTES = 4096
};

static bool read_last(TwFile *file, uint64_t size, uint8_t *last)
{
	const size_t length = MIN(size, TW_TAIL_BYTES);
	memset(last, 0, TW_TAIL_BYTES);
	return tw_file_read(file, size - length, last, length) == length;
}

TwFile *tw_tail_open(TwFileTail *tail, const TwSource *source, GError **error)
{
	/* First, so that a file that takes this one's place meanwhile is seen as a change. */
	const bool is_growing = source->is_growing && stat(source->path, &tail->status) == 0;
	TwFile *file = tw_file_open(source->path, error);
	if (!file || !is_growing)
		return file;
	tail->path = g_strdup(source->path);
	tail->size = tw_file_size(file);
	tail->is_outgrown = !read_last(file, tail->size, tail->last);
	tail->identity = tw_file_identity(file);
	return file;
}

void tw_tail_clear(TwFileTail *tail)
{
	g_clear_pointer(&tail->path, g_free);
	g_clear_pointer(&tail->identity, g_free);
}

bool tw_tail_is_intact(const TwFileTail *tail, TwFile *file)
{
	uint8_t last[TW_TAIL_BYTES];
	return !tail->path || (read_last(file, tail->size, last) && memcmp(last, tail->last, sizeof last) == 0);
}

bool tw_tail_is_touched(const TwFileTail *tail)
{
	struct stat status;
	return stat(tail->path, &status) != 0 || tw_status_modified(&status) != tw_status_modified(&tail->status);
}

TwGrowth tw_tail_outgrow(TwFileTail *tail)
{
	tail->is_outgrown = true;
	return TW_GROWTH_OUTGROWN;
}

TwGrowth tw_tail_look(TwFileTail *tail, TwFile *file)
{
	struct stat status;
	if (tail->is_outgrown || stat(tail->path, &status) != 0 ||
	    !tw_status_is_same_file(&status, &tail->status))
		return tw_tail_outgrow(tail);
	const uint64_t size = (uint64_t)status.st_size;
	uint8_t last[TW_TAIL_BYTES];
	if (size < tail->size || (size > tail->size && !read_last(file, size, last)) ||
	    !tw_tail_is_intact(tail, file))
		return tw_tail_outgrow(tail);
	if (size == tail->size)
		return TW_GROWTH_NONE;
	tail->status = status;
	tail->size = size;
	tw_file_set_size(file, size);
	memcpy(tail->last, last, sizeof last);
	return TW_GROWTH_LONGER;
}

uint64_t tw_tail_lines_end(const TwFileTail *tail, TwFile *file, uint64_t from, char newline)
{
	uint8_t bytes[SEARCH_BYTES];
	for (uint64_t end = tail->size; end > from;) {
		const size_t length = MIN(end - from, sizeof bytes);
		end -= length;
		const uint8_t *found = memrchr(bytes, newline, tw_file_read(file, end, bytes, length));
		if (found)
			return end + (uint64_t)(found + 1 - bytes);
	}
	return from;
}

char *tw_tail_identity(const TwFileTail *tail, TwFile *file)
{
	return tw_tail_is_intact(tail, file) ? tw_file_identity(file) : g_strdup(tail->identity);
}

bool tw_tail_has_identity(const TwFileTail *tail, TwFile *file, const char *identity)
{
	return g_strcmp0(tail->identity, identity) == 0 ||
	       (tw_tail_is_intact(tail, file) && tw_file_has_identity(file, identity));
}
