/* Someone who follows one page, in a new home that has the files which its examples name. */
#pragma once

#include "tests/manual/pages.h"

/* Makes that home the current folder. */
void reader_begin(const Page *page);
/* Writes an EXAMPLE_FILE or EXAMPLE_SETTINGS there. */
void reader_save(const Example *example);
/* Puts this tracewalk first in PATH. */
void reader_install(const char *program);
