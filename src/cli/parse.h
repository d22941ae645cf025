/* From the words of a command line to a subcommand and its options, with advice about mistakes. */
#pragma once

#include "cli/subcommand.h"

/* What the browser takes. */
#define BROWSER_OPTIONS                                                                                      \
	(OPTIONS_BROWSER | OPTIONS_STATES | OPTIONS_FILTER | OPTIONS_OFFSET | OPTIONS_ZONE | OPTIONS_LIVE)

/*
 * Fills in `options`, and gives the subcommand named, or NULL if there is none. In that case the options of
 * `print` are allowed too if `may_print`.
 */
bool parse_arguments(const char *const *arguments, bool may_print, const Subcommand **subcommand,
                     Options *options, GError **error);

/* The entry that a word such as "--limit", "--limit=3" or "-h" names, or NULL. */
const GOptionEntry *parse_find_entry(const GOptionEntry *entries, const char *word);
/* The index of the first word from `start` on that is no option or value of one; -1 if `--` or the end comes.
 */
int parse_next_operand(const GPtrArray *words, int start);
/* Takes the subcommand's name, if there is one, out of `words`. */
bool parse_take_subcommand(GPtrArray *words, const Subcommand **subcommand, GError **error);
