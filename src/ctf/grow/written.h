/* Telling what has been written to a file from the zeros that were set aside for more. */
#pragma once

#include "base/file.h"

/* Fewer zeros at a file's end are taken for data. */
#define CTF_TELLING_ZEROS 64

/* Where the zeros that end the file begin, looking from `from` to `size`; `size` if they are too few. */
uint64_t ctf_written_end(TwFile *file, uint64_t from, uint64_t size);
