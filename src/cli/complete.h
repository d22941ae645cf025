/* What the shells' scripts in data/completions ask of the program. It is private to them. */
#pragma once

#include "export/output.h"

/* As the first argument, in place of a subcommand. */
#define COMPLETE_REQUEST "--complete-words"

/*
 * `words` are a command line's arguments, up to the one being typed. Writes a line that says what else the
 * shell should offer (files, folders, programs or nothing), then a line of "WORD\tDESCRIPTION" for each
 * completion. For "--flag=VALUE", they are of the value alone.
 */
void complete_write(TwOutput *output, const char *const *words);
