/* A value as a history holds it: a number, or the number that a table has given to some bytes. */
#pragma once

#include "base/varint.h"
#include "tracewalk/value.h"

typedef struct {
	uint64_t bits;
	TwValueKind kind;
} TwAtom;

#define TW_NO_ATOM ((TwAtom){ .kind = TW_VALUE_NONE })
#define TW_ATOM_KIND_BITS 3
#define TW_ATOM_KIND_MASK ((1U << TW_ATOM_KIND_BITS) - 1)
#define TW_ATOM_MAX (1 + TW_VARINT_MAX)

typedef struct TwAtomTable TwAtomTable;

TwAtomTable *tw_atom_table_new(void);
void tw_atom_table_free(TwAtomTable *table);
/* Bytes are numbered from 0, in the order in which they were added. */
size_t tw_atom_table_count(const TwAtomTable *table);
/* False if the value has bytes that the table lacks. */
bool tw_atom_table_find(const TwAtomTable *table, const TwValue *value, TwAtom *atom);
/* For a value that was not found. */
TwAtom tw_atom_table_add(TwAtomTable *table, const TwValue *value);
/* Its bytes last as long as the table, and a NUL follows them. */
TwValue tw_atom_table_value(const TwAtomTable *table, TwAtom atom);

/* The sign goes in the lowest bit, so that small negative numbers stay short. */
static inline TwAtom tw_atom_signed(int64_t number)
{
	return (TwAtom){ ((uint64_t)number << 1) ^ (number < 0 ? UINT64_MAX : 0), TW_VALUE_SIGNED };
}

static inline bool tw_atom_equal(TwAtom a, TwAtom b)
{
	return a.bits == b.bits && a.kind == b.kind;
}

/* One varint holds the kind and the bits. Bits that leave no room follow a "none" that names their kind. */
static inline uint8_t *tw_atom_put(uint8_t *out, TwAtom atom)
{
	if (G_LIKELY(atom.bits <= UINT64_MAX >> TW_ATOM_KIND_BITS))
		return tw_varint_put(out, atom.bits << TW_ATOM_KIND_BITS | atom.kind);
	return tw_varint_put(tw_varint_put(out, (uint64_t)atom.kind << TW_ATOM_KIND_BITS), atom.bits);
}

static inline TwAtom tw_atom_get(TwByteReader *reader)
{
	const uint64_t head = tw_varint_get(reader);
	const TwAtom atom = { head >> TW_ATOM_KIND_BITS, (TwValueKind)(head & TW_ATOM_KIND_MASK) };
	if (G_LIKELY(atom.kind != TW_VALUE_NONE || atom.bits == 0))
		return atom;
	return (TwAtom){ tw_varint_get(reader), (TwValueKind)(atom.bits & TW_ATOM_KIND_MASK) };
}
