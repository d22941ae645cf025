/*
 * Memory for many small things that all go at once. They take no more than their size, and a large arena asks
 * for huge pages: going from one of a million keys to another otherwise misses the table of pages each time.
 */
#pragma once

#include "tracewalk/api.h"

/* Zero it to begin. */
typedef struct {
	GSList *chunks;
	uint8_t *next;
	size_t left;  /* In the newest chunk. */
	size_t bytes; /* Of all chunks. */
} TwArena;

/* Not zeroed. Nothing is padded, so keep to one type, or to multiples of its alignment. */
void *tw_arena_take(TwArena *arena, size_t size);
void tw_arena_clear(TwArena *arena);

#define tw_arena_new(arena, Type, count) ((Type *)tw_arena_take(arena, sizeof(Type) * (count)))
