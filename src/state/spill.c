/* The temporary file behind the histories, and the bytes that have not reached it. */
#include "state/spill.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define WRITE_BYTES ((size_t)256 * 1024)

TwSpill *tw_spill_new(const char *const *folders)
{
	TwSpill *spill = g_new0(TwSpill, 1);
	spill->folders = g_strdupv((char **)folders);
	spill->descriptor = -1;
	return spill;
}

void tw_spill_free(TwSpill *spill)
{
	if (spill->descriptor >= 0)
		close(spill->descriptor);
	g_strfreev(spill->folders);
	g_free(spill->held);
	g_free(spill);
}

uint64_t tw_spill_size(const TwSpill *spill)
{
	return spill->held_from + spill->held_length;
}

void tw_spill_append(TwSpill *spill, const uint8_t *bytes, size_t length)
{
	if (length == 0)
		return;
	if (spill->held_length + length > spill->held_capacity) {
		spill->held_capacity = 2 * (spill->held_length + length);
		spill->held = g_realloc(spill->held, spill->held_capacity);
	}
	memcpy(spill->held + spill->held_length, bytes, length);
	spill->held_length += length;
}

size_t tw_spill_read(const TwSpill *spill, uint64_t offset, uint8_t *buffer, size_t length)
{
	size_t done = 0;
	while (done < length && offset + done < spill->held_from) {
		const size_t wanted = MIN(length - done, spill->held_from - (offset + done));
		const ssize_t got = pread(spill->descriptor, buffer + done, wanted, (off_t)(offset + done));
		if (got > 0)
			done += (size_t)got;
		else if (got == 0 || errno != EINTR)
			return done;
	}
	if (done == length || offset + done >= tw_spill_size(spill))
		return done;
	const size_t rest = MIN(length - done, tw_spill_size(spill) - (offset + done));
	memcpy(buffer + done, spill->held + (offset + done - spill->held_from), rest);
	return done + rest;
}

static int open_nameless_file(char *const *folders)
{
	for (; *folders; folders++) {
		g_autofree char *path = g_build_filename(*folders, "tracewalk-states-XXXXXX", NULL);
		g_mkdir_with_parents(*folders, 0700);
		const int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
		if (descriptor >= 0) {
			unlink(path);
			return descriptor;
		}
	}
	return -1;
}

/* Passing `ulimit -f` would not fail the write, but kill the process. */
static bool may_grow_to(uint64_t size)
{
	struct rlimit limit;
	return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
}

void tw_spill_write(TwSpill *spill)
{
	const uint64_t size = tw_spill_size(spill);
	if (spill->is_full || size - spill->written < WRITE_BYTES)
		return;
	if (spill->descriptor < 0)
		spill->descriptor = open_nameless_file(spill->folders);
	spill->is_full = spill->descriptor < 0 || !may_grow_to(size);
	while (!spill->is_full && spill->written < size) {
		const uint8_t *next = spill->held + (spill->written - spill->held_from);
		const ssize_t put = pwrite(spill->descriptor, next, size - spill->written, (off_t)spill->written);
		if (put > 0)
			spill->written += (uint64_t)put;
		else
			spill->is_full = put == 0 || errno != EINTR;
	}
}

void tw_spill_release(TwSpill *spill)
{
	const size_t released = spill->written - spill->held_from;
	if (released == 0)
		return;
	spill->held_length -= released;
	spill->held_from = spill->written;
	memmove(spill->held, spill->held + released, spill->held_length);
}
