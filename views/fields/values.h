/* What can be done with the value on a row of the tree. */
#pragma once

#include "views/fields/tree.h"

typedef enum {
	VALUE_KEEP,
	VALUE_EXCLUDE,
	VALUE_FIND,
	VALUE_COLUMN,
	VALUE_GRAPH,
} ValueUse;

/* `row` is one of the tree's, or NULL. */
bool value_use(Browser *browser, const Tree *tree, const TreeRow *row, ValueUse use, GError **error);
