#include "ctf/grow/written.h"

enum {
	BLOCK = 4096
};

/* The offset after the last byte that is not zero, in the block at `offset`; 0 if there is none. */
static uint64_t end_in_block(TwFile *file, uint64_t offset, uint64_t size)
{
	uint8_t block[BLOCK];
	size_t length = tw_file_read(file, offset, block, MIN(BLOCK, size - offset));
	while (length > 0 && block[length - 1] == 0)
		length--;
	return length ? offset + length : 0;
}

/* The zeros can be gigabytes, so it only samples them: backwards in doubling steps, and then by halving. */
uint64_t ctf_written_end(TwFile *file, uint64_t from, uint64_t size)
{
	uint64_t zeros = size; /* They seem to reach back to here. */
	uint64_t low = size;
	uint64_t end = 0;
	for (uint64_t step = BLOCK; !end && low > from; step *= 2) {
		zeros = low;
		low -= MIN(step, low - from);
		end = end_in_block(file, low, zeros);
	}
	for (low += BLOCK; end && low < zeros;) {
		const uint64_t middle = low + (zeros - low) / BLOCK / 2 * BLOCK;
		const uint64_t found = end_in_block(file, middle, zeros);
		if (found) {
			end = found;
			low = middle + BLOCK;
		} else {
			zeros = middle;
		}
	}
	end = MAX(end, from);
	return size - end < CTF_TELLING_ZEROS ? size : end;
}
