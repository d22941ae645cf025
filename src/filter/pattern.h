/* Quoted strings, and the two ways to match text: wildcards and regular expressions. Text is any bytes. */
#pragma once

#include "base/value.h"

/*
 * Appends what `quoted`, which has its quotes, stands for. Where in `text` each unescaped * went is added to
 * `stars` (of size_t), unless that is NULL.
 */
void expr_unquote(TwBytes quoted, GString *text, GArray *stars);
/* The reverse, safe to show. `escapes_stars` is for where * would be a wildcard. */
void expr_quote(GString *quoted, TwBytes text, bool escapes_stars);
/* A blob as filters and JSON spell it: in lower-case hexadecimal. */
TwBytes expr_blob_text(TwBytes blob, GString *storage);

/* The text between two stars, or a star and an end: `index` goes up to `stars->len`. */
TwBytes expr_wildcard_piece(TwBytes pattern, const GArray *stars, size_t index);
bool expr_wildcard_matches(TwBytes pattern, const GArray *stars, TwBytes text);

/* Matches by characters in valid UTF-8, and by bytes in anything else. Threads may share it. */
typedef struct ExprRegex ExprRegex;

ExprRegex *expr_regex_new(const char *pattern, bool ignores_case, GError **error);
/* From a quoted string, in which only \\ and an escaped quote are undone, so "\d" and "\\d" are alike. */
ExprRegex *expr_regex_from_quoted(TwBytes quoted, GError **error);
void expr_regex_free(ExprRegex *regex);
bool expr_regex_matches(const ExprRegex *regex, TwBytes text);
