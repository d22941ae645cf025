/* A hash set of names, keyed by space and text. */
#include "ctf/metadata/names.h"

#include <string.h>

static guint hash_name(gconstpointer key)
{
	const CtfName *name = key;
	return name->hash ^ (name->space * 0x9E3779B1U);
}

static gboolean names_equal(gconstpointer a, gconstpointer b)
{
	const CtfName *first = a;
	const CtfName *second = b;
	return first->space == second->space && strcmp(first->text, second->text) == 0;
}

void ctf_names_init(CtfNames *names)
{
	*names = (CtfNames){ .table = g_hash_table_new(hash_name, names_equal) };
}

void ctf_names_clear(CtfNames *names)
{
	g_hash_table_unref(names->table);
}

CtfNameSpace ctf_names_new_space(CtfNames *names)
{
	return ++names->last_space;
}

/* Keys that all collide under GLib's hashes are easy to write, and would make reading quadratic. */
static uint64_t hash_seed(void)
{
	static gsize seed;
	if (g_once_init_enter(&seed))
		g_once_init_leave(&seed, g_random_int() | 1U);
	return seed;
}

static uint64_t mix(uint64_t hash, uint64_t value)
{
	hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
	return hash ^ (hash >> 32);
}

guint ctf_hash_number(uint64_t number)
{
	return (guint)mix(mix(hash_seed(), number), 0);
}

CtfName ctf_name(CtfNameSpace space, const char *text)
{
	uint64_t hash = hash_seed();
	for (const char *at = text; *at; at++)
		hash = mix(hash, (uint8_t)*at);
	return (CtfName){ .text = text, .hash = (guint)hash, .space = space };
}

CtfName *ctf_names_add(CtfNames *names, CtfName *name)
{
	CtfName *earlier = ctf_names_find(names, *name);
	if (!earlier)
		g_hash_table_add(names->table, name);
	return earlier;
}

CtfName *ctf_names_find(const CtfNames *names, CtfName name)
{
	return g_hash_table_lookup(names->table, &name);
}
