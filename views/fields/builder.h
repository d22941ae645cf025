/* What the files that lay out a tree share. */
#pragma once

#include "views/fields/tree.h"

typedef struct {
	Tree *tree;
	Browser *browser;
	int width;
	GHashTable *folds;
} Builder;

/* The parent of the outermost rows. */
extern const TreeRow tree_root;

/* The tree owns it. */
Phrase *tree_new_phrase(Tree *tree);
TreeRow tree_child_row(const Builder *builder, const TreeRow *parent, const char *name, int name_width);
/* Sets the row's fold as the user chose, or else by the default. */
bool tree_is_open(const Builder *builder, TreeRow *row, bool by_default);
/* With as much of `value` as fits. */
void tree_add_row(const Builder *builder, TreeRow row, const Phrase *value);
/* With all of `value`: in its column, else straight after the name, else on the rows below. */
void tree_add_wrapped(const Builder *builder, TreeRow row, const Phrase *value);

/* facts.c */
void tree_add_facts(const Builder *builder, const TwEvent *event);
