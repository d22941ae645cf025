/* Finding kinds of span from the names and fields of event types. */
#pragma once

#include "analysis/spans/kind.h"

/* Adds syscall, wakeup, irq, softirq and function to `kinds`, where the traceset has their events. */
void tw_discover_known_kinds(const TwTraceset *traceset, GPtrArray *kinds);
/* Adds the pairs that names suggest, among the event types that no kind in `kinds` uses. */
void tw_discover_pairs(const TwTraceset *traceset, GPtrArray *kinds);

/* The kinds that have the same name in every trace, such as "syscall"; NULL after the last. */
const char *tw_known_span_name(size_t index);
