/* Patterns in which * is any text, as sets of names; and the sets that rules make of them. */
#pragma once

#include "control/model.h"

bool tw_glob_is_wide(const char *pattern);
/* Whether `wide` matches all that `narrow` does. A name is a pattern too. */
bool tw_glob_includes(const char *wide, const char *narrow);
/* Whether some name matches both. */
bool tw_glob_overlaps(const char *a, const char *b);

/* Whether one of the rule's exclusions takes out all of `pattern`. */
bool tw_rule_excludes(const TwTracingRule *rule, const char *pattern);
/* Whether it would record the tracepoint, if it were enabled. */
bool tw_rule_takes(const TwTracingRule *rule, const TwTracepoint *tracepoint);
/* Enabled, and in a channel that is. */
bool tw_rule_is_in_force(const TwTracingRule *rule, const TwSession *session);
