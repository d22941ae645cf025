/* What the filter tests share. */
#pragma once

#include <criterion/criterion.h>

#include "tests/filter/subject.h"

/* The trace of sample.h, named run/sample. */
Subject open_sample(void);
/* Fails the test if the text is refused. */
TwExpression *parse_or_fail(const Subject *subject, const char *text);
/* The numbers of the sample's events that match, as digits: "024". */
char *matching_events(const Subject *subject, const char *text);
