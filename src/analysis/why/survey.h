/* How a thread spent a window of time, from the states alone. */
#pragma once

#include "analysis/why/host.h"

/* Stretches that are alike: all those on a CPU, or those with one status and, if blocked, one system call. */
typedef struct {
	Stretch longest;
	const char *syscall; /* Or NULL. */
	uint64_t count;
	TwDuration total; /* Within the window. */
} Activity;

typedef struct {
	const Host *host;
	int32_t tid;
	TwRange window;
	TwTime reached;
	TwWhyTotals totals;
	GArray *activities;                 /* Of Activity; greatest first once all is read. */
	Stretch longest[TW_WHY_MOST_WAITS]; /* Of those off a CPU, longest first. */
	size_t longest_count;
} Survey;

Survey *survey_new(const Host *host, int32_t tid, TwRange window);
void survey_free(Survey *survey);
/* Reads a little more. False once it has read all. */
bool survey_advance(Survey *survey);
