/* Asking a screen's tables a question. */
#pragma once

#include <criterion/criterion.h>

#include "tests/screens/screen.h"
#include "ui/browser.h"

/* Fails the test unless the current row, with its runs of spaces made one, starts with `text`. */
void expect_current_row(Screen *screen, const char *text);
/* The same for `text` anywhere on the screen, where a line break is also a space. */
void expect_words(Screen *screen, const char *text);
/*
 * A user-space trace of `count` spans from job_begin to job_end, with ids from 0. The nth lasts n + 1
 * nanoseconds, and has `label`.
 */
const char *write_jobs(int count, const char *label);
