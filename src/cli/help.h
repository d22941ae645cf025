/* --help, made from the tables of subcommands and options. */
#pragma once

#include "cli/subcommand.h"

/* For the whole program if `subcommand` is NULL. */
void help_write(TwOutput *output, const Subcommand *subcommand);
/* The version, then a line for each optional library. */
void help_write_version(TwOutput *output);
