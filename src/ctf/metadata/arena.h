/* Memory for many small things that are all freed together. */
#pragma once

#include "tracewalk/value.h"

typedef struct CtfArena CtfArena;

CtfArena *ctf_arena_new(void);
void ctf_arena_free(CtfArena *arena);

/* Zeroed, and aligned for pointers and 64-bit integers. */
gpointer ctf_arena_allocate(CtfArena *arena, size_t size);
#define CTF_ARENA_NEW(arena, Type, count) ((Type *)ctf_arena_allocate(arena, sizeof(Type) * (count)))

/* A copy that ends with a NUL. */
const char *ctf_arena_text(CtfArena *arena, TwBytes text);
const char *ctf_arena_printf(CtfArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtfArena, ctf_arena_free)
