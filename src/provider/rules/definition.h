/* A provider written in YAML (tracewalk-providers(5)), as read from its file. */
#pragma once

#include "provider/provider.h"
#include "provider/rules/term.h"

typedef enum {
	ACTION_SET,
	ACTION_CLEAR,
	ACTION_ADD,
	ACTION_SUBTRACT,
	ACTION_PUSH,
	ACTION_POP,
} ActionKind;

typedef struct {
	ActionKind kind;
	const Term *key;
	const Term *value; /* NULL for clearing, and for popping whatever is on top. */
} Action;

typedef struct {
	const TwYaml *on;      /* NULL for every event. */
	const Term *condition; /* Or NULL. */
	GArray *actions;
} Clause;

typedef struct {
	TwRowGroup group;
	const TwYaml *entry;
	const char *name_key; /* Or NULL. */
	GArray *styles;
	GStrv path;
	char *longer_title; /* If another provider has rows of the same. */
} DefinedRows;

typedef struct {
	TwProviderType type;
	char *path;
	char *name;
	char *digest;
	TwYaml *file;
	Terms terms;
	const Term *owner[3]; /* What tid, pid and comm mean. */
	const TwYaml *needs;  /* Or NULL. */
	GArray *clauses;
	GPtrArray *kept;       /* Globs. */
	GPtrArray *row_groups; /* Of DefinedRows; NULL-terminated. */
} TwDefinition;

/* Errors begin "PATH:LINE: ". */
TwDefinition *tw_definition_load(const char *path, GError **error);
TwDefinition *tw_definition_parse(const char *path, const char *text, size_t length, GError **error);
void tw_definition_free(TwDefinition *definition);

/* Where a list may be, so may a single value: these treat that as a list of one. */
size_t definition_item_count(const TwYaml *node);
const TwYaml *definition_item(const TwYaml *node, size_t index);
/* Expects NULL, or such a list, of texts that are not empty. */
bool definition_expect_texts(const TwYaml *node, GError **error);

/* Reads an entry of `rows`. */
DefinedRows *defined_rows_read(const TwYaml *entry, GError **error);
void defined_rows_free(DefinedRows *rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwDefinition, tw_definition_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DefinedRows, defined_rows_free)
