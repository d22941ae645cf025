/* A program or library that a trace names, and finding its symbols. */
#pragma once

#include "symbols/table.h"

/* As the trace describes it. */
typedef struct {
	const TwTrace *trace;
	const char *path;
	const char *build_id;   /* In hexadecimal, or NULL. */
	const char *debug_link; /* The name of the file with its debugging information, or NULL. */
	uint64_t size;          /* In memory. */
	uint64_t fixed_base;    /* Where it must be loaded; 0 if it is position-independent. */
} TwBinary;

/* "shop.nm" is for "shop", and "libz.txt" or "libz.so.nm" for "libz.so.1". */
bool tw_binary_is_named_like(const TwBinary *binary, const TwSymbolTable *table);
/* The one of `tables` (TwSymbolTable) that is for the binary, or NULL. */
TwSymbolTable *tw_binary_choose_table(const TwBinary *binary, const GPtrArray *tables);
/* The regular files of this machine that may have its symbols, best first. */
GStrv tw_binary_find_files(const TwBinary *binary);
/* From the best of those that proves to be for it, or NULL. */
TwSymbolTable *tw_binary_read_table(const TwBinary *binary);
