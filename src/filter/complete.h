/* What could be typed next in an expression. */
#pragma once

#include "filter/expression.h"

/*
 * The ways to finish the word that ends at byte `cursor`: sorted, distinct and NULL-terminated (g_strfreev).
 * Each replaces the bytes from `*start` to `cursor`, is quoted if it must be, and is safe to show.
 */
char **tw_expression_complete(const char *text, size_t cursor, const TwVocabulary *vocabulary, size_t *start);
