/* Paths to fields, such as payload.items[2].len: following them through types and through decoded fields. */
#pragma once

#include "filter/expression.h"

typedef struct {
	char *name; /* NULL for an index. */
	uint64_t index;
	TwTextPart part;
} ExprStep;

/* A word that begins a path, and the scopes that it stands for, as bits. Later scopes are tried first. */
typedef struct {
	const char *name;
	unsigned scopes;
} ExprScope;

/* Ends with a NULL name, which has the scopes of a path that names none. */
extern const ExprScope expr_scopes[];

/* Borrows its steps. */
typedef struct {
	unsigned scopes;
	const ExprStep *steps; /* Without the scope's name. */
	size_t count;
} ExprPath;

/* An empty array of ExprStep, which frees their names. */
GArray *expr_steps_new(void);
const ExprScope *expr_scope_named(const char *name);
/* The first step names a scope if it can, unless only a field of that name leads anywhere. */
ExprPath expr_path_of(const GArray *steps, const TwVocabulary *vocabulary);
ExprPath expr_path_unscoped(const ExprStep *steps, size_t count);

/* The member of a scope with which the path begins in this event type, or NULL. */
const TwFieldType *expr_path_root(ExprPath path, const TwEventType *type, TwScope *scope);
/*
 * The types (const TwFieldType *) to which the path may lead; for an empty one, those of its scopes. A
 * variant is followed by its options, and an optional is replaced by what it holds.
 */
GPtrArray *expr_path_types(ExprPath path, const TwVocabulary *vocabulary);
bool expr_path_exists(ExprPath path, const TwVocabulary *vocabulary);
/* Adds the names that may follow the path to `names`, which borrows them. */
void expr_path_add_names(ExprPath path, const TwVocabulary *vocabulary, GPtrArray *names);
/* Follows it from a decoded scope. NULL if this event lacks the field. */
const TwField *expr_path_find(ExprPath path, const TwField *scope);

/* Whether a name can begin a path as it stands: it is one word, and no keyword, built-in or scope. */
bool expr_name_stands_alone(const char *name);
/* Appends .name or ["name"]. */
void expr_append_member(GString *path, const char *name);
