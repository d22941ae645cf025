/* Findings in plain words. Every result is for the caller to g_free(). */
#pragma once

#include "analysis/why/survey.h"
#include "analysis/why/wait.h"

/* For TwWhyLink's `cause_text` and `activity`. */
char *words_for_cause(const Finding *finding);
char *words_for_activities(const Survey *survey);
/* `first` is the first link, `totals` are of the thread's life, and `span` is 0 for a moment. */
char *words_for_answer(const Finding *first, TwWhyTotals totals, TwDuration span, const char *subject);
