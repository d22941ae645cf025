/* One event laid out as rows. Only what is unfolded is laid out, so a huge array costs one count. */
#pragma once

#include "ui/browser.h"
#include "views/phrase.h"

typedef enum {
	FOLD_NONE,
	FOLD_CLOSED,
	FOLD_OPEN,
} Fold;

typedef struct {
	int depth;
	Fold fold;
	const char *path; /* The same for the same field of another event. A value's further rows share it. */
	const char *name; /* "" on those further rows. */
	Role name_role;
	const char *type; /* Or NULL. */
	int value_column;
	const Phrase *value; /* Or NULL. The row shows its bytes from `begin` up to `end`. */
	size_t begin;
	size_t end;
	/* What a filter would call it: a field, or a built-in, or neither. */
	const TwField *field;
	const char *builtin;
	TwValue builtin_value;
} TreeRow;

typedef struct {
	GArray *rows; /* Of TreeRow. */
	GPtrArray *phrases;
	GStringChunk *strings;
	TwEvent *event;          /* NULL in a tree of bytes, or of nothing. */
	TwSymbolReader *symbols; /* Borrowed; likewise. */
	TwFields *fields;
	bool may_improve; /* More may yet be learnt of the event's thread. */
} Tree;

enum {
	TREE_INDENT = 1,
	TREE_MARKER_WIDTH = 2,
};

/* `folds` maps paths to the Fold that the user chose. */
Tree *tree_of_fields(Browser *browser, const TwEvent *event, int width, GHashTable *folds);
Tree *tree_of_bytes(const TwEvent *event, int width);
void tree_free(Tree *tree);
