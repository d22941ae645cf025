/* A trace for finding things in. */
#pragma once

#include "tests/screens/screen.h"

enum {
	NEEDLE_SPACING = 100,
	NEEDLE_COUNT = 400,
};

/*
 * Events `n` = 0, 1, ... a microsecond apart, from 00:00:00. Every NEEDLE_SPACING-th is a "needle" of thread
 * 7, with a `text`; the rest are "hay" of thread 8. Five events are lost half way.
 */
const char *write_needles(const char *text);
/* The `n` of the cursor's event. */
int screen_needle_number(Screen *screen);
