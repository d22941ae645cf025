/* Knowing a trace by the contents of its files, for formats whose traces carry no unique id. */
#pragma once

#include "base/file.h"

/* A hash of the start of `file`, which says how much it covers: the file can then grow and still match. */
char *tw_file_identity(TwFile *file);
bool tw_file_has_identity(TwFile *file, const char *identity);
