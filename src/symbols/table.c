#include "symbols/table.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How far a symbol of no stated size may reach: a wider gap lies between sections or modules. */
#define LONGEST_REACH ((uint64_t)1 << 20)
#define REACH_OF_LAST ((uint64_t)4096)
#define FNV_PRIME UINT64_C(0x100000001b3)

typedef struct {
	uint64_t address;
	uint64_t size;
	const char *name;
	TwSymbolRank rank;
	bool is_demangled;
} Entry;

typedef char *Demangler(const char *name, char *buffer, size_t *length, int *status);

TwSymbolTable *tw_symbol_table_new(const char *path)
{
	TwSymbolTable *table = g_new0(TwSymbolTable, 1);
	table->entries = g_array_new(false, false, sizeof(Entry));
	table->names = g_string_chunk_new(16384);
	table->file_name = g_path_get_basename(path);
	return table;
}

void tw_symbol_table_free(TwSymbolTable *table)
{
	if (!table)
		return;
	g_array_unref(table->entries);
	g_string_chunk_free(table->names);
	g_free(table->file_name);
	g_free(table->build_id);
	g_free(table);
}

static bool is_marker(const char *name)
{
	static const char *const markers[] = {
		"_end",   "_etext",     "etext",       "_edata",      "_text",
		"_stext", "_einittext", "__bss_start", "__TMC_END__", NULL,
	};
	return g_strv_contains(markers, name) || g_str_has_prefix(name, "__stop_");
}

void tw_symbol_table_add(TwSymbolTable *table, TwBytes name, uint64_t address, uint64_t size,
                         TwSymbolRank rank)
{
	/* Arm and RISC-V mark code and data with $a, $d and the like; .L labels are the compiler's own. */
	if (name.length == 0 || name.data[0] == '$' || (name.length > 1 && memcmp(name.data, ".L", 2) == 0))
		return;
	const char *version = memchr(name.data + 1, '@', name.length - 1);
	const char *copy = g_string_chunk_insert_len(table->names, name.data,
	                                             version ? version - name.data : (gssize)name.length);
	const Entry entry = { address, size, copy, is_marker(copy) ? TW_SYMBOL_MARKER : rank, false };
	g_array_append_val(table->entries, entry);
	if (table->is_listing && strcmp(copy, "_end") == 0)
		table->end = address;
	const uint64_t parts[] = { address, size, rank };
	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
		table->digest = (table->digest ^ parts[i]) * FNV_PRIME;
	for (const char *c = copy; *c; c++)
		table->digest = (table->digest ^ (uint8_t)*c) * FNV_PRIME;
}

/* By address, then the best name first. */
static int compare_entries(gconstpointer first, gconstpointer second)
{
	const Entry *a = first;
	const Entry *b = second;
	if (a->address != b->address)
		return a->address < b->address ? -1 : 1;
	if ((a->rank == TW_SYMBOL_MARKER) != (b->rank == TW_SYMBOL_MARKER))
		return a->rank == TW_SYMBOL_MARKER ? 1 : -1;
	const int underscores = (int)strspn(a->name, "_") - (int)strspn(b->name, "_");
	if (underscores != 0)
		return underscores;
	return a->rank != b->rank ? (int)b->rank - (int)a->rank : strcmp(a->name, b->name);
}

void tw_symbol_table_sort(TwSymbolTable *table)
{
	g_array_sort(table->entries, compare_entries);
	Entry *entries = (Entry *)table->entries->data;
	guint count = 0;
	for (guint i = 0; i < table->entries->len; i++) {
		if (count > 0 && entries[count - 1].address == entries[i].address)
			entries[count - 1].size = MAX(entries[count - 1].size, entries[i].size);
		else
			entries[count++] = entries[i];
	}
	g_array_set_size(table->entries, count);
	for (guint i = 0; i < count; i++) {
		const uint64_t gap = i + 1 < count ? entries[i + 1].address - entries[i].address : UINT64_MAX;
		if (entries[i].size == 0 && entries[i].rank == TW_SYMBOL_MARKER)
			entries[i].size = 1;
		else if (entries[i].size == 0)
			entries[i].size = gap <= LONGEST_REACH ? gap : REACH_OF_LAST;
	}
}

/* The C++ runtime's, if this machine has one. Linking to it would slow every start. */
static gpointer load_demangler(G_GNUC_UNUSED gpointer unused)
{
	void *library = dlopen("libstdc++.so.6", RTLD_LAZY);
	return library ? dlsym(library, "__cxa_demangle") : NULL;
}

static void demangle(TwSymbolTable *table, Entry *entry)
{
	static GOnce once = G_ONCE_INIT;
	entry->is_demangled = true;
	if (!g_str_has_prefix(entry->name, "_Z"))
		return;
	Demangler *demangler = (Demangler *)g_once(&once, load_demangler, NULL);
	int status = 0;
	char *plain = demangler ? demangler(entry->name, NULL, NULL, &status) : NULL;
	if (plain)
		entry->name = g_string_chunk_insert(table->names, plain);
	free(plain);
}

bool tw_symbol_table_find(TwSymbolTable *table, uint64_t address, TwSymbol *symbol)
{
	Entry *entries = (Entry *)table->entries->data;
	guint low = 0;
	guint high = table->entries->len;
	while (low < high) {
		const guint middle = low + (high - low) / 2;
		if (entries[middle].address <= address)
			low = middle + 1;
		else
			high = middle;
	}
	Entry *entry = low > 0 ? &entries[low - 1] : NULL;
	if (!entry || address - entry->address >= entry->size)
		return false;
	if (!entry->is_demangled)
		demangle(table, entry);
	*symbol = (TwSymbol){ entry->name, address - entry->address };
	return true;
}

/* A pipe is not looked into, which would take its first bytes. */
static bool is_elf(const char *path)
{
	FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
	if (!file)
		return false;
	char magic[4];
	const bool matches = fread(magic, sizeof magic, 1, file) == 1 && memcmp(magic, "\177ELF", 4) == 0;
	fclose(file);
	return matches;
}

TwSymbolTable *tw_symbol_table_read(const char *path, GError **error)
{
	return is_elf(path) ? tw_symbol_table_read_elf(path, error) : tw_symbol_table_read_listing(path, error);
}
