/* The names of a structure's members as one output format spells them, escaped once and then remembered. */
#pragma once

#include "export/output.h"
#include "trace/type.h"

typedef struct TwNames TwNames;

/* Writes a member's name and what separates it from its value. */
typedef void (*TwSpellName)(TwOutput *output, const char *name);

TwNames *tw_names_new(TwSpellName spell, TwAudience audience);
void tw_names_free(TwNames *names);
/* For when the structures that it has seen are about to be freed. */
void tw_names_forget(TwNames *names);

/* One for each member, in order. They last until `names` is freed, or forgets. */
const TwPhrase *tw_names_of_members(TwNames *names, const TwFieldType *structure);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwNames, tw_names_free)
