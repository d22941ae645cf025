/* The table that numbers strings and blobs. */
#include "state/atom.h"

#include <string.h>

#include "base/bytes.h"
#include "state/arena.h"

G_STATIC_ASSERT(TW_VALUE_NONE == 0 && TW_VALUE_WIDE < 1 << TW_ATOM_KIND_BITS);

typedef struct {
	TwBytes bytes;
	uint32_t number;
	char data[];
} Entry;

struct TwAtomTable {
	TwArena memory;
	GPtrArray *entries; /* Of Entry, by number. */
	GHashTable *known;  /* The same entries, as a set of TwBytes. */
};

static guint hash_bytes(gconstpointer key)
{
	const TwBytes *bytes = key;
	guint hash = 5381;
	for (size_t i = 0; i < bytes->length; i++)
		hash = hash * 33 + (uint8_t)bytes->data[i];
	return hash;
}

static gboolean equal_bytes(gconstpointer first, gconstpointer second)
{
	const TwBytes *a = first;
	const TwBytes *b = second;
	return tw_bytes_equal(*a, *b);
}

static bool has_bytes(TwValueKind kind)
{
	return kind == TW_VALUE_STRING || kind == TW_VALUE_BLOB || kind == TW_VALUE_WIDE;
}

TwAtomTable *tw_atom_table_new(void)
{
	TwAtomTable *table = g_new0(TwAtomTable, 1);
	table->entries = g_ptr_array_new();
	table->known = g_hash_table_new(hash_bytes, equal_bytes);
	return table;
}

void tw_atom_table_free(TwAtomTable *table)
{
	g_hash_table_unref(table->known);
	g_ptr_array_unref(table->entries);
	tw_arena_clear(&table->memory);
	g_free(table);
}

size_t tw_atom_table_count(const TwAtomTable *table)
{
	return table->entries->len;
}

bool tw_atom_table_find(const TwAtomTable *table, const TwValue *value, TwAtom *atom)
{
	if (has_bytes(value->kind)) {
		const Entry *entry = g_hash_table_lookup(table->known, &value->bytes);
		if (!entry)
			return false;
		*atom = (TwAtom){ entry->number, value->kind };
	} else if (value->kind == TW_VALUE_SIGNED) {
		*atom = tw_atom_signed(value->signed_int);
	} else {
		*atom = value->kind == TW_VALUE_NONE ? TW_NO_ATOM : (TwAtom){ value->unsigned_int, value->kind };
	}
	return true;
}

TwAtom tw_atom_table_add(TwAtomTable *table, const TwValue *value)
{
	const size_t size = offsetof(Entry, data) + value->bytes.length + 1;
	Entry *entry =
		tw_arena_take(&table->memory, (size + _Alignof(Entry) - 1) / _Alignof(Entry) * _Alignof(Entry));
	entry->data[value->bytes.length] = '\0';
	if (value->bytes.length > 0)
		memcpy(entry->data, value->bytes.data, value->bytes.length);
	entry->bytes = (TwBytes){ entry->data, value->bytes.length };
	entry->number = table->entries->len;
	g_ptr_array_add(table->entries, entry);
	g_hash_table_add(table->known, entry);
	return (TwAtom){ entry->number, value->kind };
}

TwValue tw_atom_table_value(const TwAtomTable *table, TwAtom atom)
{
	if (atom.kind == TW_VALUE_SIGNED)
		return (TwValue){ .kind = atom.kind, .unsigned_int = (atom.bits >> 1) ^ (0 - (atom.bits & 1)) };
	if (!has_bytes(atom.kind))
		return (TwValue){ .kind = atom.kind, .unsigned_int = atom.bits };
	if (atom.bits >= table->entries->len)
		return (TwValue){ .kind = TW_VALUE_NONE };
	const Entry *entry = g_ptr_array_index(table->entries, atom.bits);
	return (TwValue){ .kind = atom.kind, .bytes = entry->bytes };
}
