#include "export/names.h"

enum {
	RECENT_BITS = 10
};

typedef struct {
	const TwFieldType *structure;
	const TwPhrase *members;
} Recent;

struct TwNames {
	TwSpellName spell;
	TwOutput *scratch;
	GStringChunk *texts;
	GHashTable *members;             /* From a structure's type to an array of TwPhrase. */
	Recent recent[1 << RECENT_BITS]; /* In front of `members`, which is too slow to ask for every event. */
};

TwNames *tw_names_new(TwSpellName spell, TwAudience audience)
{
	TwNames *names = g_new(TwNames, 1);
	*names = (TwNames){
		.spell = spell,
		.scratch = tw_output_new_in_memory(audience),
		.texts = g_string_chunk_new(4096),
		.members = g_hash_table_new_full(NULL, NULL, NULL, g_free),
	};
	return names;
}

void tw_names_free(TwNames *names)
{
	if (!names)
		return;
	tw_output_free(names->scratch);
	g_string_chunk_free(names->texts);
	g_hash_table_unref(names->members);
	g_free(names);
}

void tw_names_forget(TwNames *names)
{
	g_string_chunk_clear(names->texts);
	g_hash_table_remove_all(names->members);
	memset(names->recent, 0, sizeof names->recent);
}

G_NO_INLINE static const TwPhrase *find_or_spell(TwNames *names, const TwFieldType *structure)
{
	TwPhrase *members = g_hash_table_lookup(names->members, structure);
	if (members)
		return members;
	members = g_new0(TwPhrase, MAX(structure->child_count, 1));
	for (size_t i = 0; i < structure->child_count; i++) {
		names->spell(names->scratch, structure->children[i]->name);
		members[i] = tw_output_take_phrase(names->scratch, names->texts);
	}
	g_hash_table_insert(names->members, (gpointer)structure, members);
	return members;
}

const TwPhrase *tw_names_of_members(TwNames *names, const TwFieldType *structure)
{
	const uint64_t hash = (uintptr_t)structure * UINT64_C(0x9E3779B97F4A7C15);
	Recent *recent = &names->recent[hash >> (64 - RECENT_BITS)];
	if (G_UNLIKELY(recent->structure != structure))
		*recent = (Recent){ structure, find_or_spell(names, structure) };
	return recent->members;
}
