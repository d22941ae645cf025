/*
 * Runs a suite under ThreadSanitizer, where Criterion's runner cannot start: it maps its memory at addresses
 * that the sanitizer has taken. As there, each test has a new process. It takes --filter=GLOB and --tap=FILE.
 */
#include <criterion/criterion.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
	STATUS_SKIPPED = 77
};

/* The linker marks the ends of the sections that Test() and TestSuite() fill. */
extern const struct criterion_test *const tests_begin[] __asm__("__start_cr_tst");
extern const struct criterion_test *const tests_end[] __asm__("__stop_cr_tst");
extern const struct criterion_suite *const suites_begin[] __asm__("__start_cr_sts") __attribute__((weak));
extern const struct criterion_suite *const suites_end[] __asm__("__stop_cr_sts") __attribute__((weak));

static const struct criterion_test *running;
static _Atomic int verdict = EXIT_SUCCESS;

static const struct criterion_test_extra_data *suite_of(const struct criterion_test *test)
{
	static const struct criterion_test_extra_data plain;
	for (const struct criterion_suite *const *suite = suites_begin; suite != suites_end; suite++)
		if (g_str_equal((*suite)->name, test->category))
			return (*suite)->data;
	return &plain;
}

static void call(void (*function)(void))
{
	if (function)
		function();
}

void criterion_internal_test_setup(void)
{
	call(suite_of(running)->init);
	call(running->data->init);
}

void criterion_internal_test_main(void (*fn)(void))
{
	fn();
}

void criterion_internal_test_teardown(void)
{
	call(running->data->fini);
	call(suite_of(running)->fini);
}

void cri_asserts_passed_incr(void)
{
}

void criterion_send_assert(struct criterion_assert_stats *stats)
{
	fprintf(stderr, "%s:%u: %s\n", stats->file, stats->line, stats->message);
	verdict = EXIT_FAILURE;
}

void criterion_continue_test(void)
{
}

void criterion_abort_test(void)
{
	_exit(EXIT_FAILURE);
}

void criterion_skip_test(G_GNUC_UNUSED const char *format, ...)
{
	_exit(STATUS_SKIPPED);
}

static bool run_apart(const char *name, FILE *tap)
{
	const char *const command[] = { "/proc/self/exe", "--only", name, NULL };
	int status = -1;
	g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status, NULL);
	const bool is_skipped = WIFEXITED(status) && WEXITSTATUS(status) == STATUS_SKIPPED;
	const bool is_ok = status == 0 || is_skipped;
	fprintf(tap, "%s - %s %s\n", is_ok ? "ok" : "not ok", name,
	        is_skipped ? "# SKIP it cannot run here" : "");
	fflush(tap);
	if (!is_ok)
		fprintf(stderr, "[FAIL] %s\n", name);
	return is_ok;
}

int main(int argc, char **argv)
{
	g_autofree char *filter = NULL;
	g_autofree char *only = NULL;
	g_autofree char *tap_path = NULL;
	const GOptionEntry entries[] = {
		{ "filter", 0, 0, G_OPTION_ARG_FILENAME, &filter, "Run the tests that match", "GLOB" },
		{ "only", 0, 0, G_OPTION_ARG_FILENAME, &only, "Run one test, in this process", "SUITE/NAME" },
		{ "tap", 0, 0, G_OPTION_ARG_FILENAME, &tap_path, "Write the verdicts there", "FILE" },
		{ 0 },
	};
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);
	g_autoptr(GError) error = NULL;
	g_option_context_add_main_entries(context, entries, NULL);
	if (!g_option_context_parse(context, &argc, &argv, &error))
		g_error("%s", error->message);
	FILE *tap = tap_path ? fopen(tap_path, "we") : stdout;
	if (!tap)
		g_error("cannot write %s", tap_path);

	for (const struct criterion_test *const *test = tests_begin; test != tests_end; test++) {
		const char *name = (*test)->data->identifier_;
		if (only && g_str_equal(name, only)) {
			running = *test;
			running->test();
		} else if (!only && !(*test)->data->disabled && (!filter || g_pattern_match_simple(filter, name)) &&
		           !run_apart(name, tap)) {
			verdict = EXIT_FAILURE;
		}
	}
	return verdict;
}
