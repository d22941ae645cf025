/* The file behind the histories, and the bytes that have not reached it. */
#include "state/spill.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/checksum.h"

#define WRITE_BYTES ((size_t)256 * 1024)
#define BLOCKS_AT_ONCE ((size_t)64)

/* The last bytes of a sealed spill. */
typedef struct {
	uint64_t mark;
	uint64_t end; /* Of the bytes before the padding. */
	uint64_t size;
} Seal;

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

uint8_t *tw_spill_reserve(TwSpill *spill, size_t length)
{
	if (spill->held_length + length > spill->held_capacity) {
		spill->held_capacity = 2 * (spill->held_length + length);
		spill->held = g_realloc(spill->held, spill->held_capacity);
	}
	return spill->held + spill->held_length;
}

void tw_spill_append(TwSpill *spill, const uint8_t *bytes, size_t length)
{
	if (length == 0)
		return;
	memcpy(tw_spill_reserve(spill, length), bytes, length);
	spill->held_length += length;
}

static uint64_t checksum_of(const TwSpill *spill, uint64_t number, const uint8_t *block)
{
	return tw_checksum(spill->seed + number, block, TW_SPILL_BLOCK_DATA);
}

/* Reads some of `length` bytes, which are all in the file. Returns 0 if that is damaged. */
static size_t read_blocks(const TwSpill *spill, uint64_t offset, uint8_t *buffer, size_t length)
{
	uint8_t blocks[BLOCKS_AT_ONCE][TW_SPILL_BLOCK];
	const uint64_t first = offset / TW_SPILL_BLOCK_DATA;
	size_t skipped = offset % TW_SPILL_BLOCK_DATA;
	const size_t wanted = MIN((skipped + length - 1) / TW_SPILL_BLOCK_DATA + 1, BLOCKS_AT_ONCE);
	const ssize_t got = TEMP_FAILURE_RETRY(
		pread(spill->descriptor, blocks, wanted * TW_SPILL_BLOCK, (off_t)(first * TW_SPILL_BLOCK)));
	size_t done = 0;
	for (ssize_t i = 0; i < got / TW_SPILL_BLOCK; i++, skipped = 0) {
		const uint64_t checksum = checksum_of(spill, first + i, blocks[i]);
		if (memcmp(&checksum, blocks[i] + TW_SPILL_BLOCK_DATA, sizeof checksum) != 0)
			return 0;
		const size_t part = MIN(length - done, TW_SPILL_BLOCK_DATA - skipped);
		memcpy(buffer + done, blocks[i] + skipped, part);
		done += part;
	}
	return done;
}

size_t tw_spill_read(TwSpill *spill, uint64_t offset, uint8_t *buffer, size_t length)
{
	size_t done = 0;
	while (done < length && offset + done < spill->held_from) {
		const size_t wanted = MIN(length - done, spill->held_from - (offset + done));
		const size_t got = read_blocks(spill, offset + done, buffer + done, wanted);
		if (got == 0) {
			spill->is_damaged = true;
			return 0;
		}
		done += got;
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

static bool write_blocks(TwSpill *spill, size_t count)
{
	uint8_t blocks[BLOCKS_AT_ONCE][TW_SPILL_BLOCK];
	const uint64_t first = spill->written / TW_SPILL_BLOCK_DATA;
	const uint8_t *next = spill->held + (spill->written - spill->held_from);
	for (size_t i = 0; i < count; i++, next += TW_SPILL_BLOCK_DATA) {
		const uint64_t checksum = checksum_of(spill, first + i, next);
		memcpy(blocks[i], next, TW_SPILL_BLOCK_DATA);
		memcpy(blocks[i] + TW_SPILL_BLOCK_DATA, &checksum, sizeof checksum);
	}
	const ssize_t put = TEMP_FAILURE_RETRY(
		pwrite(spill->descriptor, blocks, count * TW_SPILL_BLOCK, (off_t)(first * TW_SPILL_BLOCK)));
	if (put < TW_SPILL_BLOCK)
		return false;
	spill->written += (size_t)put / TW_SPILL_BLOCK * TW_SPILL_BLOCK_DATA;
	return true;
}

void tw_spill_write(TwSpill *spill)
{
	const uint64_t blocks = tw_spill_size(spill) / TW_SPILL_BLOCK_DATA;
	if (spill->is_full || (!spill->is_sealed && tw_spill_size(spill) - spill->written < WRITE_BYTES))
		return;
	if (spill->descriptor < 0)
		spill->descriptor = open_nameless_file(spill->folders);
	spill->is_full = spill->descriptor < 0 || !may_grow_to(blocks * TW_SPILL_BLOCK);
	while (!spill->is_full && spill->written / TW_SPILL_BLOCK_DATA < blocks)
		spill->is_full =
			!write_blocks(spill, MIN(blocks - spill->written / TW_SPILL_BLOCK_DATA, BLOCKS_AT_ONCE));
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

bool tw_spill_create(TwSpill *spill, const char *path, uint64_t seed)
{
	spill->seed = seed;
	spill->descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	return spill->descriptor >= 0;
}

void tw_spill_seal(TwSpill *spill, uint64_t mark)
{
	static const uint8_t zeros[TW_SPILL_BLOCK_DATA];
	const uint64_t end = tw_spill_size(spill);
	const size_t padding = TW_SPILL_BLOCK_DATA - (end + sizeof(Seal)) % TW_SPILL_BLOCK_DATA;
	const Seal seal = { mark, end, end + padding + sizeof seal };
	tw_spill_append(spill, zeros, padding);
	tw_spill_append(spill, (const uint8_t *)&seal, sizeof seal);
	spill->is_sealed = true;
}

bool tw_spill_is_written(const TwSpill *spill)
{
	return spill->written == tw_spill_size(spill) && !spill->is_damaged;
}

static GBytes *read_marked(TwSpill *spill)
{
	Seal seal;
	const uint64_t size = tw_spill_size(spill);
	if (size < sizeof seal || tw_spill_read(spill, size - sizeof seal, (uint8_t *)&seal, sizeof seal) == 0 ||
	    seal.size != size || seal.end > size || seal.mark > seal.end)
		return NULL;
	const size_t length = seal.end - seal.mark;
	g_autofree uint8_t *bytes = g_malloc(length);
	if (tw_spill_read(spill, seal.mark, bytes, length) != length)
		return NULL;
	return g_bytes_new_take(g_steal_pointer(&bytes), length);
}

GBytes *tw_spill_open(TwSpill *spill, const char *path, uint64_t seed)
{
	struct stat status = { 0 };
	spill->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (spill->descriptor < 0)
		return NULL;
	fstat(spill->descriptor, &status);
	spill->seed = seed;
	spill->written = spill->held_from = (uint64_t)status.st_size / TW_SPILL_BLOCK * TW_SPILL_BLOCK_DATA;
	GBytes *marked = read_marked(spill);
	if (!marked) {
		close(spill->descriptor);
		spill->descriptor = -1;
		spill->written = spill->held_from = 0;
		spill->is_damaged = false;
	}
	return marked;
}
