/* --help, made from the tables of subcommands and options. */
#pragma once

#include "cli/subcommand.h"

/* For the whole program if `subcommand` is NULL. */
void help_write(TwOutput *output, const Subcommand *subcommand);
