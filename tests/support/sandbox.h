/*
 * Where tests keep their files. Without asking, every test has a new HOME with all XDG_*_HOME inside it,
 * and TZ=UTC; the programs that it runs inherit them. It is all removed when the suite ends, even if the test
 * crashed. The paths returned are not freed.
 */
#pragma once

/* A new, empty folder. */
const char *test_folder(void);
/* A POSIX zone, such as "CET-1", for this test and the programs that it runs. */
void test_set_timezone(const char *zone);

/* data/demo, which is not to be changed: test_copy() it first. */
const char *test_demo(void);
/* ../shared/`name`. If it is absent the test is skipped, so call this before allocating anything. */
const char *test_shared(const char *name);
/* Unpacks ../shared/traces/recorded/`name`.tar.xz and returns its folder; or skips the test. */
const char *test_recorded(const char *name);
