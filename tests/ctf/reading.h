/* Reading a trace through the library, for tests of the reader and the merge. */
#pragma once

#include "tracewalk/cursor.h"

/* Fails the test if it cannot be opened. */
TwTraceset *test_open(const char *path);
/* Scalars as their value, others in brackets: `{1 "a" [2 3]}`. Labels are left out. */
void test_append_field(GString *text, const TwField *field);
/* "TIME NAME PAYLOAD" for an event (no TIME without a clock), "! CAUSE" for a notice. */
char *test_describe(const TwEvent *event);

/*
 * A line for each event and notice, and first a "? CAUSE" for each notice from opening. It also checks that
 * places rise, that walking backwards gives the same, and that seeks agree with the walk.
 */
char *test_read_all(const char *path);
/* How many of `lines` start with `prefix`. */
size_t test_count_lines(const char *lines, const char *prefix);
/* Those of `lines` that are events. */
char *test_event_lines(const char *lines);
