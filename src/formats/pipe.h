/* Paths that can be read only once and forwards: telling them, and naming them. */
#pragma once

#include "tracewalk/api.h"

/* True for "-", a FIFO, a socket that stands for a pipe, and a file that the kernel makes as it is read. */
bool tw_is_pipe(const char *path);

/* Whether it must be read through our own descriptor. */
bool tw_leads_to_standard_input(const char *path);
/* Fails if `path` is "-" and that is a terminal. */
bool tw_pipe_check(const char *path, GError **error);
/* What messages call it, and what its trace is called. */
const char *tw_pipe_shown_name(const char *path);
char *tw_pipe_trace_name(const char *path);
