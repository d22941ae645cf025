/* An arena is a list of blocks, the newest of which is handed out piece by piece. */
#include "ctf/metadata/arena.h"

#include <string.h>

#include "base/bytes.h"

enum {
	BLOCK_SIZE = 32 << 10,
	ALIGNMENT = 8
};

struct CtfArena {
	GPtrArray *blocks;
	char *next;
	size_t left;
};

CtfArena *ctf_arena_new(void)
{
	CtfArena *arena = g_new0(CtfArena, 1);
	arena->blocks = g_ptr_array_new_with_free_func(g_free);
	return arena;
}

void ctf_arena_free(CtfArena *arena)
{
	if (!arena)
		return;
	g_ptr_array_unref(arena->blocks);
	g_free(arena);
}

static char *add_block(CtfArena *arena, size_t size)
{
	char *block = g_malloc0(size);
	g_ptr_array_add(arena->blocks, block);
	return block;
}

gpointer ctf_arena_allocate(CtfArena *arena, size_t size)
{
	size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
	if (size > BLOCK_SIZE / 4)
		return add_block(arena, size);
	if (size >= arena->left) {
		arena->next = add_block(arena, BLOCK_SIZE);
		arena->left = BLOCK_SIZE;
	}
	char *piece = arena->next;
	arena->next += size;
	arena->left -= size;
	return piece;
}

const char *ctf_arena_text(CtfArena *arena, TwBytes text)
{
	return memcpy(ctf_arena_allocate(arena, text.length + 1), text.data, text.length);
}

const char *ctf_arena_printf(CtfArena *arena, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return ctf_arena_text(arena, tw_bytes_of(text));
}
