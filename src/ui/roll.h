/* What the browser calls each trace and its host, worked out once. */
#pragma once

#include "tracewalk/traceset.h"

typedef struct {
	char *label;      /* Picks out the trace, so it also serves as the name in `:offset`. */
	char *host;       /* As in state keys. */
	char *origin;     /* For a row of the list: the label, and the host if that needs saying. */
	char *short_host; /* What tells the host from the others: "src" of "scp_src". */
	unsigned colour;  /* For role_of_series(). */
} TraceNames;

typedef struct {
	TraceNames *names; /* By trace. */
	size_t trace_count;
	size_t host_count;
} Roll;

Roll roll_of(const TwTraceset *traceset);
/* Traces that `former` has too keep their colours, and the others get the first that are free. */
void roll_carry_colours(Roll *roll, const TwTraceset *traceset, const Roll *former, const TwTraceset *old);
void roll_clear(Roll *roll);
