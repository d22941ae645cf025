/*
 * Where the finished parts of histories go: bytes that are only ever added to. They move to a file once
 * there are enough, and stay in memory if no file will take them. The file is of small blocks that end in a
 * checksum, which every read checks.
 */
#pragma once

#include <stdatomic.h>

#include "tracewalk/api.h"

#define TW_SPILL_BLOCK 512
#define TW_SPILL_BLOCK_DATA (TW_SPILL_BLOCK - sizeof(uint64_t))

typedef struct TwSpill {
	char **folders;
	int descriptor; /* -1 until the first write. */
	bool is_sealed;
	bool is_full;           /* No more can be written. */
	atomic_bool is_damaged; /* A read has failed. */
	uint64_t seed;          /* Of the checksums, so that no other file's blocks pass. */
	uint64_t written;
	uint64_t held_from; /* The offset of the first byte in memory. */
	uint8_t *held;
	size_t held_length;
	size_t held_capacity;
} TwSpill;

/* Unless it is given a file, it makes a nameless one in the first of the NULL-terminated `folders` that can
 * be written. */
TwSpill *tw_spill_new(const char *const *folders);
void tw_spill_free(TwSpill *spill);
/* Has an empty spill write to a new file at `path`. */
bool tw_spill_create(TwSpill *spill, const char *path, uint64_t seed);
/* Fills an empty spill from a file that was sealed, and gives the bytes from its `mark` on. NULL if damaged.
 */
GBytes *tw_spill_open(TwSpill *spill, const char *path, uint64_t seed);
/* Ends the spill with `mark`, an offset in it, for tw_spill_open(). The next write takes all. */
void tw_spill_seal(TwSpill *spill, uint64_t mark);
/* Whether the file has every byte. */
bool tw_spill_is_written(const TwSpill *spill);

uint64_t tw_spill_size(const TwSpill *spill);
/* Where up to `length` bytes can be written. Add those that were to `held_length`. */
uint8_t *tw_spill_reserve(TwSpill *spill, size_t length);
void tw_spill_append(TwSpill *spill, const uint8_t *bytes, size_t length);
/* Returns the bytes read, which are fewer at the end and if the file is damaged. */
size_t tw_spill_read(TwSpill *spill, uint64_t offset, uint8_t *buffer, size_t length);

/*
 * Writes out what is in memory, if that is worth a call to the system. Others may read meanwhile, so a slow
 * disk holds up no reader; they must not during tw_spill_release(), which lets go of what was written.
 */
void tw_spill_write(TwSpill *spill);
void tw_spill_release(TwSpill *spill);
