#include "export/names.h"

struct TwNames {
	TwSpellName spell;
	TwOutput *scratch;
	GStringChunk *texts;
	GHashTable *members; /* From a structure's type to an array of TwBytes. */
};

TwNames *tw_names_new(TwSpellName spell, TwAudience reader)
{
	TwNames *names = g_new(TwNames, 1);
	*names = (TwNames){
		.spell = spell,
		.scratch = tw_output_new_in_memory(reader),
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

const TwBytes *tw_names_of_members(TwNames *names, const TwFieldType *structure)
{
	TwBytes *members = g_hash_table_lookup(names->members, structure);
	if (members)
		return members;
	members = g_new0(TwBytes, MAX(structure->child_count, 1));
	for (size_t i = 0; i < structure->child_count; i++) {
		names->spell(names->scratch, structure->children[i]->name);
		g_autofree char *text = tw_output_take(names->scratch);
		members[i] = tw_bytes_of(g_string_chunk_insert_const(names->texts, text));
	}
	g_hash_table_insert(names->members, (gpointer)structure, members);
	return members;
}
