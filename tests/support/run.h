/* Running a program to its end and capturing what it printed. */
#pragma once

#include <glib.h>

typedef struct {
	int status; /* As a shell gives it: 128 + N after signal N. 124 if it ran for minutes and was stopped. */
	char *out;
	char *err;
} TestRun;

/* `arguments` ends with NULL; its first is looked up in PATH. Standard input is empty. */
TestRun *test_run(const char *const *arguments);
void test_run_free(TestRun *run);
/* Skips the test if `program` is not installed. */
void test_require_program(const char *program);
/* How often `part` occurs in what a program printed. */
size_t test_count_of(const char *text, const char *part);

#define TEST_RUN(...) test_run((const char *const[]){ __VA_ARGS__, NULL })
/* g_autoptr(TestRun) run = TEST_TRACEWALK("count", test_demo()); */
#define TEST_TRACEWALK(...) TEST_RUN(TEST_PROGRAM, __VA_ARGS__)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestRun, test_run_free)
