/*
 * Where the finished parts of histories go: bytes that are only ever added to. They move to a nameless
 * temporary file once there are enough, and stay in memory if no file will take them.
 */
#pragma once

#include "tracewalk/api.h"

typedef struct TwSpill {
	char **folders;
	int descriptor; /* -1 until the first write. */
	bool is_full;   /* No more can be written. */
	uint64_t written;
	uint64_t held_from; /* The offset of the first byte in memory. */
	uint8_t *held;
	size_t held_length;
	size_t held_capacity;
} TwSpill;

/* The file goes in the first of the NULL-terminated `folders` that can be written. */
TwSpill *tw_spill_new(const char *const *folders);
void tw_spill_free(TwSpill *spill);

uint64_t tw_spill_size(const TwSpill *spill);
void tw_spill_append(TwSpill *spill, const uint8_t *bytes, size_t length);
/* Returns the bytes read, which are fewer at the end and if the disk fails. */
size_t tw_spill_read(const TwSpill *spill, uint64_t offset, uint8_t *buffer, size_t length);

/*
 * Writes out what is in memory, if that is worth a call to the system. Others may read meanwhile, so a slow
 * disk holds up no reader; they must not during tw_spill_release(), which lets go of what was written.
 */
void tw_spill_write(TwSpill *spill);
void tw_spill_release(TwSpill *spill);
