/* Sharing few descriptors among many threads. */
#include <criterion/criterion.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/file.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

enum {
	THREADS = 96,
	FILE_BYTES = 256 * 1024,
	READS = 400,
};

static gpointer read_again_and_again(gpointer file)
{
	g_autofree uint8_t *buffer = g_malloc(FILE_BYTES);
	for (unsigned i = 0; i < READS; i++)
		tw_file_read(file, 0, buffer, FILE_BYTES);
	return NULL;
}

Test(file_pool, serves_more_threads_than_there_are_descriptors)
{
	const char *path = test_path(test_folder(), "data");
	g_autofree uint8_t *bytes = g_malloc0(FILE_BYTES);
	test_write_bytes(path, bytes, FILE_BYTES);
	/* The pool takes half, which is then about all that is free. */
	const int first_free = dup(STDERR_FILENO);
	close(first_free);
	struct rlimit limit;
	cr_assert_eq(getrlimit(RLIMIT_NOFILE, &limit), 0);
	const struct rlimit few = { 2 * (rlim_t)first_free + 8, limit.rlim_max };
	cr_assert_eq(setrlimit(RLIMIT_NOFILE, &few), 0);

	TwFile *files[THREADS];
	GThread *threads[THREADS];
	for (size_t i = 0; i < THREADS; i++)
		cr_assert_not_null(files[i] = tw_file_open(path, NULL));
	for (size_t i = 0; i < THREADS; i++)
		threads[i] = g_thread_new("reader", read_again_and_again, files[i]);
	for (size_t i = 0; i < THREADS; i++) {
		g_thread_join(threads[i]);
		tw_file_free(files[i]);
	}
	cr_assert_eq(setrlimit(RLIMIT_NOFILE, &limit), 0);
	cr_expect_not(tw_file_any_read_failed());
	cr_expect_eq(tw_file_bytes_read(), (uint64_t)THREADS * READS * FILE_BYTES);
}
