#include "control/glob.h"

bool tw_glob_is_wide(const char *pattern)
{
	return strchr(pattern, '*') != NULL;
}

/* A star of `narrow` is a character like any other, which only a star of `wide` can match. */
bool tw_glob_includes(const char *wide, const char *narrow)
{
	const char *after_star = NULL;
	const char *retry = NULL;
	while (*narrow) {
		if (*wide == '*') {
			after_star = ++wide;
			retry = narrow;
		} else if (*wide == *narrow) {
			wide++;
			narrow++;
		} else if (after_star) {
			wide = after_star;
			narrow = ++retry;
		} else {
			return false;
		}
	}
	return wide[strspn(wide, "*")] == '\0';
}

bool tw_glob_overlaps(const char *a, const char *b)
{
	if (!tw_glob_is_wide(a) || !tw_glob_is_wide(b))
		return tw_glob_includes(a, b) || tw_glob_includes(b, a);
	/* Whatever lies between the stars of one fits in a star of the other, so only the ends can disagree. */
	const char *a_tail = strrchr(a, '*') + 1;
	const char *b_tail = strrchr(b, '*') + 1;
	return strncmp(a, b, MIN(strcspn(a, "*"), strcspn(b, "*"))) == 0 &&
	       (g_str_has_suffix(a_tail, b_tail) || g_str_has_suffix(b_tail, a_tail));
}

bool tw_rule_excludes(const TwTracingRule *rule, const char *pattern)
{
	for (guint i = 0; i < rule->exclusions->len; i++)
		if (tw_glob_includes(rule->exclusions->pdata[i], pattern))
			return true;
	return false;
}

static bool takes_level(const TwTracingRule *rule, int level)
{
	if (rule->levels == TW_LEVELS_ALL || level == TW_LEVEL_UNKNOWN)
		return true;
	return rule->levels == TW_LEVELS_ONLY ? level == rule->level : level <= rule->level;
}

bool tw_rule_takes(const TwTracingRule *rule, const TwTracepoint *tracepoint)
{
	const TwTracingRule *own = tracepoint->rule;
	return rule->domain == own->domain && rule->kind == own->kind &&
	       tw_glob_includes(rule->pattern, own->pattern) && !tw_rule_excludes(rule, own->pattern) &&
	       takes_level(rule, tracepoint->level);
}

bool tw_rule_is_in_force(const TwTracingRule *rule, const TwSession *session)
{
	const TwChannel *channel = tw_session_find_channel(session, rule->domain, rule->channel);
	return rule->is_enabled && channel && channel->is_enabled;
}
