#include "state/arena.h"

#include <sys/mman.h>

#define FIRST_CHUNK ((size_t)4096)
#define HUGE_PAGE ((size_t)2 * 1024 * 1024)
#define CACHE_LINE 64

/* Chunks double in size, so that a small arena stays small. */
static void add_chunk(TwArena *arena, size_t needed)
{
	const size_t size = MAX(needed, CLAMP(arena->bytes, FIRST_CHUNK, HUGE_PAGE));
	arena->next = g_aligned_alloc(1, size, size == HUGE_PAGE ? HUGE_PAGE : CACHE_LINE);
	if (size == HUGE_PAGE)
		madvise(arena->next, size, MADV_HUGEPAGE);
	arena->chunks = g_slist_prepend(arena->chunks, arena->next);
	arena->left = size;
	arena->bytes += size;
}

void *tw_arena_take(TwArena *arena, size_t size)
{
	if (size > arena->left)
		add_chunk(arena, size);
	uint8_t *taken = arena->next;
	arena->next += size;
	arena->left -= size;
	return taken;
}

void tw_arena_clear(TwArena *arena)
{
	g_slist_free_full(arena->chunks, g_aligned_free);
	*arena = (TwArena){ 0 };
}
