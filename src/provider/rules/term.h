/* A provider's keys, values and conditions as trees. They know no trace, and never change once parsed. */
#pragma once

#include "base/yaml.h"
#include "tracewalk/value.h"

#define TERM_MOST_KEY_PARTS 16

typedef enum {
	TERM_CONSTANT,
	TERM_EXPRESSION, /* Of the filter language. In it, state("N") stands for part N. */
	TERM_TEXT,       /* Its parts, one after another. */
	TERM_FIRST,      /* The first part that has a value. */
	TERM_KEY,        /* Its parts are those between slashes. As a value, the key's. */
	/* Functions of one part. */
	TERM_HEX,
	TERM_DURATION,
	TERM_NUMBER,
	TERM_SYMBOL,
} TermKind;

typedef struct {
	TermKind kind;
	size_t index;        /* Among all of the provider's, for keeping things by term. */
	const TwYaml *place; /* Where it is written. */
	char *text;          /* Of a constant or an expression. */
	TwValue value;       /* Of a constant. */
	GPtrArray *parts;    /* Of Term; borrowed. */
} Term;

/* All the terms of a provider, and its abbreviations. */
typedef struct {
	GPtrArray *all;
	GHashTable *abbreviations;
} Terms;

void terms_init(Terms *terms);
void terms_clear(Terms *terms);
/* From a `name: text` line. */
bool terms_define(Terms *terms, const TwYaml *line, GError **error);
/* `text` with its abbreviations written out. */
char *terms_expand(const Terms *terms, const TwYaml *place, const char *text, GError **error);
Term *terms_add(Terms *terms, TermKind kind, const TwYaml *place);

/* These return NULL with an error at `place`. */
const Term *terms_parse_key(Terms *terms, const TwYaml *place, const char *text, GError **error);
const Term *terms_parse_value(Terms *terms, const TwYaml *place, const char *text, GError **error);
const Term *terms_parse_condition(Terms *terms, const TwYaml *place, const char *text, GError **error);

static inline const Term *term_part(const Term *term, size_t index)
{
	return g_ptr_array_index(term->parts, index);
}
