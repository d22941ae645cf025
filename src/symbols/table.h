/* The symbols of one file, by address. */
#pragma once

#include "symbols/symbols.h"

/* Of several names for one address, the highest rank is shown. */
typedef enum {
	TW_SYMBOL_MARKER, /* Where a section starts or ends: it names that address, and none after. */
	TW_SYMBOL_WEAK,
	TW_SYMBOL_LOCAL,
	TW_SYMBOL_GLOBAL,
} TwSymbolRank;

typedef struct {
	GArray *entries;
	GStringChunk *names;
	char *file_name; /* Without its folder. */
	char *build_id;  /* In hexadecimal; NULL for a listing, or a file with none. */
	/* The addresses that the file asks to be loaded at. `end` is 0 if a listing does not say. */
	uint64_t base;
	uint64_t end;
	uint64_t digest; /* Of all that was added. */
	bool is_listing;
	bool is_stripped; /* An ELF file with only the symbols that it exports. */
} TwSymbolTable;

TwSymbolTable *tw_symbol_table_new(const char *path);
void tw_symbol_table_free(TwSymbolTable *table);
/* With a `size` of 0 the symbol reaches to the next. */
void tw_symbol_table_add(TwSymbolTable *table, TwBytes name, uint64_t address, uint64_t size,
                         TwSymbolRank rank);
/* Call it once, between adding and finding. */
void tw_symbol_table_sort(TwSymbolTable *table);
/* It demangles names as they are found, so it is for one thread at a time. */
bool tw_symbol_table_find(TwSymbolTable *table, uint64_t address, TwSymbol *symbol);

/* A listing from nm or kallsyms. `path` may be a pipe. */
TwSymbolTable *tw_symbol_table_read_listing(const char *path, GError **error);
/* Fails in a build without libdw. */
TwSymbolTable *tw_symbol_table_read_elf(const char *path, GError **error);
/* Either, by what the file holds. */
TwSymbolTable *tw_symbol_table_read(const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSymbolTable, tw_symbol_table_free)
