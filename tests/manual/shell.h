/* Running the commands of an example, in the current folder. */
#pragma once

#include "tests/manual/pages.h"
#include "tests/support/daemons.h"

/* `daemons`, which stand in for those that the example starts or names, are NULL for EXAMPLE_SHELL. */
void shell_run(const Example *example, const TestDaemons *daemons);
/* Has tracewalk and lttng check the options of their commands. Call test_enter_lttng_home() first. */
void shell_parse(const Example *example);
/* Whether `text` is what a page shows as `shown`, in which "..." is any text, or alone any lines. */
bool is_as_shown(const char *shown, const char *text);
