/* One table for the names of many scopes, so that a scope costs no table of its own. */
#pragma once

#include "tracewalk/api.h"

/* Tells one scope's names from another's. 0 is no scope. */
typedef uint32_t CtfNameSpace;

/* What has a name embeds one of these. */
typedef struct {
	const char *text;
	guint hash; /* Of the text alone: the space can be changed to search another scope. */
	CtfNameSpace space;
} CtfName;

/* The struct whose `member` is the CtfName at `name`, which must not be NULL. */
#define CTF_NAME_OWNER(name, Type, member) ((Type *)((char *)(name)-offsetof(Type, member)))

typedef struct {
	GHashTable *table;
	CtfNameSpace last_space;
} CtfNames;

void ctf_names_init(CtfNames *names);
void ctf_names_clear(CtfNames *names);
CtfNameSpace ctf_names_new_space(CtfNames *names);

/* Borrows `text`. */
CtfName ctf_name(CtfNameSpace space, const char *text);
/* Borrows `name`. If an equal one is there already, that stays and is returned; otherwise NULL. */
CtfName *ctf_names_add(CtfNames *names, CtfName *name);
CtfName *ctf_names_find(const CtfNames *names, CtfName name);

/* For tables whose keys are numbers that the metadata chooses. */
guint ctf_hash_number(uint64_t number);
