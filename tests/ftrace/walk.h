/* Checking that a trace is the same however a cursor comes to its events. */
#pragma once

#include <stddef.h>

/* Walks it forwards, seeks to some of its events, and walks it backwards. Notices are not in `events`. */
void expect_same_both_ways(const char *path, size_t events);
